"""Where a learner stands in each skill. The map, the weakest skill and what is due are all read from here."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from rulebook.engine.words import listed
from trainer.drills.drills_for_each_game import SKILLS, SUBJECTS

from . import display_names
from .review_schedule import RECALLED
from .running_totals import Score, Tally

ENOUGH_ANSWERS = 5  # to rank a skill, or to call it solid
WHOLE_HAND = "deal"  # the one drill whose questions come in a series
REVIEWABLE = frozenset(name for name, skill in SKILLS.items() if WHOLE_HAND not in skill.drills)


class State(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    SOLID = "solid"
    DUE = "due"


class Standing(NamedTuple):
    skill: str
    state: State
    lately: Score
    ever: Score

    @property
    def title(self) -> str:
        return display_names.of_skill(self.skill)

    @property
    def example(self) -> str:
        return next(subject.examples[self.skill] for subject in SUBJECTS if self.skill in subject.examples)

    @property
    def can_be_drilled(self) -> bool:
        return self.skill in SKILLS

    @property
    def ranked(self) -> bool:
        return self.lately.answers >= ENOUGH_ANSWERS


class SubjectMap(NamedTuple):
    slug: str
    title: str
    skills: list[Standing]

    @property
    def headline(self) -> str:
        """The count that matters most."""
        states = [skill.state for skill in self.skills]
        state = next(state for state in (State.DUE, State.SOLID, State.LEARNING, State.NEW) if state in states)
        return f"{states.count(state)} {state}"


@dataclass(frozen=True, slots=True)
class ReviewQueue:
    """How many misses have not been put right, and how many skills are due."""

    misses: int = 0
    skills: int = 0

    def __len__(self) -> int:
        return self.misses + self.skills

    def __str__(self) -> str:
        misses = f"{self.misses:,} {'miss' if self.misses == 1 else 'misses'} to put right"
        skills = f"{self.skills} {'skill' if self.skills == 1 else 'skills'} due"
        return listed(words for words, count in ((misses, self.misses), (skills, self.skills)) if count)


def due(tally: Tally, today: date) -> list[str]:
    """The longest overdue first."""
    days = {skill: tally.due_on(skill) for skill in tally.schedules if skill in REVIEWABLE}
    return sorted((skill for skill, day in days.items() if day <= today), key=days.__getitem__)


def standing(tally: Tally, skill: str, today: date) -> Standing:
    lately = tally.lately(skill)
    if not lately.answers:
        state = State.NEW
    elif skill in REVIEWABLE and tally.due_on(skill) <= today:
        state = State.DUE
    elif lately.answers >= ENOUGH_ANSWERS and lately.right / lately.answers >= RECALLED:
        state = State.SOLID
    else:
        state = State.LEARNING
    return Standing(skill, state, lately, tally.of_skill(skill))


def weakest_first(tally: Tally, today: date) -> list[Standing]:
    """Every skill met. Those with too few answers to rank come last."""
    met = (standing(tally, skill, today) for skill in tally.skills)
    return sorted(met, key=lambda each: (not each.ranked, each.lately.percent, each.ever.percent, each.skill))


def weakest(tally: Tally, today: date) -> Standing | None:
    """The head of the ranking, if it is under four right in five."""
    ranking = weakest_first(tally, today)
    return next((first for first in ranking[:1] if first.ranked and first.lately.percent < 100 * RECALLED), None)


def skill_map(tally: Tally, today: date) -> list[SubjectMap]:
    return [
        SubjectMap(slug, title, [standing(tally, skill, today) for skill in examples])
        for slug, title, examples in SUBJECTS
    ]
