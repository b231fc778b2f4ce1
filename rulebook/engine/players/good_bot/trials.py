"""Estimates a seat's share of the pot by dealing out, many times, the cards that it cannot see."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from rulebook.engine.cards.card import Card
from rulebook.engine.odds.arrays import CARDS, Bools, Floats, Ints, Scores, bits_of, numbers_of
from rulebook.engine.odds.dealing import likely_holes, shuffled
from rulebook.engine.odds.hands import Hands, hands_of
from rulebook.engine.odds.scoring import one_by_one_cost, scores_of
from rulebook.engine.odds.splitting import split
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.pots import pots_of
from rulebook.engine.table.table import BOTH, Seat, SeatCards, Table

from .reading import Range, Shoe, read_ranges
from .unknowns import Holding, Unknowns

FEWEST_DEALS = 8
_WORK_PER_EFFORT = 8
# The work of one hand, and what it takes besides to declare it or to set its piles.
_HAND, _DECLARING, _PILING = 0.6, 20, 60


class Estimate(NamedTuple):
    share: float  # of the pot, on average
    error: float  # the standard error of that
    deals: int
    shut_out: float  # the part of the deals in which it won nothing

    @property
    def percent(self) -> int:
        return round(100 * self.share)


class _Shown(NamedTuple):
    """A finished hand, by share and then by deal."""

    scores: Scores
    declared: Bools


class Trials:
    """The deals of one decision. `effort` is about how many hands it may size up, whatever the game."""

    def __init__(self, seen: Observation, unknown: Unknowns, seed: str, effort: int, reads: bool = True) -> None:
        self.seen, self.unknown, self.own = seen, unknown, unknown.holdings[seen.seat]
        self._seed, self._effort, shoe = seed, effort, Shoe(unknown.unseen, Random(seed))
        self._luck = int(shoe.rng.random() * (1 << 53))
        size = max(len(each.cards) + each.unknown for each in unknown.holdings.values())
        self._hands = effort * _WORK_PER_EFFORT / _cost_of_a_hand(seen.variant, size)
        # Hands of more than seven cards take longer to size up with each card.
        sized_up = int(0.7 * effort / (max(1, size / 7) ** 3 * (1 + len(seen.variant.shares)) / 2))
        self.ranges: dict[int, Range] = read_ranges(seen, unknown, shoe, sized_up) if reads else {}
        self._pots = _contests(seen)

    def on(self, table: Table) -> "Trials":
        """The same deals, on a table where other cards are wild."""
        return Trials(self.seen._replace(table=table), self.unknown, self._seed, self._effort)

    @property
    def respect(self) -> float:
        """How far the others' betting is to be believed, from 0 to 1."""
        return 1 - min((each.reckless for each in self.ranges.values()), default=0)

    def estimate(self) -> Estimate:
        return self.compare([self.own])[0]

    def compare(self, hands: Sequence[Holding], deals: int = 0) -> list[Estimate]:
        """Each way that the seat's own hand might be, in the same deals: so many, or as the effort allows."""
        unknown, rng = self.unknown, np.random.default_rng(self._luck)
        rivals = {seat: holding for seat, holding in unknown.holdings.items() if seat != self.seen.seat}
        deals = deals or max(int(self._hands / (len(rivals) + len(hands))), FEWEST_DEALS)
        unseen, ranges = numbers_of(unknown.unseen), [each.holes for each in self.ranges.values()]
        holes = dict(zip(self.ranges, likely_holes(ranges, unseen, rng, deals), strict=True))
        taken = np.vstack([np.zeros((0, deals), np.int64), *holes.values()])
        needed = unknown.shared + len(unknown.markers) + sum(each.unknown for each in rivals.values())
        needed = min(needed + max(hand.unknown for hand in hands), len(unseen))
        deck = iter(shuffled(unseen, needed - len(taken), rng, taken))
        wild = self._marked_wild(deck)
        shared = [*numbers_of(self.seen.table.shared).tolist(), *islice(deck, unknown.shared)]

        def shown(holding: Holding, drawn: Sequence[Ints]) -> _Shown:
            finished = hands_of(self.seen.variant, self.seen.table, holding.finished(drawn), shared, deals)
            return self._shown(holding, finished._replace(wild=finished.wild | wild))

        others = {}
        for seat, holding in rivals.items():
            hole = holes.get(seat, ())
            others[seat] = shown(holding, [*hole, *islice(deck, holding.unknown - len(hole))])
        rest = list(deck)
        return [self._summary(self._share({self.seen.seat: shown(hand, rest), **others})) for hand in hands]

    def _summary(self, results: Floats) -> Estimate:
        deals = len(results)
        variance = max(float(results.var()), 1 / deals)
        fewest = min((each.size for each in self.ranges.values()), default=0)
        error = sqrt(variance * (1 / deals + (1 / fewest if fewest else 0)))
        return Estimate(float(results.mean()), error, deals, float((results == 0).mean()))

    def _marked_wild(self, deck: Iterator[Ints]) -> Ints | int:
        """What the markers that are still face down make wild, once they are drawn."""
        sets: Ints | int = 0
        for name, drawn in zip(self.unknown.markers, deck, strict=False):
            for wild in (each for each in self.seen.variant.wilds if each.reads_marker == name):
                tables = (replace(self.seen.table, markers={name: card}, turned={name}) for card in CARDS)
                sets = sets | np.array([bits_of(wild.cards(table, None)) for table in tables])[drawn]
        return sets

    def _shown(self, holding: Holding, hands: Hands) -> _Shown:
        """Sorted into piles and declared as it looks best, unless that is already done."""
        variant, deals = self.seen.variant, range(len(hands.cards))
        if variant.small_pile:
            piles = [bits_of(holding.pile or _natural_pile(variant, hands.held(deal))) for deal in deals]
            hands = hands._replace(pile=np.array(piles))
        if variant.declares and not holding.declared:
            hopes = [[share.promise(variant, held) for share in variant.shares] for held in map(hands.held, deals)]
            declared = np.arange(len(variant.shares))[:, None] == np.argmax(hopes, axis=1)
        else:
            declared = np.array([[holding.declared in (None, BOTH, share.name)] for share in variant.shares])
        scores = scores_of(variant, hands)
        return _Shown(scores, np.broadcast_to(declared, scores.shape))

    def _share(self, hands: dict[int, _Shown]) -> Floats:
        """The seat's part of all the pots that it is in, for each deal. Its hand comes first."""
        variant, total = self.seen.variant, np.zeros(1)
        for size, seats in self._pots:
            contest = [hand for seat, hand in hands.items() if seat in seats]
            scores, declared = (np.stack(each, axis=1) for each in zip(*contest, strict=True))
            parts = split(variant, scores, declared=declared if variant.declares else None).parts
            total = total + size * np.where(parts.any(axis=0), parts[0], 1 / len(seats))  # a pot that rides is anyone's
        return total


def _contests(seen: Observation) -> list[tuple[float, tuple[int, ...]]]:
    """Each pot that the seat can win if everyone calls, as a part of them all, and who is in it."""
    table = seen.table
    if all(seat.stack for seat in table.seats if seat.live):
        return [(1, tuple(table.live))]
    pots = [pot for pot in pots_of(all_called(table)) if seen.seat in pot.seats]
    total = sum(pot.amount for pot in pots)
    return [(pot.amount / total, pot.seats) for pot in pots] if total else [(1, tuple(table.live))]


def all_called(table: Table, level: int = 0) -> Table:
    """The chips as they would be if everyone still in matched the bet, as far as they could."""
    level = max(level, *(seat.bet for seat in table.seats))
    seats = [
        Seat(live=seat.live, paid=seat.paid + (min(level - seat.bet, seat.stack) if seat.live else 0))
        for seat in table.seats
    ]
    return Table(seats, dead_money=table.dead_money)


def _natural_pile(variant: Variant, held: SeatCards) -> tuple[Card, ...]:
    """The best small pile of cards that lie together in order of rank."""
    seat, size = held.seat, variant.small_pile
    cards = sorted(seat.cards)

    def worth(pile: tuple[Card, ...]) -> float:
        seat.pile = pile
        return sum(share.promise(variant, held) for share in variant.shares)

    return max((tuple(cards[start : start + size]) for start in range(max(len(cards) - size, 0) + 1)), key=worth)


def _cost_of_a_hand(variant: Variant, size: int) -> float:
    """It is counted rather than timed, so that a choice is the same on any machine."""
    choosing = _DECLARING * variant.declares + _PILING * bool(variant.small_pile)
    return _HAND + choosing + one_by_one_cost(variant, size)
