"""Narrows what the others hold: each possible set of down cards is weighted by how likely their play was with it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.odds.arrays import NUMBERS, Floats, Ints, numbers_of
from rulebook.engine.odds.dealing import LikelyHoles, shuffled
from rulebook.engine.odds.hands import DealtCard, hands_of
from rulebook.engine.odds.outlook import Outlook, picks_so_far
from rulebook.engine.odds.position import Position
from rulebook.engine.running.observation import Observation, may_look
from rulebook.engine.table.events import Acted, Action, Opened
from rulebook.engine.table.table import Table

from .betting import Betting, Round, chances_at
from .habits import FOLD, RAISE, STAY
from .prices import Read
from .sight import declarations, declared_at, outlooks, shares_meant, sight_of

_WHIM = 0.02  # a real player may do anything, with any hand
_ODD_DECLARATION = 0.08


def move_of(action: Action) -> int:
    return FOLD if action is Action.FOLD else RAISE if action.aggressive else STAY


class Reading(NamedTuple):
    likely: Mapping[int, LikelyHoles]  # for each other live seat that has down cards
    ranks: Mapping[int, Floats]  # of each of those holes among the rest, from 0 to 1
    betting: Betting  # as it stands, in one row

    @property
    def fewest(self) -> float:
        """How many equally likely holes would be as telling as the narrowest list."""
        return min((1 / float((each.chances**2).sum()) for each in self.likely.values()), default=np.inf)

    @property
    def reads(self) -> dict[int, Read]:
        return {seat: Read(*each, float((self.ranks[seat] * each.chances).sum())) for seat, each in self.likely.items()}


class _Reader:
    def __init__(self, seen: Observation, position: Position, rng: np.random.Generator, count: int) -> None:
        self.seen, self.count, seats = seen, count, seen.table.seats
        unseen, nothing = numbers_of(position.may_be_held), np.zeros((0, count), np.int64)
        hidden = {seat: seats[seat].cards.count(HIDDEN) for seat in seen.table.live if seat != seen.seat}
        looked = may_look(seen.variant, seen.table)
        self.holes = {seat: shuffled(unseen, size, rng, nothing) for seat, size in hidden.items() if size and looked}
        self.weights = {seat: np.ones(count) for seat in self.holes}

    def outlooks(self, table: Table) -> tuple[Outlook, Outlook]:
        """Of the seats that were live on a table, with as many of their possible down cards as they had there."""
        variant, shared, hands = self.seen.variant, [NUMBERS[card] for card in table.shared], []
        for index in table.live:
            seat, since = table.seats[index], self.seen.table.seats[index].up
            down: list[Ints | int] = [*self.holes.get(index, ()), *(NUMBERS[c] for c in since if c not in seat.up)]
            cards = [DealtCard(number, up=False) for number in down[: seat.cards.count(HIDDEN)]]
            cards += [DealtCard(NUMBERS[card], up=True) for card in seat.up]
            hands.append(hands_of(variant, table, cards, shared, self.count))
        return outlooks(variant, np.stack(hands, axis=1), blind=False)

    def follow(self, loose: bool) -> Betting:
        """Plays the betting again, with a row for each possible hole."""
        seen, variant = self.seen, self.seen.variant
        paid = [sum(_last_total(acts, seat) for acts in seen.rounds) for seat in range(len(seen.table.seats))]
        stacks = [seat.stack + back for seat, back in zip(seen.table.seats, paid, strict=True)]
        betting, rows = Betting.begin(stacks, seen.table.pot - sum(paid), self.count), np.arange(self.count)
        opened = [event for event in seen.betting if isinstance(event, Opened)]
        places = [place for place, stage in enumerate(variant.shape.stages) if stage.moves.bet]
        for index, (table, acts) in enumerate(zip(seen.openings, seen.rounds, strict=True)):
            if not may_look(variant, table) and index < len(seen.rounds) - 1:
                betting.stack -= [[_last_total(acts, seat)] for seat in range(len(stacks))]
                betting.pot += sum(_last_total(acts, seat) for seat in range(len(stacks)))
                continue
            sight = sight_of(*self.outlooks(table), table, declared_at(variant, table))
            place = seen.place if variant.no_peek else places[min(index, len(places) - 1)]
            now = Round(variant, seen.stakes, sight, place, opened[index - len(seen.rounds)].big, not index)
            betting.live[:] = sum(1 << seat for seat in table.live)
            betting.open(now)
            for act in acts:
                betting.actor[:], move = act.seat, move_of(act.action)
                if act.seat in self.weights:
                    cap = np.inf if move == RAISE else 1 + int(variant.house.raises)
                    self.weights[act.seat] *= _WHIM + chances_at(now, betting.turn(now, rows, cap), loose)[move]
                betting.act(rows, np.full(self.count, move), np.full(self.count, act.total), seen.stakes.small)
        betting.live[:], betting.actor[:] = sum(1 << seat for seat in seen.table.live), seen.seat
        return betting.rows(rows[:1])


def _last_total(acts: Sequence[Acted], seat: int) -> int:
    return max((act.total for act in acts if act.seat == seat), default=0)


def read_table(seen: Observation, position: Position, rng: np.random.Generator, count: int, loose: bool) -> Reading:
    """Tries so many holes for each player. Those chosen from more are better than most, and a declaration tells too."""
    reader, variant, table = _Reader(seen, position, rng, count), seen.variant, seen.table
    betting, likely, ranks = reader.follow(loose), {}, {}
    hands, boards = reader.outlooks(table)
    for place, seat in enumerate(table.live):
        if seat in reader.holes:
            ranks[seat] = (hands[:, 1, place].max(axis=0).argsort(kind="stable").argsort() + 0.5) / count
            weights = reader.weights[seat] * ranks[seat] ** (2 * picks_so_far(variant, seen.place - 1))
            if way := table.seats[seat].declared:
                said = shares_meant(variant, way)
                weights *= _ODD_DECLARATION + (declarations(hands, boards)[:, place] == said).all(axis=0)
            likely[seat] = LikelyHoles(reader.holes[seat], weights / weights.sum())
    return Reading(likely, ranks, betting)
