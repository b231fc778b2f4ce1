"""What a saved game may hold and cost. Every game in the book is within these."""

from rulebook.engine.analysis.play_measured_hands import DEEP_STACKS
from rulebook.engine.errors import KeyFault
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.runner import run

MAX_BYTES = 16 * 1024
MOST_ENTRIES = {
    "street": (16, "streets"),
    "wild": (4, "rules for wild cards"),
    "trigger": (8, "rules that set something off"),
    "share": (4, "winners"),
}
MOST_STEPS = 40
MOST_CARDS_DEALT = 10
MOST_CARDS_HELD = 24
TRIAL_HANDS = 6
MOST_EVENTS = 9_000  # in all the trial hands


def past_limits(game: Variant) -> list[str]:
    """Needs no hand to be played."""
    for group, (most, entries) in MOST_ENTRIES.items():
        if sum(entry.group == group for entry in game.mechanics) > most:
            return [KeyFault(group, f"a saved game can have at most {most} {entries}.")]
    if len(game.plan) > MOST_STEPS:
        fault = f"a saved game can have at most {MOST_STEPS} steps in all, counting each deal and each bet."
        return [KeyFault("street", fault)]
    for stage in game.shape.stages:
        if len(stage.faces) > MOST_CARDS_DEALT:
            fault = f"a saved game can deal a player at most {MOST_CARDS_DEALT} cards."
            return [KeyFault(f"street.{stage.street}", fault)]
    if game.plan and game.hand_sizes[1] > MOST_CARDS_HELD:
        fault = f"with its extra cards a hand could grow past {MOST_CARDS_HELD}, which is the limit."
        return [KeyFault("trigger", fault)]
    return []


def too_much_work(game: Variant) -> list[str]:
    events = 0
    for seed in range(TRIAL_HANDS):
        events += len(run(game, quick_bots(game.players, seed, folds=False), seed, DEEP_STACKS).events)
        if events > MOST_EVENTS:
            fault = "a hand takes too long to finish. Have it dealt again less often, or seat fewer players."
            return [KeyFault("trigger", fault)]
    return []
