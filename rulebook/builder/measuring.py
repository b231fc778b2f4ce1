"""Measures a saved game a slice at a time, so that no request works for long and any server can carry on."""

from collections import Counter

from rulebook.engine.analysis.pace import pace_counts
from rulebook.engine.analysis.simulation import HANDS, PLAYED, Counts, measured_hand, observed
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import PlayedHand

# Work is counted in the events of the hands played.
WORK = "events"
SLICE = 8_000
BUDGET = 600_000  # for one size of table
PACED = "paced"  # the hands of the last slice, in which players fold
MOST_PACED = 250


def done(counts: Counts) -> float:
    """From 0 to 1. A game with very long hands runs out of budget before it runs out of hands."""
    return min(1, max(counts.get(PLAYED, 0) / HANDS, counts.get(WORK, 0) / BUDGET))


def finished(counts: Counts) -> bool:
    return PACED in counts


def carried_on(variant: Variant, players: int, so_far: tuple[tuple[str, int], ...]) -> Counts:
    counts = Counter(dict(so_far))
    if done(counts) == 1:
        return _with_pace(variant, players, counts)
    stop = counts[WORK] + SLICE
    while counts[WORK] < stop and done(counts) < 1:
        hand = measured_hand(variant, players, counts[PLAYED])
        counts.update(observed(hand))
        counts[WORK] += len(hand.events)
    return dict(counts)


def _with_pace(variant: Variant, players: int, counts: Counts) -> Counts:
    """A line-up's times and swings are not sums over hands, so theirs are all played at once, in a double slice."""
    hands: list[PlayedHand] = []
    work = 0
    while work < 2 * SLICE and len(hands) < MOST_PACED:
        hands.append(measured_hand(variant, players, len(hands), folds=True))
        work += len(hands[-1].events)
    return {**counts, **pace_counts(hands), WORK: counts[WORK] + work, PACED: len(hands)}
