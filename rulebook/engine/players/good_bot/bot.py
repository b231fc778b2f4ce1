"""The player itself: it does as its judgement says, and now and then bluffs."""

from random import Random
from typing import Any

from rulebook.engine.rules.choices import Choice, Wager, WagerChoice
from rulebook.engine.running.observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import Seat

from ..quick_bot import quick_bots
from .judgement import judge, trials_for
from .staying import Staying, aggressive
from .unknowns import promise

EFFORT = 300
_BLUFFS = 0.1  # of the times that it could
# How many points short of a value bet it bets anyway, heads up with cards to come: in the first round, and later.
_PRESSURE = (25, 8)


class GoodBot:
    """Its luck depends only on its `stream` and on what it sees, so it plays the same in a resumed hand."""

    def __init__(self, stream: str) -> None:
        self.stream = stream

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        judgement = judge(choice, trials_for(seen, self.stream, EFFORT))
        if isinstance(choice, WagerChoice) and isinstance(judgement, Staying):
            return self._bluff(choice, seen, judgement) or judgement.answer
        return judgement.answer

    def _bluff(self, choice: WagerChoice, seen: Observation, judgement: Staying) -> Wager | None:
        """Only as the first to bet, against one or two who can still fold, and with the best-looking board."""
        table, price = seen.table, judgement.price
        if price.players > 3 or price.debt or seen.variant.no_peek or any(seat.all_in for seat in table.seats):
            return None
        if choice.least.action is Action.BRING_IN or any(act.action.aggressive for act in seen.rounds[-1]):
            return None
        pressure = _PRESSURE[len(seen.rounds) > 1] / (price.players - 1)
        if price.ahead and judgement.bar and judgement.equity.percent >= judgement.bar - pressure:
            return aggressive(choice)
        if Random(f"{self.stream} bluff {seen.turn}").random() >= _BLUFFS:
            return None
        boards = {seat: promise(seen, Seat(0, table.seats[seat].up, table.seats[seat].up)) for seat in table.live}
        return aggressive(choice) if boards[seen.seat] == max(boards.values()) else None


def good_bots(players: int, seed: int) -> list[GoodBot]:
    """One for each seat. Their luck comes from a hash of the seed, so it tells them nothing of the deck."""
    return [GoodBot(bot.stream) for bot in quick_bots(players, seed)]
