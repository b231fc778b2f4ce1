"""A hand that is known only in part, such as any two low cards under a seven."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulebook.engine.cards.card import DECK, HIDDEN, JOKERS, Card
from rulebook.engine.errors import InputError
from rulebook.engine.table.table import Seat

ANY = frozenset(DECK) | JOKERS
STARTING_CARDS = 3  # those that "no pair" speaks of


class CardPattern(NamedTuple):
    cards: frozenset[Card]  # those that it may be
    up: bool


class HandPattern(NamedTuple):
    cards: tuple[CardPattern, ...]  # in the order dealt
    no_pair: bool = False  # the first three are of different ranks


Range = tuple[HandPattern, ...]  # a holding is in it if it fits any of them


class RangeError(InputError):
    def __init__(self, message: str, seat: int) -> None:
        super().__init__(message)
        self.seat = seat


def seat_of(patterns: Range) -> Seat:
    """A seat with the cards that are certain, and HIDDEN for the others."""
    seat = Seat()
    for place in zip(*(pattern.cards for pattern in patterns), strict=False):
        cards = may_be(place)
        seat.receive(min(cards) if len(cards) == 1 else HIDDEN, place[0].up)
    return seat


def may_be(patterns: Iterable[CardPattern]) -> frozenset[Card]:
    return frozenset[Card]().union(*(pattern.cards for pattern in patterns))


def narrows(patterns: Range) -> bool:
    """Whether it says more than its seat's cards do."""
    cards: Sequence[Card] = seat_of(patterns).cards
    return any(
        pattern.no_pair
        or any(
            card is HIDDEN and not each.cards.issuperset(DECK) for card, each in zip(cards, pattern.cards, strict=True)
        )
        for pattern in patterns
    )
