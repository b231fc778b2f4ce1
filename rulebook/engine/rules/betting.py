"""One round of limit betting."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulebook.engine.table.events import Acted, Action, Opened, RoundEnded
from rulebook.engine.table.house import Stakes
from rulebook.engine.table.table import Table

from .boards import first_to_act
from .choices import Wager, WagerChoice

if TYPE_CHECKING:
    from .game import Game
    from .variant import Variant

SMALL_ROUNDS = 2  # in a no-peek game, which has no streets to set its limits


@dataclass(slots=True)
class Round:
    """The state of a betting round, and what it lets each player do."""

    sizes: tuple[int, ...]  # the steps by which the bet may go up
    cap: int | None  # one bet and so many raises
    bring_in: int
    level: int = 0  # what it costs to stay in
    full_level: int = 0  # the last full bet or raise, from which the next is measured
    wagers: int = 0
    acted: set[int] = field(default_factory=set)  # since the last full bet or raise

    @classmethod
    def begin(cls, variant: Variant, stakes: Stakes, table: Table, opened: Opened) -> Round:
        sizes: tuple[int, ...] = (stakes.big,) if opened.big else (stakes.small,)
        if not opened.big and variant.open_pair_shows(table):
            sizes = (stakes.small, stakes.big)
        heads_up = sum(seat.live and seat.stack + seat.bet > 0 for seat in table.seats) == 2
        cap = None if heads_up and variant.lifts_cap_heads_up else 1 + int(variant.house.raises)
        return cls(sizes, cap, min(stakes.bring_in, stakes.small) if opened.bring_in else 0)

    @property
    def capped(self) -> bool:
        return self.cap is not None and self.wagers >= self.cap

    def options(self, table: Table, index: int) -> list[Wager]:
        """The most passive way to stay in comes first, and folding, where there is a bet to face, last."""
        seat = table.seats[index]
        most = seat.bet + seat.stack
        if self.bring_in:
            options, action = [Wager(Action.BRING_IN, min(self.bring_in, most))], Action.BET
        elif self.level > seat.bet:
            options = [Wager(Action.CALL, min(self.level, most))]
            action = Action.RAISE if self.wagers else Action.COMPLETE
        else:
            options, action = [Wager(Action.CHECK, seat.bet)], Action.BET
        if not self.capped and index not in self.acted and self._can_be_called(table, index):
            for size in self.sizes:
                total = min(self.full_level + size, most)
                if total > options[-1].total:
                    options.append(Wager(action, total))
        if options[0].action is Action.CALL:
            options.append(Wager(Action.FOLD, seat.bet))
        return options

    def _can_be_called(self, table: Table, index: int) -> bool:
        player = table.seats[index]
        return any(seat.live and seat is not player and seat.bet + seat.stack > self.level for seat in table.seats)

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


def betting_round(game: Game, big: bool) -> None:
    table, variant = game.table, game.variant
    bring_in = bool(variant.bring_in) and not game.rounds
    game.rounds += 1
    able = [seat for seat in table.live if table.seats[seat].stack]
    if len(able) < 2:
        return
    opened = Opened("bring-in" if bring_in else "opener", first_to_act(variant, table, bring_in), big, bring_in)
    game.emit(opened)
    state = Round.begin(variant, game.stakes, table, opened)
    turns = [seat for seat in table.clockwise(opened.seat) if seat in able]
    while turns:
        seat = turns.pop(0)
        options = state.options(table, seat)
        wager = options[0]
        if len(options) > 1:
            wager = game.ask(WagerChoice("betting", seat, tuple(options), wager.total - table.seats[seat].bet))
        if wager.total > state.level:
            turns = [other for other in table.clockwise(seat)[1:] if table.seats[other].stack]
        state.record(seat, wager)
        game.emit(Acted("betting", seat, *wager))
        if wager.action is Action.FOLD:
            game.stop_if_won()
    game.emit(RoundEnded("betting"))
