"""A hand that is known only in part, such as any two low cards under a seven, and the holdings that fit it.

In a holding, down cards count as a set, and up cards in their order.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations
from math import prod
from typing import NamedTuple

import numpy as np

from rulebook.engine.cards.card import DECK, HIDDEN, JOKERS, Card, of_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.table.table import Seat

from .bulk.card_bitmasks import CARDS, Bools, Floats, Ints, any_card, bits_of, cards_in, numbers_of, sets_of
from .work_budget import FIT, PATTERN

ANY = frozenset(DECK) | JOKERS
STARTING_CARDS = 3  # those that "no pair" speaks of
MOST_LISTED = 400_000  # ways to fill a seat's patterns, beyond which its holdings are not listed
TRIES = 20_000  # deals, from which a count is estimated or ranges are found to leave no deal

_PAIRS_WITH = np.array([0 if card in JOKERS else bits_of(of_ranks([card.rank])) for card in CARDS])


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


class _Slot(NamedTuple):
    """What a pattern asks of one card that is not known."""

    cards: int
    unpaired: bool  # its rank must differ from that of every other such card


class Holdings:
    """A holding is a column of card numbers, one for each of the hand's `places` whose card is not known."""

    def __init__(self, patterns: Range, unseen: Sequence[Card]) -> None:
        self.known = seat_of(patterns).cards
        self.faces = [each.up for each in patterns[0].cards]
        self.places = [place for place, card in enumerate(self.known) if card is HIDDEN]
        self._down = [row for row, place in enumerate(self.places) if not self.faces[place]]
        slots = dict.fromkeys(self._slots(pattern, unseen) for pattern in patterns if not self._paired(pattern))
        self._patterns = [each for each in slots if all(slot.cards for slot in each)]
        self._sizes = [prod(slot.cards.bit_count() for slot in each) for each in self._patterns]

    def _known_start(self, pattern: HandPattern) -> list[Card]:
        start = self.known[:STARTING_CARDS] if pattern.no_pair else []
        return [card for card in start if card is not HIDDEN and card not in JOKERS]

    def _paired(self, pattern: HandPattern) -> bool:
        start = self._known_start(pattern)
        return len({card.rank for card in start}) < len(start)

    def _slots(self, pattern: HandPattern, unseen: Sequence[Card]) -> tuple[_Slot, ...]:
        pairing = of_ranks(card.rank for card in self._known_start(pattern))
        slots = []
        for place in self.places:
            unpaired = pattern.no_pair and place < STARTING_CARDS
            cards = pattern.cards[place].cards.intersection(unseen)
            slots.append(_Slot(bits_of(cards - pairing if unpaired else cards), unpaired))
        return tuple(slots)

    def seat(self, holding: Sequence[int]) -> Seat:
        seat, drawn = Seat(), iter(holding)
        for card, up in zip(self.known, self.faces, strict=True):
            seat.receive(CARDS[next(drawn)] if card is HIDDEN else card, up)
        return seat

    @cached_property
    def orders(self) -> Counter[tuple[_Slot, ...]]:
        """Each pattern, with its down cards in every order."""
        return Counter(order for slots in self._patterns for order in self._reordered(slots))

    def _reordered(self, slots: tuple[_Slot, ...]) -> Iterator[tuple[_Slot, ...]]:
        for rows in permutations(self._down):
            moved = dict(zip(self._down, rows, strict=True))
            yield tuple(slots[moved.get(row, row)] for row in range(len(slots)))

    @cached_property
    def listed(self) -> Ints | None:
        """Every holding, unless there are too many."""
        if sum(self._sizes) > MOST_LISTED:
            return None
        found = [np.zeros((len(self.places), 0), np.int64)]
        for size, slots in zip(self._sizes, self._patterns, strict=True):
            grid = np.meshgrid(*(numbers_of(cards_in(slot.cards)) for slot in slots))
            cards = np.array(grid, np.int64).reshape(len(slots), size)
            different = np.bitwise_count(sets_of(cards)) == len(slots)
            found.append(cards[:, different & _fit(slots, cards)])
        cards = np.hstack(found)
        codes = cards.copy()
        codes[self._down] = np.sort(cards[self._down], axis=0)
        return cards[:, np.unique(len(CARDS) ** np.arange(len(cards)) @ codes, return_index=True)[1]]

    @cached_property
    def count(self) -> int:
        """How many there are, whatever the other seats' ranges. It is an estimate unless they are `listed`."""
        if self.listed is not None:
            return int(self.listed.shape[1])
        weights = self.drawn(np.random.default_rng(0), np.zeros(TRIES, np.int64))[1]
        return round(float(f"{weights.mean():.2g}"))

    @cached_property
    def breadth(self) -> float:
        """About how many cards each of its places may be."""
        return float(sum(self._sizes) ** (1 / max(len(self.places), 1)))

    @property
    def cost(self) -> float:
        """The work of drawing one."""
        return len(self.places) * (PATTERN + FIT * len(self.orders))

    def drawn(self, rng: np.random.Generator, taken: Ints) -> tuple[Ints, Floats]:
        """A holding that avoids each set of `taken` cards, and how many holdings it stands for: 0 if it failed."""
        count, chances = len(taken), np.array(self._sizes, float) / sum(self._sizes)
        chosen = rng.choice(len(chances), count, p=chances) if len(chances) > 1 else 0
        patterns = np.array(self._patterns, np.int64).reshape(len(chances), len(self.places), 2)
        cards = np.zeros((len(self.places), count), np.int64)
        weights, pairing = np.ones(count) / chances[chosen], np.zeros_like(taken)
        for row in np.argsort(np.bitwise_count(patterns[:, :, 0]).sum(axis=0), kind="stable"):
            allowed, unpaired = patterns[chosen, row].T
            free = allowed & ~taken & ~(pairing * unpaired)
            cards[row] = any_card(free, rng)
            weights *= np.bitwise_count(free)
            taken = taken | 1 << cards[row]
            pairing |= _PAIRS_WITH[cards[row]] * unpaired
        # A holding that fits in several ways is drawn that many times as often.
        ways = sum(times * _fit(order, cards) for order, times in self.orders.items())
        return cards, weights / np.maximum(ways, 1)


def drawn_together(seats: Sequence[Holdings], rng: np.random.Generator, tries: int) -> list[Ints]:
    """A holding for each seat in up to so many deals. Every way to seat them all without a clash is equally likely.

    A seat draws from the cards that the seats before it left, which favours the deals that left it little choice.
    Keeping each deal in proportion to the choice that there was puts that right.
    """
    if not seats:
        return []
    taken, weights, drawn = np.zeros(tries, np.int64), np.ones(tries), {}
    for seat in sorted(seats, key=lambda seat: seat.breadth):
        drawn[seat], choices = seat.drawn(rng, taken)
        weights *= choices
        taken |= sets_of(drawn[seat])
    kept = rng.random(tries) * weights.max() < weights
    return [drawn[seat][:, kept] for seat in seats]


def _fit(slots: Sequence[_Slot], cards: Ints) -> Bools:
    fit = np.ones(cards.shape[1], bool)
    for slot, row in zip(slots, cards, strict=True):
        fit &= slot.cards >> row & 1 == 1
    for first, second in combinations((row for slot, row in zip(slots, cards, strict=True) if slot.unpaired), 2):
        fit &= _PAIRS_WITH[first] >> second & 1 == 0
    return fit
