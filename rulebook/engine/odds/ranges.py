"""A hand that is known only in part, such as any two low cards under a seven."""

from collections.abc import Iterable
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
    cards = seat_of(patterns).cards
    start = cards[:STARTING_CARDS]
    may_pair = HIDDEN in start or Seat(up=start).shows_a_pair
    unknown = [place for place, card in enumerate(cards) if card is HIDDEN]
    return any(
        (pattern.no_pair and may_pair) or not all(pattern.cards[place].cards.issuperset(DECK) for place in unknown)
        for pattern in patterns
    )
