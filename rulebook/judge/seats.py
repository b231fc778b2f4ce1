"""Reads the cards of a case for the judge, and checks that the variant could have dealt them."""

import re
from collections.abc import Sequence

from rulebook.engine.cards.card import JOKER, Card
from rulebook.engine.cards.notation import parse_cards, refuse_repeats
from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.side_shares import HoleCard
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import counted, listed


def read_shared(variant: Variant, table: Table, text: str) -> None:
    try:
        cards = _playable(variant, parse_cards(text))
    except InputError as error:
        raise InputError(f"Shared: {error}") from None
    planned = sum(street.shared == "card" for street in variant.streets)
    if len(cards) < planned:
        raise InputError(f"{variant.name} has {counted(planned, 'shared card')} in the centre. Say what it is.")
    if len(cards) - planned > (most := 3 if variant.hand_sizes[1] > len(variant.faces) else 1):
        raise InputError(f"That is {len(cards)} shared cards, and {variant.name} has at most {planned + most}.")
    table.on_every_board = [JOKER] * variant.joker + cards[:planned]
    table.shared = table.on_every_board + cards[planned:]


def _playable(variant: Variant, cards: Sequence[Card]) -> list[Card]:
    """Where there is a joker, everyone holds it, whether or not they say so."""
    if JOKER in cards and not variant.joker:
        raise InputError(f"There is no joker in {variant.name}.")
    return [card for card in cards if card is not JOKER]


def board_sizes(variant: Variant) -> list[int]:
    """How many up cards a player can have when a betting round begins."""
    least, most = variant.hand_sizes
    if variant.no_peek:
        return list(range(most + 1))
    sizes, up = set(), 0
    for street in variant.streets:
        up += street.up + street.expose
        if street.bet:
            flipped = (up, up + street.down - street.up) if street.flip_fee is not None else (up,)
            sizes |= {
                size + change
                for size in flipped
                for change in range(least - len(variant.faces), _extra_up(variant) + 1)
            }
    return sorted(size for size in sizes if size >= 0)


def _extra_up(variant: Variant) -> int:
    return sum(trigger.extra_up_cards for trigger in variant.triggers)


def read_up_cards(variant: Variant, text: str) -> Seat:
    cards, sizes = _playable(variant, parse_cards(text)), board_sizes(variant)
    if not text:
        return Seat(stack=1, live=0 in sizes)
    if len(cards) not in sizes:
        allowed = (
            f"{sizes[0]} to {sizes[-1]}"
            if len(sizes) > 2 and sizes[-1] - sizes[0] < len(sizes)
            else listed(sizes, "or")
        )
        raise InputError(
            f"that is {len(cards)} up card{'s' * (len(cards) != 1)}, and a board in {variant.name} has {allowed}."
        )
    return Seat(stack=1, cards=cards, up=list(cards))


def check_boards(variant: Variant, table: Table, names: Sequence[str]) -> None:
    flips = any(street.flip_fee is not None for street in variant.streets)
    if variant.no_peek or flips or _extra_up(variant) or variant.hand_sizes[0] < len(variant.faces):
        return
    showing = [seat for seat in table.live if table.seats[seat].up]
    for seat in table.live if showing else ():
        if (count := len(table.seats[seat].up)) != (usual := len(table.seats[showing[0]].up)):
            raise InputError(
                f"{names[showing[0]]} shows {usual} and {names[seat]} shows {count}. "
                "Everyone still in has the same number of up cards."
            )


def read_hand(variant: Variant, table: Table, text: str) -> Seat:
    if not text:
        return Seat(stack=1, live=False)
    parts = [_playable(variant, parse_cards(part)) for part in re.split(r"[/|\\／]", text, maxsplit=3)]
    cards = [card for part in parts for card in part]
    refuse_repeats(cards)
    stand_ins = len(table.shared) - len(table.on_every_board)
    least, most = (size - stand_ins for size in variant.hand_sizes)
    if not (1 if variant.knocks_out else least) <= len(cards) <= most:
        needed = str(most) if least == most else f"{1 if variant.knocks_out else least} to {most}"
        besides = ", besides what is shared" if table.shared else ""
        raise InputError(
            f"that is {len(cards)} card{'s' * (len(cards) != 1)}, and a hand of {variant.name} has {needed}{besides}."
        )
    if len(parts) > 3:
        raise InputError("there are too many slashes. Write the down cards, one slash, and the up cards.")
    if variant.small_pile:
        return Seat(stack=1, cards=cards, up=list(cards), pile=_small_pile(variant, parts))
    return Seat(stack=1, cards=cards, up=_up_cards(variant, parts, stand_ins))


def _small_pile(variant: Variant, parts: list[list[Card]]) -> tuple[Card, ...]:
    small = min(parts, key=len)
    if len(parts) != 2 or len(small) != variant.small_pile:
        raise InputError(
            f"write the large pile, a slash, and the {counted(variant.small_pile, 'card')} of the small pile."
        )
    return tuple(small)


def faces_matter(variant: Variant) -> bool:
    """Whether it can change the winner which cards are up and which down."""
    by_share = any(isinstance(share, HoleCard) or share.not_showing for share in variant.shares)
    return by_share or any(wild.private for wild in variant.wilds)


def _up_cards(variant: Variant, parts: list[list[Card]], stand_ins: int) -> list[Card]:
    faces = variant.faces[: len(variant.faces) - stand_ins]
    regular = variant.hand_sizes[0] == variant.hand_sizes[1] and not variant.no_peek
    if len(parts) == 1:
        if faces_matter(variant) and (variant.no_peek or len(parts[0]) != len(faces)):
            raise InputError("it matters here which cards are down. Write the down cards, a slash, and the up cards.")
        return [card for place, card in enumerate(parts[0]) if variant.no_peek or place >= len(faces) or faces[place]]
    down = sum(map(len, parts)) - len(parts[1])
    if faces_matter(variant) and regular and not _may_be_down(variant, down - faces.count(False)):
        raise InputError(
            f"that is {down} down cards, and {variant.name} deals {faces.count(False)}. They go before the slash."
        )
    return list(parts[1])


def _may_be_down(variant: Variant, surplus: int) -> bool:
    flips = [street for street in variant.streets if street.flip_fee is not None]
    return -sum(street.down for street in flips) <= surplus <= sum(street.up for street in flips)
