"""What each option of a choice is worth, how it is graded, and the facts behind that. Amounts are in big bets."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.odds.bulk.card_bitmasks import CARDS, Floats, Ints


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


def grade_of(cost: float, error: float, pot: float) -> Grade:
    sure, pot = cost - _ERRORS * error, min(pot, _LARGEST_POT)
    return next((grade for grade, bets, part in _BARS if sure > bets + part * pot), Grade.GOOD)


class Showing(NamedTuple):
    """How the hand does if everyone who is in now stays to the end. Each figure is from 0 to 1."""

    share: float  # of the pot, on average
    scoops: float  # the chance of all of it
    nothing: float  # and of none
    by_share: Mapping[str, float]  # how much it wins of each of the variant's shares, by name


class Option(NamedTuple):
    answer: Any
    value: float  # what it wins from here on, less what it pays from here on
    cost: float  # against the best option
    error: float  # the standard error of that cost
    grade: Grade
    takes_it: float  # the chance that all the others fold in this betting round
    showing: Showing


@dataclass(frozen=True, eq=False)
class Read:
    """What one opponent's play so far suggests."""

    numbers: Ints  # of down cards that they may hold, one set in each column
    chances: Floats
    strength: float  # how those rank among any down cards with that board, from 0 to 1. A half says nothing.

    @cached_property
    def holes(self) -> Mapping[tuple[Card, ...], float]:
        """Each different set, with chances that add up to 1."""
        found: dict[tuple[Card, ...], float] = defaultdict(float)
        for hole, chance in zip(self.numbers.T.tolist(), self.chances.tolist(), strict=True):
            found[tuple(CARDS[number] for number in sorted(hole))] += chance
        return dict(found)

    def chance(self, test: Callable[[tuple[Card, ...]], bool]) -> float:
        """That their down cards pass a test."""
        return sum(chance for hole, chance in self.holes.items() if test(hole))


@dataclass(frozen=True, slots=True)
class Prices:
    options: tuple[Option, ...]  # the best first
    reads: Mapping[int, Read]  # of each other live seat that has down cards
    deals: int

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def close(self) -> bool:
        """Whether the top two are too close to call."""
        return len(self.options) > 1 and self.options[1].grade is Grade.GOOD

    def of(self, answer: Any) -> Option:
        """Raises KeyError for an answer that was not priced."""
        return {option.answer: option for option in self.options}[answer]
