"""A learner's running totals. They grow with the skills and variants met, never with the number of answers."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Self

from . import review

DAYS_KEPT = 30
ENOUGH_ANSWERS = 5


class Score(NamedTuple):
    answers: int = 0
    right: int = 0
    timed: int = 0
    milliseconds: int = 0

    def plus(self, right: bool, milliseconds: int | None) -> "Score":
        timed = milliseconds is not None
        return Score(self.answers + 1, self.right + right, self.timed + timed, self.milliseconds + (milliseconds or 0))

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.answers) if self.answers else 0

    @property
    def seconds(self) -> float | None:
        return self.milliseconds / self.timed / 1000 if self.timed else None


@dataclass(slots=True)
class Tally:
    """Its fields are plain JSON, and are stored as they are."""

    streak: int = 0
    best_streak: int = 0
    skills: dict[str, Any] = field(default_factory=dict)
    variants: dict[str, Any] = field(default_factory=dict)
    days: dict[str, Any] = field(default_factory=dict)
    schedule: review.Schedule = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """A stored tally may hold more than is counted now."""
        return cls(**{name: stored[name] for name in cls.__slots__ if name in stored})

    def add(self, variant: str, skill: str, right: bool, milliseconds: int | None, when: datetime) -> None:
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)
        for scores, name in ((self.skills, skill), (self.variants, variant), (self.days, when.date().isoformat())):
            scores[name] = Score(*scores.get(name, ())).plus(right, milliseconds)
        if len(self.days) > DAYS_KEPT:
            del self.days[min(self.days)]
        review.record(self.schedule, skill, right, when)

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @property
    def total(self) -> Score:
        return Score(*map(sum, zip(*self.skills.values(), strict=True)))

    def weakest(self, among: set[str]) -> str | None:
        """The skill most often missed, of those with enough answers to say."""
        known = {
            name: score
            for name, score in scores(self.skills).items()
            if name in among and score.answers >= ENOUGH_ANSWERS
        }
        return next((name for name, score in known.items() if score.right < score.answers), None)


def scores(stored: dict[str, Any]) -> dict[str, Score]:
    """From the least accurate up."""
    found = {name: Score(*score) for name, score in stored.items()}
    return dict(sorted(found.items(), key=lambda item: (item[1].right / item[1].answers, -item[1].answers, item[0])))
