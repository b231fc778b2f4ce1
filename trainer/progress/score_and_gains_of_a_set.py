"""What a set or a sprint came to, and what was better than before it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from rulebook.engine.words import listed, number
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner

from . import display_names
from .level_up_and_down import level_of
from .running_totals import LATELY, Tally

LOOKED_BACK = 200  # answers before the run
FEWEST_COMPARED = 5
FEWEST_TIMED = 3
MOST_NAMED = 2
QUICKER = 0.9  # of the earlier pace, or less
MOST_GAINS = 3


class MedianTimes(NamedTuple):
    """The medians of the timed answers, in seconds."""

    seconds: float
    target: float


@dataclass(frozen=True, slots=True)
class Summary:
    rows: Sequence[Attempt] = ()
    gains: Sequence[str] = ()

    @property
    def misses(self) -> list[Attempt]:
        return [row for row in self.rows if not row.right]

    @property
    def score(self) -> int:
        return sum(row.right for row in self.rows)

    @property
    def pace(self) -> MedianTimes | None:
        timed = [(row.seconds, row.target) for row in self.rows if row.seconds is not None and row.target]
        return MedianTimes(*map(median, zip(*timed, strict=True))) if timed else None

    @property
    def put_right(self) -> int:
        return len(self.misses) - self.waiting

    @property
    def waiting(self) -> int:
        return sum(miss.put_right_on is None for miss in self.misses)


def summary_of(learner: Learner | None, run: str, tally: Tally, level_follows: bool) -> Summary:
    attempts = Attempt.objects.filter(learner=learner)
    if not (rows := list(attempts.filter(run=run).order_by("id"))):
        return Summary()
    earlier = attempts.filter(id__lt=rows[0].pk).order_by("-id").defer("question")[:LOOKED_BACK]
    return Summary(rows, list(_gains(rows, list(earlier), tally, level_follows))[:MOST_GAINS])


def _times_by_kind(rows: Sequence[Attempt]) -> dict[tuple[str, int], list[float]]:
    """Questions of one drill with one target are alike. Only right answers count, since a quick miss is no gain."""
    times = defaultdict(list)
    for row in rows:
        if row.right and row.seconds is not None and row.target:
            times[row.drill, row.target].append(row.seconds)
    return times


def _quicker(rows: Sequence[Attempt], earlier: Sequence[Attempt]) -> Iterator[str]:
    """On the kind of question that was asked most."""
    now, before = _times_by_kind(rows), _times_by_kind(earlier)
    comparable = [kind for kind in now if min(len(now[kind]), len(before.get(kind, ()))) >= FEWEST_TIMED]
    for kind in sorted(comparable, key=lambda kind: -len(now[kind]))[:1]:
        new, old = round(median(now[kind]), 1), round(median(before[kind][:LATELY]), 1)
        if new <= QUICKER * old and new < old:
            drill = display_names.of_drill(kind[0])
            yield f"“{drill}” took you {new} s, down from {old} s for the same kind of question."


def _named(skills: Sequence[str]) -> str:
    return listed(f"“{display_names.of_skill(skill)}”" for skill in skills)


def _gains(rows: Sequence[Attempt], earlier: Sequence[Attempt], tally: Tally, level_follows: bool) -> Iterator[str]:
    """The earlier answers come latest first."""
    if level_follows and (held := min(rows[-1].level, level_of(tally.level_steps))) > rows[0].level:
        yield f"You climbed from level {rows[0].level} to level {held}."
    skills = {row.skill: [each.right for each in rows if each.skill == row.skill] for row in rows}
    last_time = {row.skill: row.right for row in reversed(earlier)}
    if mended := [skill for skill, marks in skills.items() if all(marks) and last_time.get(skill) is False]:
        yield f"You missed {_named(mended[:MOST_NAMED])} last time, and not this time."
    before = earlier[: len(rows)]
    score, was = (sum(row.right for row in some) for some in (rows, before))
    if len(before) == len(rows) >= FEWEST_COMPARED and score > was:
        yield f"You got {score} right, up from {was} in your previous {len(before)} answers."
    yield from _quicker(rows, earlier)
    met = [skill for skill, marks in skills.items() if any(marks) and tally.of_skill(skill).answers == len(marks)]
    if met:
        what = _named(met) if len(met) <= MOST_NAMED else f"{_named(met[:1])} and {number(len(met) - 1)} other skills"
        yield f"You got {what} right for the first time."
