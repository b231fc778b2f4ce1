"""Narrows what the others hold, and how they play. Each guess at both is weighted by how likely their bets were."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb, prod
from typing import NamedTuple

import numpy as np

from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.odds.bulk.card_bitmasks import NUMBERS, DealtCard, Ints, hands_of, numbers_of, sets_of
from rulebook.engine.odds.bulk.shuffling import LikelyHoles, shuffled
from rulebook.engine.odds.position import Position
from rulebook.engine.players.deciding.simulated_hand_strength import Outlook, outlook_of
from rulebook.engine.running.player_observation import Observation, may_look
from rulebook.engine.table.events import Acted, Action, Opened
from rulebook.engine.table.table import Table

from .betting_network import FOLD, RAISE, STAY, Reals
from .playing_styles import any_styles
from .simulated_betting_round import SimulatedBetting, SimulatedRound, chances_at
from .simulated_hands import declarations, declared_at, outlooks, picks_before, shares_meant, strengths_of

_WHIM = 0.02  # a real player may do anything, with any hand
_ODD_DECLARATION = 0.08
_MOST_PICKS = 60
_MOST_TRIED = 15_000  # holes for one player, counting those that a better one is picked over


def move_of(action: Action) -> int:
    return FOLD if action is Action.FOLD else RAISE if action.aggressive else STAY


class OpponentsRead(NamedTuple):
    likely: Mapping[int, LikelyHoles]  # for each other live seat that has down cards
    styles: Reals  # by taste and seat, and then one for each of those holes
    betting: SimulatedBetting  # as it stands, in one row

    @property
    def fewest(self) -> float:
        """How many equally likely holes would be as telling as the narrowest list."""
        return min((1 / float((each.chances**2).sum()) for each in self.likely.values()), default=np.inf)

    def styles_holding(self, hands: Mapping[int, Ints], rng: np.random.Generator) -> Reals:
        """By taste, seat and deal: a style in which each seat might have played the hand that it was dealt."""
        deals = len(next(iter(hands.values())))
        styles = self.styles.take(np.arange(deals), axis=2, mode="wrap")
        for seat, (holes, chances) in self.likely.items():
            sets = sets_of(holes)
            order, down = sets.argsort(), hands[seat] & np.bitwise_or.reduce(sets)
            below = np.append(0, chances[order].cumsum())
            least, most = below[sets[order].searchsorted([down, down + 1])]
            luck = rng.random(deals)
            luck = np.where(most > least, least + luck * (most - least), luck)  # a hole that was not tried takes any
            styles[:, seat] = self.styles[:, seat, order[below[1:-1].searchsorted(luck)]]
        return styles


class _Retrace:
    """The betting so far, played again with a row for each column of some seats' possible `holes`."""

    def __init__(self, seen: Observation, holes: Mapping[int, Ints], count: int) -> None:
        self.seen, self.holes, self.rows = seen, holes, np.arange(count)
        # Bets made before anyone looked tell nothing of the cards, so only the latest of those rounds is played.
        blind = sum(not may_look(seen.variant, table) for table in seen.openings[:-1])
        self._rounds = range(blind, len(seen.rounds))
        paid = [sum(_total(acts, seat) for acts in seen.rounds[blind:]) for seat in range(len(seen.table.seats))]
        stacks = [seat.stack + back for seat, back in zip(seen.table.seats, paid, strict=True)]
        self.betting = SimulatedBetting.begin(stacks, seen.table.pot - sum(paid), count)

    def outlooks(self, table: Table, place: int) -> tuple[Outlook, Outlook]:
        """Of the seats that were live on a table, with as many of their down cards as they had there."""
        variant, shared, hands = self.seen.variant, [NUMBERS[card] for card in table.shared], []
        for index in table.live:
            seat = table.seats[index]
            turned_since = [NUMBERS[card] for card in self.seen.table.seats[index].up if card not in seat.up]
            down: list[Ints | int] = [*self.holes.get(index, ()), *turned_since]
            cards = [DealtCard(number, up=False) for number in down[: seat.cards.count(HIDDEN)]]
            cards += [DealtCard(NUMBERS[card], up=True) for card in seat.up]
            hands.append(hands_of(variant, table, cards, shared, len(self.rows)))
        return outlooks(variant, np.stack(hands, axis=1), place)

    def turns(self) -> Iterator[tuple[SimulatedRound, Acted | None]]:
        """Each turn, while the betting stands just before it. The last is the seat's own, and has no act yet."""
        seen, betting, count = self.seen, self.betting, len(self.rows)
        for index in self._rounds:
            now = self._open(index)
            for act in seen.rounds[index]:
                betting.actor[:] = act.seat
                if now.first and seen.variant.bring_in and act.action is Action.BET:
                    # The network never brings it in for a full bet. Whoever does is read as if they had completed.
                    betting.level[:] = seen.stakes.bring_in
                yield now, act
                moves, totals = np.full(count, move_of(act.action)), np.full(count, act.total)
                betting.act(self.rows, moves, totals, seen.stakes.small)
        betting.live[:], betting.actor[:] = sum(1 << seat for seat in seen.table.live), seen.seat
        if self._rounds:
            yield now, None

    def _open(self, index: int) -> SimulatedRound:
        seen, variant, table = self.seen, self.seen.variant, self.seen.openings[index]
        opened = [event for event in seen.betting if isinstance(event, Opened)][index - len(seen.rounds)]
        places = [place for place, stage in enumerate(variant.shape.stages) if stage.moves.bet]
        place = seen.place if variant.no_peek else places[index]
        strengths = strengths_of(*self.outlooks(table, place), table, declared_at(variant, table))
        now = SimulatedRound(variant, seen.stakes, *strengths, place, opened.big, not index)
        self.betting.live[:] = sum(1 << seat for seat in table.live)
        self.betting.open(now)
        return now


def _total(acts: Sequence[Acted], seat: int) -> int:
    return max((act.total for act in acts if act.seat == seat), default=0)


def usual_chances(seen: Observation) -> Reals:
    """The chance of each move, for a sound player in this seat whose turn it is to bet."""
    down = numbers_of(card for card in seen.own.cards if card not in seen.own.up)
    retrace = _Retrace(seen, {seen.seat: down[:, None]}, 1)
    *_, (now, _) = retrace.turns()
    return chances_at(now, retrace.betting.turn(now, retrace.rows, np.inf))[:, 0]


def _picks(seen: Observation) -> int:
    """After passes, swaps and discards, a hand is as good as the best of about so many."""
    stages = seen.variant.shape.stages[: seen.place]
    ways = [comb(stage.down + stage.moves.expose + stage.moves.discard, stage.moves.discard) for stage in stages]
    return min(round(picks_before(seen.variant, seen.place) * prod(ways) ** 0.7), _MOST_PICKS)


def _holes(position: Position, seat: int, rng: np.random.Generator, count: int, picks: int) -> Ints:
    """Down cards that a seat may hold, before anything is read from its bets."""
    variant, table, held = position.variant, position.table, position.table.seats[seat]
    tries = np.zeros((0, count * picks), np.int64)
    holes = shuffled(numbers_of(position.may_be_held), held.cards.count(HIDDEN), rng, tries)
    if picks == 1:
        return holes
    cards = [*(DealtCard(row, up=False) for row in holes), *(DealtCard(NUMBERS[card], up=True) for card in held.up)]
    looks = outlook_of(variant, hands_of(variant, table, cards, numbers_of(table.shared).tolist(), count * picks))
    return holes[:, looks[:, 1].max(axis=0).reshape(count, picks).argmax(axis=1) + picks * np.arange(count)]


def read_opponents(
    seen: Observation, position: Position, rng: np.random.Generator, count: int, loose: bool
) -> OpponentsRead:
    """Tries up to so many holes for each player. A declaration tells of them too."""
    variant, table = seen.variant, seen.table
    picks = _picks(seen)
    count = min(count, _MOST_TRIED // picks)
    rivals = [seat for seat in table.live if seat != seen.seat and HIDDEN in table.seats[seat].cards]
    holes = {seat: _holes(position, seat, rng, count, picks) for seat in rivals if may_look(variant, table)}
    retrace, weights = _Retrace(seen, holes, count), {seat: np.ones(count) for seat in holes}
    styles = retrace.betting.styles = any_styles(rng, len(table.seats), count, loose)
    styles[:, seen.seat] = 0
    for now, act in retrace.turns():
        if act and act.seat in weights:
            cap = np.inf if act.action.aggressive else 1 + int(variant.house.raises)
            chances = chances_at(now, retrace.betting.turn(now, retrace.rows, cap))
            weights[act.seat] *= _WHIM + chances[move_of(act.action)]
    if said := {seat: way for seat in weights if (way := table.seats[seat].declared)}:
        usual = declarations(*retrace.outlooks(table, seen.place))
        for seat, way in said.items():
            weights[seat] *= _ODD_DECLARATION + (usual[:, table.live.index(seat)] == shares_meant(variant, way)).all(0)
    likely = {seat: LikelyHoles(holes[seat], weight / weight.sum()) for seat, weight in weights.items()}
    return OpponentsRead(likely, styles, retrace.betting.rows(retrace.rows[:1]))
