"""One round of betting, at fixed or at spread limit."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

from rulebook.engine.table.events import Acted, Action, Opened, RoundEnded
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Table

from .choices import Wager, WagerChoice
from .hand_in_progress import Game
from .variant import Variant

SMALL_ROUNDS = 2  # in a no-peek game, which has no streets to set its limits
MOST_SIZES = 10  # of a spread-limit bet, among a choice's options
_NO_SPAN = range(0)
# A hand has only a few different wagers, and finding one is quicker than making it.
_wager = lru_cache(1024)(Wager)


@dataclass(slots=True)
class Round:
    """The state of a betting round, and what it lets each player do."""

    over_part_of_a_bet: ClassVar[Action] = Action.COMPLETE  # what going up is called, before any full bet

    sizes: tuple[int, ...]  # the steps by which the bet may go up
    cap: int | None  # one bet and so many raises
    bring_in: int
    level: int = 0  # what it costs to stay in
    full_level: int = 0  # the last full bet or raise, from which the next is measured
    wagers: int = 0
    acted: set[int] = field(default_factory=set)  # since the last full bet or raise

    @staticmethod
    def begin(variant: Variant, stakes: Stakes, table: Table, opened: Opened) -> "Round":
        lifted = variant.lifts_cap_heads_up and len([s for s in table.seats if s.live and s.stack + s.bet > 0]) == 2
        cap = None if lifted else 1 + int(variant.house.raises)
        if variant.house.spread:
            return SpreadRound((stakes.small, stakes.big), cap, stakes.small if opened.bring_in else 0)
        sizes: tuple[int, ...] = (stakes.big,) if opened.big else (stakes.small,)
        if not opened.big and variant.open_pair_shows(table):
            sizes = (stakes.small, stakes.big)
        return Round(sizes, cap, min(stakes.bring_in, stakes.small) if opened.bring_in else 0)

    @property
    def capped(self) -> bool:
        return self.cap is not None and self.wagers >= self.cap

    def options(self, table: Table, index: int) -> list[Wager]:
        """The most passive way to stay in comes first, and folding, where there is a bet to face, last."""
        seat = table.seats[index]
        most = seat.bet + seat.stack
        if self.bring_in:
            options, action = [_wager(Action.BRING_IN, min(self.bring_in, most))], Action.BET
        elif self.level > seat.bet:
            options = [_wager(Action.CALL, min(self.level, most))]
            action = Action.RAISE if self.wagers else self.over_part_of_a_bet
        else:
            options, action = [_wager(Action.CHECK, seat.bet)], Action.BET
        if self._may_go_up(table, index):
            for total in self._totals(table, index):
                if total > options[-1].total:
                    options.append(_wager(action, total))
        if options[0].action is Action.CALL:
            options.append(_wager(Action.FOLD, seat.bet))
        return options

    def span(self, table: Table, index: int) -> range:
        """Every total that a seat may bet or raise to, where the size is its own to choose."""
        return _NO_SPAN

    def _totals(self, table: Table, index: int) -> list[int]:
        seat, sizes = table.seats[index], self.sizes
        if len(sizes) == 1:  # nearly always
            return [min(self.full_level + sizes[0], seat.bet + seat.stack)]
        return [min(self.full_level + size, seat.bet + seat.stack) for size in sizes]

    def _may_go_up(self, table: Table, index: int) -> bool:
        if self.capped or index in self.acted:
            return False
        player = table.seats[index]
        for seat in table.seats:  # noqa: SIM110 (a generator would cost more than the rest of a turn's options)
            if seat.live and seat is not player and seat.bet + seat.stack > self.level:
                return True
        return False

    def record(self, index: int, wager: Wager) -> None:
        # A bring-in paid short, all-in, leaves the others owing all of it.
        total, self.bring_in = max(wager.total, self.bring_in), 0
        if total > self.level:
            self.level = total
            step = total - self.full_level
            # An all-in of at least half a bet counts as a full one. Less, like the bring-in, reopens nothing.
            if step >= self.sizes[0] or (wager.action is not Action.BRING_IN and 2 * step >= self.sizes[0]):
                if step > self.sizes[0]:
                    self.sizes = self.sizes[-1:]
                self.full_level = total
                self.wagers += 1
                self.acted.clear()
        self.acted.add(index)


@dataclass(slots=True)
class SpreadRound(Round):
    """Its two `sizes` are the least and the most by which the bet may go up, and anything between them will do."""

    over_part_of_a_bet = Action.RAISE

    def span(self, table: Table, index: int) -> range:
        seat, (least, most) = table.seats[index], self.sizes
        all_in = seat.bet + seat.stack
        if all_in <= max(self.level, self.bring_in) or not self._may_go_up(table, index):
            return _NO_SPAN
        lowest = self.bring_in + 1 if self.bring_in else self.level + least
        return range(min(lowest, all_in), min(self.level + most, all_in) + 1)

    def _totals(self, table: Table, index: int) -> list[int]:
        """All of a narrow span. Of a wide one, both ends and even steps between."""
        span = self.span(table, index)
        if len(span) <= MOST_SIZES:
            return list(span)
        return [span[step * (len(span) - 1) // (MOST_SIZES - 1)] for step in range(MOST_SIZES)]

    def record(self, index: int, wager: Wager) -> None:
        # The bring-in is the bet, even when it is paid short. An all-in for less than a full raise reopens nothing.
        total, self.bring_in = max(wager.total, self.bring_in), 0
        step, (least, most) = total - self.level, self.sizes
        if step >= least:
            self.sizes, self.full_level = (step, most), total
            self.wagers += 1
            self.acted.clear()
        self.level = max(self.level, total)
        self.acted.add(index)


def betting_round(game: Game, big: bool) -> None:
    table, variant = game.table, game.variant
    bring_in = bool(variant.bring_in) and not game.rounds
    game.rounds += 1
    if len([seat for seat in table.seats if seat.live and seat.stack]) < 2:
        return
    opened = Opened("bring-in" if bring_in else "opener", game.first_to_act(bring_in), big, bring_in)
    game.emit(opened)
    if game.betting:
        _take_turns(game, opened)
    game.emit(RoundEnded("betting"))


def _take_turns(game: Game, opened: Opened) -> None:
    table, variant = game.table, game.variant
    state = Round.begin(variant, game.stakes, table, opened)
    turns = [seat for seat in table.clockwise(opened.seat) if table.seats[seat].stack]
    money = variant.money
    while turns:
        seat = turns.pop(0)
        options = state.options(table, seat)
        wager = options[0]
        if len(options) > 1:
            to_call, span = wager.total - table.seats[seat].bet, state.span(table, seat)
            wager = game.ask(WagerChoice("betting", seat, tuple(options), to_call, span, money))
        if wager.total > state.level:
            turns = [other for other in table.clockwise(seat)[1:] if table.seats[other].stack]
        state.record(seat, wager)
        game.emit(Acted("betting", seat, wager.action, wager.total))
        if wager.action is Action.FOLD:
            game.stop_if_won()
