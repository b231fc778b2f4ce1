"""A learner's running totals. They grow with the skills and variants met, never with the number of answers."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction

from trainer.models.attempts import AT_THE_TABLE, Attempt
from trainer.models.learners import Learner

from . import steps_up_and_down
from .review_schedule import RECALLED, Schedule

DAYS_KEPT = 30
LATELY = 10  # a skill is judged by this many of its latest answers
RECENT = 20  # answers, of any skill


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
    def speed(self) -> str:
        return f"{self.milliseconds / self.timed / 1000:.1f} s" if self.timed else "–"


@dataclass
class Tally:
    """Its fields are plain JSON, and are stored as they are. Days are ordinals, by the learner's clock."""

    answers: int = 0
    streak: int = 0
    best_streak: int = 0
    level_steps: int = 0  # up the staircase of steps_up_and_down
    last_day: int = 0
    days_running: int = 0  # up to the last day
    skills: dict[str, Any] = field(default_factory=dict)
    variants: dict[str, Any] = field(default_factory=dict)
    days: dict[str, Any] = field(default_factory=dict)
    latest: dict[str, str] = field(default_factory=dict)  # each skill's last answers: 1 for right, the newest last
    recent: list[Any] = field(default_factory=list)  # the skill of each answer, and whether it was right
    schedules: dict[str, Any] = field(default_factory=dict)

    def add(self, answer: Attempt) -> None:
        skill, right, day = answer.skill or answer.drill, answer.right, answer.day
        before = self.steps(min(answer.level, steps_up_and_down.HIGHEST_FIRST_LEVEL))
        self.level_steps = steps_up_and_down.moved(before, answer.level, right, self.answers, self._is_sore_spot(skill))
        self.recent = [*self.recent, [skill, right]][-RECENT:]
        self.answers += 1
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)
        for scores, name in ((self.skills, skill), (self.variants, answer.variant), (self.days, str(day))):
            scores[name] = Score(*scores.get(name, ())).plus(right, answer.milliseconds)
        if len(self.days) > DAYS_KEPT:
            del self.days[min(self.days)]
        self.latest[skill] = (self.latest.get(skill, "") + str(int(right)))[-LATELY:]
        self.schedules[skill] = Schedule(*self.schedules.get(skill, ())).plus(right, day.toordinal())

    def steps(self, first_level: int = steps_up_and_down.FIRST_LEVEL) -> int:
        """`first_level` is for someone who has never answered."""
        return self.level_steps if self.answers else steps_up_and_down.start(first_level)

    @property
    def level(self) -> int:
        return steps_up_and_down.level_of(self.steps())

    def _is_sore_spot(self, skill: str) -> bool:
        own, others = self.lately(skill), [right for name, right in self.recent if name != skill]
        going_well = len(others) >= RECENT // 2 and sum(others) >= RECALLED * len(others)
        return going_well and own.answers - own.right >= max(own.right, 2)

    def practised_on(self, day: date) -> None:
        if (gap := day.toordinal() - self.last_day) > 0:
            self.last_day, self.days_running = day.toordinal(), self.days_running + 1 if gap == 1 else 1

    def has_practised(self, day: date) -> bool:
        return str(day) in self.days or 0 <= self.last_day - day.toordinal() < self.days_running

    def run_of_days(self, today: date) -> int:
        """A run that reached yesterday is still alive."""
        return self.days_running if today.toordinal() - self.last_day <= 1 else 0

    @property
    def total(self) -> Score:
        return Score(*map(sum, zip(*self.skills.values(), strict=True)))

    def of_skill(self, skill: str) -> Score:
        return Score(*self.skills.get(skill, ()))

    def of_game(self, slug: str) -> Score:
        return Score(*self.variants.get(slug, ()))

    def lately(self, skill: str) -> Score:
        latest = self.latest.get(skill, "")
        return Score(len(latest), latest.count("1"))

    def due_on(self, skill: str) -> date:
        return date.fromordinal(Schedule(*self.schedules[skill]).due)


def tally_of(learner: Learner) -> Tally:
    """One that is missing is counted from the attempts and stored."""
    if learner.tally:
        return Tally(**learner.tally)
    learner.tally = vars(tally := recount(learner))
    with transaction.atomic():  # nothing is locked while a long history is counted
        row = Learner.objects.select_for_update().filter(pk=learner.pk)
        if not row.values_list("tally", flat=True).first():  # or an answer has since stored a later one
            row.update(tally=learner.tally)
    return tally


def recount(learner: Learner) -> Tally:
    tally, days = Tally(), set()
    for attempt in learner.attempts.defer("question", "answer", "rules").order_by("answered_at", "id").iterator():
        if attempt.drill != AT_THE_TABLE:
            tally.add(attempt)
            days.add(attempt.day)
        if attempt.put_right_on:
            days.add(attempt.put_right_on)
    for day in sorted(days):
        tally.practised_on(day)
    return tally
