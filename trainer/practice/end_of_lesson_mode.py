"""The few questions that end a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from rulebook.engine.errors import InputError
from trainer.drills.question_links import QuestionRef
from trainer.lessons import course

from .chosen_options import PositionForm
from .current_learner import Visit
from .mode_base_class import Mode
from .question_and_verdict_screen import Onward, Resumption


@dataclass(frozen=True)
class LessonMode(Mode):
    name = "lesson"
    own_page = False
    own_rules = False
    takes_options = False
    form = PositionForm
    position = (("of", "slug"), ("n", "question_number"))

    slug: str = ""
    question_number: int = 1

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        mode = super().read(query)
        if mode.slug not in course.lessons() or mode.question_number not in mode.lesson.numbers:
            raise InputError("That lesson has no such question.")
        return mode

    @property
    def lesson(self) -> course.Lesson:
        return course.lessons()[self.slug]

    def ref(self, visit: Visit) -> QuestionRef:
        return self.lesson.exercises[self.question_number - 1].deal(visit.rng, course.taught_under(visit.rules.house))

    def deal(self, visit: Visit) -> str:
        return self.url_of(self.ref(visit))

    def where(self, ref: QuestionRef) -> str:
        return f"Question {self.question_number} of {len(self.lesson.exercises)}"

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        if self.question_number + 1 in self.lesson.numbers:
            return Onward(replace(self, question_number=self.question_number + 1).next_url({}))
        if self.lesson.coached_hand:
            return Onward(self.lesson.coached_hand, "Play a hand", swaps=False)
        if following := self.lesson.following:
            return Onward(following.url, "Next lesson", swaps=False)
        return Onward(reverse("learn"), "Finish the course", swaps=False)

    def run(self, ref: QuestionRef) -> str:
        return self.lesson.run(self.question_number)

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Resumption | None:
        if not (lesson := course.place(course.answered_by(visit.learner), self.slug)):
            return None
        detail = f"Lesson {lesson.number} of {len(course.lessons())}."
        return Resumption(lesson.title, detail, Onward(lesson.url, "Carry on learning"))
