"""The bots that price their options, as the coach does, with fewer deals."""

from typing import Any

from rulebook.engine.rules.choices import Choice, Wager, WagerChoice
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action

from ..quick_bot import quick_bots
from .pricing import is_plain, price, trained_for
from .reading_opponents import move_of, usual_chances

EFFORT = 0.08
_SURE = 0.985
_CURIOSITY = 0.45  # of what a call costs


class GoodBot:
    """Its luck depends only on its `stream` and on what it sees, so it plays the same in a resumed hand."""

    def __init__(self, stream: str) -> None:
        self.stream = stream

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        return _obvious(choice, seen) or price(choice, seen, effort=EFFORT, luck=self.stream).best.answer


class LooseBot(GoodBot):
    """It will pay something to see the next card or the other hand, and expects the same of the others."""

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        prices = price(choice, seen, loose=True, effort=EFFORT, luck=self.stream)
        if isinstance(choice, WagerChoice) and choice.least.action is Action.CALL:
            call = prices.of(choice.least)
            if call.cost < _CURIOSITY * choice.to_call / seen.stakes.big + 0.1:
                return call.answer
        return prices.best.answer


def _obvious(choice: Choice[Any], seen: Observation) -> Wager | None:
    """The network's move, where a bot's few deals would not improve on it.

    In the first round of a game that it knows well they never do: so many cards are to come that luck drowns the gain.
    """
    if not isinstance(choice, WagerChoice) or not is_plain(choice, seen):
        return None
    chances = usual_chances(seen)
    likeliest = max(choice.wagers, key=lambda wager: chances[move_of(wager.action)])
    if len(seen.rounds) == 1 and trained_for(choice, seen):
        return likeliest
    return likeliest if chances[move_of(likeliest.action)] > _SURE else None


def good_bots(players: int, seed: int) -> list[GoodBot]:
    """One for each seat. Their luck comes from a hash of the seed, so it tells them nothing of the deck."""
    return [GoodBot(bot.stream) for bot in quick_bots(players, seed)]


def loose_bots(players: int, seed: int) -> list[GoodBot]:
    return [LooseBot(bot.stream) for bot in quick_bots(players, seed)]
