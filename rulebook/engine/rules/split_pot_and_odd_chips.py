"""Divides a pot among its shares and tied winners, and gives out the odd chips as the house rule says."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rulebook.engine.cards.card import DECK, JOKERS, Card
from rulebook.engine.table.table import SeatCards

from .mechanics.shares.rules_of_every_share import Share
from .variant import Variant
from .who_acts_first import top_by_suit

Holdings = Mapping[int, SeatCards]


def divide(
    variant: Variant, holdings: Holdings, amount: int, winners: Mapping[str, Sequence[int]], standing: Sequence[int]
) -> tuple[dict[str, dict[int, int]], tuple[tuple[str, int], ...]]:
    """An award's payments and odd chips. If nobody wins any share, those still `standing` split the pot."""
    won = [share for share in variant.shares if winners[share.name]]
    if not won:
        each, odd = divmod(amount, len(standing))
        return {"": {seat: each + (place < odd) for place, seat in enumerate(standing)}}, ()
    payments, odd_chips = {}, []
    had: Counter[int] = Counter()
    part, left_over = divmod(amount, len(won))
    for place, share in enumerate(won):
        seats, extra = winners[share.name], place < left_over
        each, odd = divmod(part + extra, len(seats))
        if extra and len(seats) == 1:
            had.update(seats)
        # Nobody gets a second odd chip from a pot while a player tied with them has had none.
        queue = sorted(odd_chip_order(variant, share, holdings, seats), key=had.__getitem__) if odd else []
        had.update(queue[:odd])
        payments[share.name] = {seat: each + (seat in queue[:odd]) for seat in seats}
        odd_chips += [(share.name, seat) for seat in queue[:odd]]
    return payments, tuple(odd_chips)


def odd_chip_order(variant: Variant, share: Share, holdings: Holdings, seats: Sequence[int]) -> list[int]:
    order, rest = [], list(seats)
    while len(rest) > 1 and (card := odd_chip_card(variant, share, holdings, rest)):
        order.append(next(seat for seat in rest if card in holdings[seat].seat.cards))
        rest.remove(order[-1])
    return order + rest


def odd_chip_card(variant: Variant, share: Share, holdings: Holdings, seats: Sequence[int]) -> Card | None:
    """Shared cards take no part, since everyone holds them."""
    own = {seat: [card for card in holdings[seat].seat.cards if card not in JOKERS] for seat in seats}
    if variant.house.odd_chip == "five-cards" and share.common_rule:
        played = [card for seat in seats for card in share.read(variant, holdings[seat]).cards if card in own[seat]]
        return top_by_suit(played, share.ace_low(variant)) if played else None
    cards = [card for seat in seats for card in own[seat]]
    return share.by_suit(cards) if cards and variant.house.odd_chip == "seven-cards" else None


def odd_chip_rule(variant: Variant, share: Share) -> str:
    """The card that earns a tie's odd chip, as `odd_chip_card` finds it. Nothing, where it goes by seat."""
    if variant.house.odd_chip == "five-cards" and share.common_rule:
        return f"the highest card played{' (ace low)' if share.ace_low(variant) else ''}"
    return share.best_by_suit if variant.house.odd_chip == "seven-cards" and share.by_suit(DECK) else ""
