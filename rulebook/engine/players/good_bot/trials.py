"""Estimates a seat's share of the pot by dealing out, many times, the cards that it cannot see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.showdown import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.pots import pots_of
from rulebook.engine.table.table import BOTH, Seat, SeatCards, Table

from .reading import Range, Shoe, read_ranges
from .unknowns import Holding, Unknowns

FEWEST_DEALS = 8
_BATCH = 24
_TRIES = 4  # to find hole cards that nobody else has been given
_STAKE = 5040  # a pot of which every part is a whole number of chips
_GOLDEN = 0.6180339887  # steps of this spread picks evenly through a range

Scores = list[int | None]  # a hand's, for each share


class Estimate(NamedTuple):
    share: float  # of the pot, on average
    error: float  # the standard error of that
    deals: int
    shut_out: float  # the part of the deals in which it won nothing

    @property
    def percent(self) -> int:
        return round(100 * self.share)


class Trials:
    """The deals of one decision. `effort` is about how many plain hands it may rank, whatever the game."""

    def __init__(self, seen: Observation, unknown: Unknowns, seed: str, effort: int, reads: bool = True) -> None:
        self.seen, self.unknown, self.own = seen, unknown, unknown.holdings[seen.seat]
        self._seed, self._effort, self._shoe = seed, effort, Shoe(unknown.unseen, Random(seed))
        self._hands = effort / _cost_of_a_hand(seen.variant, unknown)
        sized_up = int(0.7 * effort / (_bulk(unknown) * (1 + len(seen.variant.shares)) / 2))
        self.ranges: dict[int, Range] = read_ranges(seen, unknown, self._shoe, sized_up) if reads else {}
        self._table = replace(seen.table, shown_down=True)
        self._pots = _contests(seen)

    def on(self, table: Table) -> "Trials":
        """The same deals, on a table where other cards are wild."""
        return Trials(self.seen._replace(table=table), self.unknown, self._seed, self._effort)

    @property
    def respect(self) -> float:
        """How far the others' betting is to be believed, from 0 to 1."""
        return 1 - min((each.reckless for each in self.ranges.values()), default=0)

    def estimate(self, bars: Sequence[float] = ()) -> Estimate:
        """It stops early once the share is clearly to one side of each of the `bars`."""
        results: list[float] = []
        for (result,) in self._deals([self.own]):
            results.append(result)
            if bars and not len(results) % _BATCH:
                share = sum(results) / len(results)
                spread = sqrt((share * (1 - share) + 0.03) / len(results))
                if all(abs(share - bar) > 2 * spread for bar in bars):
                    break
        return self._summary(results)

    def compare(self, hands: Sequence[Holding], deals: int = 0) -> list[Estimate]:
        """Each way that the seat's own hand might be, in the same deals: so many, or as the effort allows."""
        return [self._summary(results) for results in zip(*self._deals(hands, deals), strict=True)]

    def _summary(self, results: Sequence[float]) -> Estimate:
        deals, share = len(results), sum(results) / len(results)
        variance = max(sum(result * result for result in results) / deals - share * share, 1 / deals)
        fewest = min((each.size for each in self.ranges.values()), default=0)
        error = sqrt(variance * (1 / deals + (1 / fewest if fewest else 0)))
        return Estimate(share, error, deals, results.count(0) / deals)

    def _deals(self, hands: Sequence[Holding], deals: int = 0) -> Iterator[list[float]]:
        """The seat's share of the pot in each deal, with each of the hands."""
        seen, unknown, rng = self.seen, self.unknown, self._shoe.rng
        rivals = {seat: holding for seat, holding in unknown.holdings.items() if seat != seen.seat}
        most = max(hand.unknown for hand in hands)
        common = unknown.shared + len(unknown.markers)
        needed = min(common + most + sum(holding.unknown for holding in rivals.values()), len(unknown.unseen))
        lucks = {seat: rng.random() for seat in sorted(self.ranges, key=lambda seat: self.ranges[seat].size)}
        for deal in range(deals or max(int(self._hands / (len(rivals) + len(hands))), FEWEST_DEALS)):
            holes: dict[int, list[Card]] = {}
            taken: set[Card] = set()
            for seat, luck in lucks.items():
                hole = self.ranges[seat].pick((luck + deal * _GOLDEN) % 1)
                for _ in range(_TRIES):
                    if taken.isdisjoint(hole):
                        break
                    hole = self.ranges[seat].pick(rng.random())
                else:
                    hole = [card for card in hole if card not in taken]
                holes[seat] = hole
                taken.update(hole)
            cards = [card for card in self._shoe.draw(needed) if card not in taken]
            table, dealt = self._table_with(cards[:common]) if common else self._table, common
            others = {}
            for seat, holding in rivals.items():
                hole = holes.get(seat, [])
                start, dealt = dealt, dealt + holding.unknown - len(hole)
                others[seat] = self._shown(table, holding.finished(hole + cards[start:dealt]))
            yield [
                self._share(table, others, self._shown(table, hand.finished(cards[dealt : dealt + hand.unknown])))
                for hand in hands
            ]

    def _table_with(self, cards: list[Card]) -> Table:
        table, names = self._table, self.unknown.markers
        markers = table.markers | dict(zip(names, cards, strict=False))
        return replace(table, shared=table.shared + cards[len(names) :], markers=markers, turned=set(markers))

    def _shown(self, table: Table, seat: Seat) -> tuple[Seat, Scores]:
        """A finished hand, sorted into piles and declared as it looks best, unless that is already done."""
        variant = self.seen.variant
        held = variant.cards_of(table, seat)
        if variant.shape.small_pile and not seat.pile:
            seat.pile = _natural_pile(variant, held)
        if variant.shape.declares and not seat.declared:
            seat.declared = max(variant.shares, key=lambda share: share.promise(variant, held)).name
        return seat, [share.score(variant, held) for share in variant.shares]

    def _share(self, table: Table, others: Mapping[int, tuple[Seat, Scores]], own: tuple[Seat, Scores]) -> float:
        variant, me = self.seen.variant, self.seen.seat
        hands, total = {**others, me: own}, 0.0
        for size, seats in self._pots:
            both_ways = variant.shape.declares and any(hands[seat][0].declared == BOTH for seat in seats)
            if both_ways or variant.shares_needed:
                total += size * _settled(variant, table, {seat: hands[seat][0] for seat in seats}, me)
                continue
            won, mine = 0, 0.0
            for place, share in enumerate(variant.shares):
                scores = {}
                for seat in seats:
                    player, each = hands[seat]
                    if (score := each[place]) is not None and player.declared in (None, share.name):
                        scores[seat] = score
                if scores:
                    winners = share.winners(scores)
                    won += 1
                    mine += 1 / len(winners) if me in winners else 0
            total += size * (mine / won if won else 1 / len(seats))
        return total


def _settled(variant: Variant, table: Table, hands: Mapping[int, Seat], seat: int) -> float:
    """By the full rules of a showdown, which are slower."""
    seats = [hands.get(index) or Seat(live=False) for index in range(len(table.seats))]
    chips = settle(variant, replace(table, seats=seats, dead_money=_STAKE)).chips
    return chips[seat] / _STAKE if any(chips) else 1 / len(seats)  # a pot that rides is anyone's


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


def _bulk(unknown: Unknowns) -> float:
    """Hands of more than seven cards are not looked up, and take longer with each card."""
    return max(1, max(len(each.cards) + each.unknown for each in unknown.holdings.values()) / 7) ** 3


def _cost_of_a_hand(variant: Variant, unknown: Unknowns) -> float:
    """Against a plain high hand. It is counted rather than timed, so that a choice is the same on any machine."""
    cost = 0.6 + 0.4 * len(variant.shares) * (1 + variant.declares) + 0.2 * len(variant.wilds)
    cost += 4 * sum(share.wants_suits for share in variant.shares)
    cost += (
        6 * bool(variant.small_pile)
        + 2 * bool(variant.shares_needed)
        + 2 * bool(variant.low_share and variant.low_scale.strict)
    )
    return cost * _bulk(unknown)
