"""Each seat's hand by name, for a ruling to show beside its cards."""

from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Showdown


class SeatResult(NamedTuple):
    """A seat's hand for one share."""

    seat: int
    label: str  # the share, where there are several
    made: MadeHand | None
    wins: bool


def seat_results(showdown: Showdown, shares: tuple[Share, ...]) -> list[SeatResult]:
    """A hand wins if it takes its share of the main pot, or of a side pot that others could have won."""
    awards = [award for place, award in enumerate(showdown.awards) if not place or len(award.pot.seats) > 1]
    return [
        SeatResult(
            seat,
            share.label_in(showdown.variant) if len(shares) > 1 else "",
            showdown.made_hand(share, seat),
            any(seat in award.winners[share.name] for award in awards),
        )
        for seat in showdown.holdings
        for share in shares
    ]


def winning_cards(hands: list[SeatResult]) -> frozenset[Card]:
    return frozenset(card for result in hands if result.wins and result.made for card in result.made.cards)
