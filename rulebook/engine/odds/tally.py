"""Counts how deals come out. The showdown itself says how each outcome splits the pot."""

from collections import Counter
from math import lcm, sqrt

from rulebook.engine.cards.card import RANKS_SHIFT
from rulebook.engine.rules.showdown import Showdown, settle
from rulebook.engine.table.table import SeatCards, Table

from .position import Position
from .work import GAME, SEAT, Work, scoring_cost

Scores = tuple[int, ...]  # one seat's, for each share
Winners = tuple[tuple[int, ...], ...]  # for each share
Parts = tuple[float, ...]  # of the pot, by seat

NO_HAND = -(1 << 60)  # the score of a hand that does not qualify
_POT = lcm(*range(1, 9)) ** 2  # any shares and ties divide it, so there is never an odd chip
_Z = 1.96


class Tally:
    def __init__(self, position: Position, work: Work) -> None:
        self.position, self.work = position, work
        shares = position.variant.shares
        self.deals = 0  # those that were paid
        self.void = 0  # those that were redealt, or whose pot rode
        self.outcomes: Counter[tuple[Winners, Parts]] = Counter()
        self.scores: dict[int, Counter[Scores]] = {seat: Counter() for seat in position.live}
        self.examples: list[dict[int, SeatCards]] = [{} for _ in shares]  # a hand for each score of each share
        self._costs: dict[tuple[int, int, bool], list[int]] = {}
        self._ranks_seen: set[tuple[int, int]] = set()

    def costs(self, held: SeatCards) -> list[int]:
        """Of scoring a hand, for each share."""
        wilds, again = len(held.wilds), False
        if wilds:
            ranks = sum(held.naturals) >> RANKS_SHIFT, wilds
            again = ranks in self._ranks_seen
            self._ranks_seen.add(ranks)
        key = len(held.naturals) + wilds, wilds, again
        if key not in self._costs:
            variant = self.position.variant
            self._costs[key] = [scoring_cost(variant, share, *key) for share in variant.shares]
        return self._costs[key]

    def settled(self, table: Table) -> tuple[Showdown, Parts]:
        """Puts a pot on a table that is finished with, and pays it out."""
        table.dead_money = _POT
        showdown = settle(self.position.variant, table)
        self.work.left -= GAME + sum(SEAT + sum(self.costs(held)) for held in showdown.holdings.values())
        return showdown, tuple(chips / _POT for chips in showdown.chips)

    def add(self, winners: Winners, parts: Parts, count: int = 1) -> None:
        if any(parts):
            self.deals += count
            self.outcomes[winners, parts] += count
        else:
            self.void += count

    def equity(self, seat: int) -> float:
        return sum(parts[seat] * count for (_, parts), count in self.outcomes.items()) / self.deals

    def scoop(self, seat: int) -> float:
        return sum(count for (_, parts), count in self.outcomes.items() if parts[seat] == 1) / self.deals

    def part_of_share(self, share: int, seat: int) -> float:
        wins = ((winners[share], count) for (winners, _), count in self.outcomes.items())
        return sum(count / len(seats) for seats, count in wins if seat in seats) / self.deals

    @property
    def margin(self) -> float:
        """The widest 95% half-interval of any seat's equity. What never happened may still have 3 chances in n."""
        if not self.deals:
            return 1
        spreads = []
        for seat in self.position.live:
            mean = self.equity(seat)
            spreads.append(sum((parts[seat] - mean) ** 2 * count for (_, parts), count in self.outcomes.items()))
        return min(max(_Z * sqrt(max(spreads)), 3) / self.deals, 1)
