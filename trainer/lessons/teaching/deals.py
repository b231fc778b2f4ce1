"""Hands for the screens to choose from. Each is played when it is first wanted, within one limit for them all."""

from collections.abc import Iterator

from rulebook.engine.analysis.example_hand_search import _heaviness as heaviness
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import run
from trainer.drills.skill import cards_only

PLAYERS = 3
MOST_EVENTS = 12_000  # in all the hands of one kind


class Deals:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._played: dict[bool, list[PlayedHand]] = {False: [], True: []}

    def hands(self, betting: bool = False) -> Iterator[PlayedHand]:
        """Always the same ones, in the same order, and at least one. Without betting, nobody folds by choice."""
        variant, played, events, seed = self.variant, self._played[betting], 0.0, 0
        while events < MOST_EVENTS:
            if seed == len(played):
                bots = quick_bots(min(PLAYERS, variant.players), seed, folds=betting)
                played.append(run(variant, bots, seed, None if betting else cards_only(variant)))
            yield played[seed]
            events += len(played[seed].events) * heaviness(played[seed])
            seed += 1
