"""Plays the hands from which a screen chooses its example."""

from collections.abc import Iterator
from itertools import count

from rulebook.engine.analysis.example_hand_search import heaviness
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import run
from trainer.drills.toolkit.question_builder import cards_only

PLAYERS = 3
MOST_EVENTS = 12_000  # in all the hands for one screen
A_FEW = 4  # hands, to choose the clearest from


def sample_hands(variant: Variant, betting: bool = False, first_seed: int = 0) -> Iterator[PlayedHand]:
    """Always the same ones, in the same order, and at least one. Without betting, nobody folds by choice."""
    events = 0.0
    for seed in count(first_seed):
        bots = quick_bots(min(PLAYERS, variant.players), seed, folds=betting)
        yield (hand := run(variant, bots, seed, None if betting else cards_only(variant)))
        events += len(hand.events) * heaviness(hand)
        if events >= MOST_EVENTS:
            return
