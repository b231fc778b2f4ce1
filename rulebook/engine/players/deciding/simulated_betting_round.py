"""The betting of many hands at once. Each hand is a row, and a set of seats is one bit for each."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import NamedTuple, Self

import numpy as np

from rulebook.engine.odds.bulk.card_bitmasks import Bools, Floats, Ints
from rulebook.engine.odds.bulk.look_up_scores import is_poker
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.stakes import Stakes

from .betting_network import FOLD, RAISE, STAY, Reals, chances_of, trained_network
from .playing_styles import BETS, CALLS, CANDOUR, STARTS, TASTES

MOST_SEATS = 8
_SETS = np.arange(1 << MOST_SEATS)
IN_SET = (_SETS >> np.arange(MOST_SEATS)[:, None] & 1).astype(np.float32)  # by seat, and then by set
_SIZE = IN_SET.sum(axis=0)
# The first seat of each set, going clockwise from each seat.
_FIRST_FROM = np.array([np.roll(IN_SET, -seat, axis=0).argmax(axis=0) + seat for seat in range(MOST_SEATS)])
_FIRST_FROM %= MOST_SEATS
# What a player remembers of each seat: its raises and checks in this round, those in earlier ones, and its calls.
_RAISES, _CHECKS, _RAISED, _CHECKED, _CALLS = _MARKS = range(5)
_FADING = 0.6
# A first player in who only calls, or a bring-in who bets in full, tells the table about every hand that they play the
# other way. One hand alone cannot show that, so it is charged at this part of the stake.
_FROWN = 0.03
# People hardly fold for one more bet in a huge pot, and a bettor is not counted on to fold to a hand that cannot win.
_LONG_ODDS, _CLINGING = 12, 8
_HOPELESS, _NEVER = 0.03, 100
_DREAD = 3  # of betting, where that and losing costs the pot


def set_of(members: Bools) -> Ints:
    """From who is in it, by seat and row."""
    sets: Ints = (members << np.arange(len(members))[:, None]).sum(axis=0)
    return sets


def _game_cues(variant: Variant) -> list[float]:
    """What the network is told of the rules."""
    first, *others = variant.shares
    for_a_card = not all(map(is_poker, others))
    any_low = any(low and not low.qualifier for low in (share.as_low() for share in others))
    return [bool(first.as_low()), bool(others), min(variant.wildness, 4) / 3, for_a_card, any_low, variant.declares]


class SimulatedRound(NamedTuple):
    """What is the same in every row."""

    variant: Variant
    stakes: Stakes
    hands: Reals  # four figures from 0 to 1, by seat and deal: the outlook for the first share, and for the best other
    boards: Reals  # the same, of the up cards alone
    place: int  # in the variant's plan
    big: bool
    first: bool  # of the deal

    @property
    def debt(self) -> float:
        """The most that it costs, besides the bet, to bet now and then lose."""
        street = self.variant.plan[self.place].street.name
        return max((each.pot_cap or np.inf for each in self.variant.listeners if each.debt_street == street), default=0)

    @property
    def cues(self) -> list[float]:
        variant, stages = self.variant, self.variant.shape.stages[self.place :]
        left = sum(bool(stage.moves.bet) for stage in stages[1:]) + 2 * sum(stage.moves.rolls for stage in stages)
        return [self.first, self.big, min(left, 5) / 4, left == 0, left == 1, *variant.derived(_game_cues)]


@dataclass(slots=True)
class SimulatedBetting:
    """Every field is by row, after anything else that it is by."""

    deal: Ints  # whose cards the row is played with
    stack: Reals  # by seat
    bet: Reals  # by seat, in this round
    marks: Reals  # by mark and seat
    styles: Reals  # by taste and seat
    boards: Reals  # by share and seat: how good each looks in this round
    earlier_boards: Reals  # and in the one before, which shows whom the last card helped
    pot: Reals
    live: Ints
    waiting: Ints  # those who have yet to act on the bet as it stands
    actor: Ints
    level: Reals  # what it costs to stay in
    base: Reals  # the last full bet, from which the next is measured
    size: Reals  # by which the bet goes up
    wagers: Reals

    @classmethod
    def begin(cls, stacks: list[int], pot: int, deals: int) -> Self:
        stack = np.repeat(np.array(stacks, np.float32)[:, None], deals, axis=1)
        marks, styles = (np.zeros((count, *stack.shape), np.float32) for count in (len(_MARKS), len(TASTES)))
        boards, pots = np.zeros((2, *stack.shape), np.float32), np.full(deals, pot, np.float32)
        by_seat = stack, np.zeros_like(stack), marks, styles, boards, boards
        live, (waiting, actor) = np.full(deals, (1 << len(stacks)) - 1), np.zeros((2, deals), np.int64)
        amounts = np.zeros((4, deals), np.float32)
        return cls(np.arange(deals), *by_seat, pots, live, waiting, actor, *amounts)

    def rows(self, rows: Ints) -> Self:
        return replace(self, **{each.name: getattr(self, each.name).take(rows, axis=-1) for each in fields(self)})

    @property
    def contested(self) -> Bools:
        more: Bools = _SIZE[self.live] > 1
        return more

    @property
    def raised(self) -> Bools:
        """Who has bet or raised in this round, by seat and row."""
        raised: Bools = self.marks[_RAISES] > 0
        return raised

    def open(self, now: SimulatedRound, rows: Bools | bool = True) -> None:
        """Begins a round in some rows. The first to act is judged by how the boards look."""
        variant, stakes, seats = now.variant, now.stakes, len(self.stack)
        self.marks[_RAISED] = _FADING * self.marks[_RAISED] + self.marks[_RAISES]
        self.marks[_CHECKED] = _FADING * self.marks[_CHECKED] + self.marks[_CHECKS]
        self.earlier_boards, self.boards = self.boards, now.boards[::2].take(self.deal, axis=2)
        self.marks[_RAISES] = self.marks[_CHECKS] = self.bet[:] = self.level[:] = self.base[:] = self.wagers[:] = 0
        self.size[:] = stakes.big if now.big and not variant.house.spread else stakes.small
        able = self.live & set_of(self.stack > 0)
        self.waiting = np.where(rows & (_SIZE[able] > 1), able, 0)
        by_second = variant.opener == "low board" and not variant.shares[0].as_low()
        looks = now.boards[2 * by_second].take(self.deal, axis=1) * (variant.opener != "dealer's left")
        if now.first and variant.bring_in:
            looks = 1 - looks
        self.actor = ((1 + looks) * IN_SET[:seats, self.waiting]).argmax(axis=0)

    def costs(self, now: SimulatedRound, rows: Ints) -> tuple[Reals, Reals]:
        """The totals to which the actors would stay in, and raise. In spread limit, they raise about the pot."""
        seat, level, size = self.actor[rows], self.level[rows], self.size[rows]
        most = self.bet[seat, rows] + self.stack[seat, rows]
        if now.variant.house.spread:
            size = np.clip(self.pot[rows], size, now.stakes.big)
        if now.first and now.variant.bring_in:
            level = np.maximum(level, now.stakes.small if now.variant.house.spread else now.stakes.bring_in)
        return np.minimum(level, most), np.minimum(self.base[rows] + size, most)

    def turn(self, now: SimulatedRound, rows: Ints, cap: float) -> "Turn":
        """What each actor sees, and may do."""
        seat, deal, seats = self.actor[rows], self.deal[rows], len(self.stack)
        rivals, behind = self.live[rows] & ~(1 << seat), self.waiting[rows] & ~(1 << seat)
        stay, up = self.costs(now, rows)
        owed, pot, wagers = stay - self.bet[seat, rows], self.pot[rows], self.wagers[rows]
        size = np.maximum(up - self.base[rows], 1)
        is_rival, to_act = IN_SET[:seats].take(rivals, axis=1), IN_SET[:seats].take(behind, axis=1)
        boards, marks = now.boards.take(deal, axis=2), self.marks.take(rows, axis=2)
        own, each = seat * now.hands.shape[2] + deal, seat * len(rows) + np.arange(len(rows))
        place = seat * len(self.deal) + rows
        brings_in = (self.level[rows] == 0) & (owed > 0)
        figures = [
            np.log1p(pot / size) - 1.5,
            4 * owed / (pot + owed + 1),
            np.minimum(owed / size, 3),
            np.minimum(wagers, 4) / 2,
            wagers > 0,
            brings_in,
            1 / _SIZE[rivals],
            _SIZE[rivals] / 4,
            _SIZE[behind] / 4,
            behind > 0,
        ]
        style = self.styles.reshape(len(TASTES), -1).take(place, axis=1)
        tastes = style[[STARTS if now.first else CALLS, BETS, CANDOUR]]
        looks = [
            now.hands.reshape(4, -1).take(own, axis=1),
            now.boards.reshape(4, -1).take(own, axis=1),
            (boards * is_rival).max(axis=1),
            self.earlier_boards.reshape(2, -1).take(place, axis=1),
            (self.earlier_boards.take(rows, axis=2) * is_rival).max(axis=1),
        ]
        cues = np.concatenate(
            [
                8 * np.concatenate(looks) - 3,
                2 * (boards[1::2] * (is_rival - to_act)).max(axis=1),
                (boards[1::2] ** 4 * to_act).sum(axis=1) * 10,
                np.minimum(marks.reshape(len(marks), -1).take(each, axis=1), 3),
                np.minimum((marks * is_rival).max(axis=1), 3),
                np.array(figures, np.float32),
                3 * tastes,
                np.array(now.cues, np.float32)[:, None].repeat(len(rows), axis=1),
            ]
        )
        answered = (self.stack.take(rows, axis=1) * is_rival).any(axis=0)
        legal = np.array([(owed > 0) & ~brings_in, np.ones(len(rows), bool), (wagers < cap) & (up > stay) & answered])
        limps = (wagers == 0) & (owed > 0) & ~brings_in & ~marks[_CALLS].any(axis=0)
        frown = _FROWN * np.array([np.zeros_like(limps), limps, 2 * brings_in], np.float32)
        return Turn(rows, cues, legal, np.array([stay - owed, stay, up]), pot + 2 * size, frown, tastes)

    def act(self, rows: Ints, moves: Ints, totals: Reals | Ints, least: int) -> None:
        """Each actor brings their bet to a total. A bet that goes up by under half of `least` is not a full one."""
        seat, level = self.actor[rows], self.level[rows]
        added, step = totals - self.bet[seat, rows], totals - self.base[rows]
        self.stack[seat, rows] -= added
        self.bet[seat, rows] = totals
        self.pot[rows] += added
        self.live[rows] &= ~((moves == FOLD) << seat)
        stays = moves == STAY
        self.marks[np.where(stays, np.where(added > 0, _CALLS, _CHECKS), _RAISES), seat, rows] += np.where(
            stays & (added > 0), 0.5 * (level > 0), moves != FOLD
        )
        waiting = self.waiting[rows]
        if (higher := totals > level).any():
            full, ups = (step >= least) | ((moves == RAISE) & (2 * step >= least)), rows[higher]
            self.level[ups] = totals[higher]
            self.base[rows[full & higher]] = totals[full & higher]
            self.size[ups] = np.maximum(self.size[ups], step[higher])
            self.wagers[rows] += full & higher
            waiting[higher] = self.live[ups] & set_of(self.stack.take(ups, axis=1) > 0)
        waiting = np.where(_SIZE[self.live[rows]] > 1, waiting & ~(1 << seat), 0)
        self.waiting[rows], self.actor[rows] = waiting, _FIRST_FROM[seat, waiting]

    def play(
        self,
        now: SimulatedRound,
        choose: Callable[[SimulatedRound, "Turn"], Ints],
        cap: float,
        watched: int | None = None,
    ) -> None:
        """Plays the round to its end, but no further than the fold of a `watched` seat."""
        while len(rows := np.flatnonzero(self.waiting * (1 if watched is None else self.live >> watched & 1))):
            turn = self.turn(now, rows, cap)
            moves = choose(now, turn)
            self.act(rows, moves, turn.totals[moves, np.arange(len(rows))], now.stakes.small)


class Turn(NamedTuple):
    """Every field is by row, after anything else that it is by."""

    rows: Ints
    cues: Reals  # all that the network is told
    legal: Bools  # by move
    totals: Reals  # by move
    stake: Reals  # what is being played for: the pot, and a bet from two players
    frown: Reals  # by move, as a part of that
    tastes: Reals  # the actor's: for staying in now, for betting, and for betting when ahead


def chances_at(now: SimulatedRound, turn: Turn, clinging: Reals | float = 0) -> Reals:
    """Of each move, by move and row, for players who lean against folding by so much `clinging`."""
    leanings = trained_network().leanings(turn.cues)
    leanings[FOLD] -= clinging
    leanings[RAISE] -= _DREAD * bool(now.debt)
    return chances_of(leanings, turn.legal)


def picked(chances: Reals, luck: Reals | Floats) -> Ints:
    """A move for each row, given a number from 0 to 1."""
    moves: Ints = (luck >= chances[FOLD]).astype(np.int64) + (luck > 1 - chances[RAISE])
    return moves


def is_hopeless(share: float) -> bool:
    """For a hand that faces a bet, and can expect this part of the pot."""
    return share < _HOPELESS


def clinging(now: SimulatedRound, turn: Turn, against_hopeless: bool) -> Reals:
    """How much less the others fold than the network does, which learned in pots of ordinary size."""
    odds = turn.stake / np.maximum(turn.totals[STAY] - turn.totals[FOLD], 1)
    for_the_pot: Reals = _CLINGING * np.log(np.maximum(odds / _LONG_ODDS, 1)) * (not now.first)
    return for_the_pot + _NEVER * against_hopeless
