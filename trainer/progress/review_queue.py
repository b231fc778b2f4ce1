"""What is waiting for review: the misses that have not been put right, and the skills that are due."""

from dataclasses import dataclass
from datetime import date

from rulebook.engine.words import listed
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner

from . import skill_states
from .running_totals import Tally


@dataclass(frozen=True, slots=True)
class ReviewQueue:
    misses: int = 0
    skills: int = 0

    def __len__(self) -> int:
        return self.misses + self.skills

    def __str__(self) -> str:
        misses = f"{self.misses:,} {'miss' if self.misses == 1 else 'misses'} to put right"
        skills = f"{self.skills} {'skill' if self.skills == 1 else 'skills'} due"
        return listed(words for words, count in ((misses, self.misses), (skills, self.skills)) if count)


def queue_of(learner: Learner | None, tally: Tally, today: date) -> ReviewQueue:
    if learner is None:
        return ReviewQueue()
    return ReviewQueue(Attempt.objects.filter(learner=learner).waiting().count(), len(skill_states.due(tally, today)))
