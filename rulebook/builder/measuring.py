"""Measures a saved game a slice at a time, so that no request works for long and any server can carry on."""

from collections import Counter

from rulebook.engine.analysis.simulation import HANDS, PLAYED, Counts, measured_hand, observed
from rulebook.engine.rules.variant import Variant

# Work is counted in the events of the hands played.
WORK = "events"
SLICE = 8_000
BUDGET = 600_000  # for one size of table


def done(counts: Counts) -> float:
    """From 0 to 1. A game with very long hands runs out of budget before it runs out of hands."""
    return min(1, max(counts.get(PLAYED, 0) / HANDS, counts.get(WORK, 0) / BUDGET))


def finished(counts: Counts) -> bool:
    return done(counts) == 1


def carried_on(variant: Variant, players: int, so_far: tuple[tuple[str, int], ...]) -> Counts:
    counts = Counter(dict(so_far))
    stop = counts[WORK] + SLICE
    while counts[WORK] < stop and not finished(counts):
        hand = measured_hand(variant, players, counts[PLAYED])
        counts.update(observed(hand))
        counts[WORK] += len(hand.events)
    return dict(counts)
