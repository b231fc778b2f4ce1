"""What an option costs, how that is graded, and when it is too close to call. Amounts are in big bets."""

from collections.abc import Iterator
from enum import StrEnum

from rulebook.engine.odds.bulk.card_bitmasks import Floats


class Grade(StrEnum):
    GOOD = "good"
    DOUBTFUL = "doubtful"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# What an option must cost to earn each grade: beyond its own error, and beyond a part of the pot that is in
# prospect, which is for the ways in which real players differ from the imagined ones. That part stops growing,
# or a huge pot would excuse anything.
_BARS = ((Grade.BLUNDER, 1.0, 0.05), (Grade.MISTAKE, 0.25, 0.03), (Grade.DOUBTFUL, 0.02, 0.01))
_ERRORS = 1.5
_LARGEST_POT = 15
_CLOSE = 0.04  # beyond the error of the estimate


def costs_of(values: Floats, covariance: Floats, big_bet: int) -> Iterator[tuple[float, float]]:
    """What each option costs against the best, with the standard error of that. The values are in chips."""
    best = int(values.argmax())
    for at, value in enumerate(values):
        variance = covariance[at, at] + covariance[best, best] - 2 * covariance[at, best]
        yield float(values[best] - value) / big_bet, float(max(variance, 0) ** 0.5) / big_bet


def pot_in_prospect(pot: float, best_wins: float, hopeless: bool) -> float:
    """A hand that faces a bet with almost no chance has no pot in prospect."""
    return 0 if hopeless else pot + 2 * max(best_wins, 0)


def grade_of(cost: float, error: float, pot: float) -> Grade:
    sure, pot = cost - _ERRORS * error, min(pot, _LARGEST_POT)
    return next((grade for grade, bets, part in _BARS if sure > bets + part * pot), Grade.GOOD)


def is_close(grade: Grade, cost: float, error: float) -> bool:
    return grade is Grade.GOOD and cost < _CLOSE + error
