"""What a set or a sprint came to, and what was better than before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from rulebook.engine.words import counted, listed, number
from trainer.models import Attempt, Learner

from . import titles
from .reach import level_of
from .tally import Tally

LOOKED_BACK = 200  # answers before the run
FEWEST_COMPARED = 5
QUICKER = 0.9  # of the earlier pace, or less
MOST_GAINS = 3


class Row(NamedTuple):
    variant: str
    skill: str
    level: int
    right: bool
    milliseconds: int | None
    target: int | None

    @property
    def game(self) -> str:
        return titles.of_game(self.variant)

    @property
    def title(self) -> str:
        return titles.of_skill(self.skill)

    @property
    def seconds(self) -> float | None:
        return None if self.milliseconds is None else self.milliseconds / 1000


class Pace(NamedTuple):
    """The medians of the timed answers, in seconds."""

    seconds: float
    target: float


@dataclass(frozen=True, slots=True)
class Summary:
    rows: Sequence[Row] = ()
    gains: Sequence[str] = ()
    misses: Sequence[Attempt] = ()

    @property
    def score(self) -> int:
        return sum(row.right for row in self.rows)

    @property
    def pace(self) -> Pace | None:
        timed = _timed(self.rows)
        return Pace(*map(median, zip(*timed, strict=True))) if timed else None

    @property
    def waiting(self) -> int:
        return sum(miss.put_right_on is None for miss in self.misses)


def summary_of(learner: Learner | None, run: str, tally: Tally, level_follows: bool) -> Summary:
    attempts = Attempt.objects.filter(learner=learner)
    found = sorted(attempts.filter(run=run).values_list("id", *Row._fields))
    if not found:
        return Summary()
    rows = [Row(*fields) for _, *fields in found]
    earlier = attempts.filter(id__lt=found[0][0]).order_by("-id").values_list(*Row._fields)[:LOOKED_BACK]
    gains = [*_gains(rows, [Row(*fields) for fields in earlier], tally, level_follows)]
    missed = [pk for (pk, *_), row in zip(found, rows, strict=True) if not row.right]
    return Summary(rows, gains[:MOST_GAINS], list(Attempt.objects.filter(pk__in=missed).order_by("id")))


def _timed(rows: Sequence[Row]) -> list[tuple[float, int]]:
    return [(row.seconds, row.target) for row in rows if row.seconds is not None and row.target]


def _against_target(rows: Sequence[Row]) -> float | None:
    """Only right answers count, since a quick miss is no gain."""
    shares = [seconds / target for seconds, target in _timed([row for row in rows if row.right])]
    return median(shares) if len(shares) >= FEWEST_COMPARED else None


def _gains(rows: Sequence[Row], earlier: Sequence[Row], tally: Tally, level_follows: bool) -> Iterator[str]:
    """The earlier answers come latest first."""
    if level_follows and (held := min(rows[-1].level, level_of(tally.reach))) > rows[0].level:
        yield f"You climbed from level {rows[0].level} to level {held}."
    skills = {row.skill: [each.right for each in rows if each.skill == row.skill] for row in rows}
    last_time = {row.skill: row.right for row in reversed(earlier)}
    if mended := [skill for skill, marks in skills.items() if all(marks) and last_time.get(skill) is False]:
        named = listed(f"“{titles.of_skill(skill)}”" for skill in mended[:MOST_GAINS])
        yield f"You missed {named} last time, and not this time."
    before = earlier[: len(rows)]
    score, was = (sum(row.right for row in some) for some in (rows, before))
    if len(before) == len(rows) >= FEWEST_COMPARED and score > was:
        yield f"You got {number(score - was)} more right than in the {number(len(before))} before."
    now, then = _against_target(rows), _against_target(earlier[: max(len(rows), 2 * FEWEST_COMPARED)])
    if now and then and now / then <= QUICKER:
        yield f"Your right answers took {1 - now / then:.0%} less time than before, for their kind."
    if met := [
        skill for skill, marks in skills.items() if any(marks) and tally.skills.get(skill, (0,))[0] == len(marks)
    ]:
        yield f"You got {counted(len(met), 'new skill')} right for the first time."
