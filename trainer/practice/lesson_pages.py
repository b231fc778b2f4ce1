"""The course's contents, a lesson's page, and the few questions that end it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.library.cookies_and_clock import keep
from rulebook.web import markdown_to_html
from rulebook.web.responses import page
from trainer.drills.link_tokens import QuestionRef
from trainer.lessons import course
from trainer.lessons.stakes_in_lessons import taught_under
from trainer.models.hands import Hand
from trainer.progress.current_learner import Visit

from .chosen_options import no_options
from .mode_base_class import NUMBER, Mode
from .question_and_verdict_screen import Onward, Resumption, opening
from .view_decorators import deals

PLACE_COOKIE = "lesson"


@dataclass(frozen=True)
class LessonMode(Mode):
    name = "lesson"
    own_page = False
    own_rules = False
    scope_in = no_options
    position = (("of", "slug", forms.CharField(required=False)), ("n", "question_number", NUMBER))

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
        return self.lesson.exercises[self.question_number - 1].deal(visit.rng, taught_under(visit.rules.house))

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
        return Resumption(lesson.title, detail, lesson.url, "Carry on learning")


def last_opened(visit: Visit) -> str:
    """The cookie names the learner too, if there is one, so that it counts for nothing once they are deleted."""
    slug, _, owner = visit.request.COOKIES.get(PLACE_COOKIE, "").partition(".")
    theirs = not owner or (visit.learner and owner == str(visit.learner.pk))
    return slug if theirs and slug in course.lessons() else ""


def keep_place(response: HttpResponse, slug: str, visit: Visit) -> None:
    keep(response, PLACE_COOKIE, f"{slug}.{visit.learner.pk}" if visit.learner else slug)


def _answered(visit: Visit) -> set[str]:
    """The course can be read without the database."""
    return visit.without_database(lambda: course.answered_by(visit.learner))


@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    answered, opened = _answered(visit), last_opened(visit)
    coached = Hand.objects.finished().filter(learner=visit.learner, coached=True)
    context = {
        "lessons": course.lessons().values(),
        "unfinished": course.unfinished(answered),
        "was_coached": visit.without_database(lambda: bool(answered and visit.learner) and coached.exists()),
        "place": course.place(answered, opened),
        "started": bool(answered or opened),
    }
    return page(request, "lessons/learn.html", context)


@require_safe
@deals
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in course.lessons():
        raise Http404("There is no such lesson.")
    this, visit = course.lessons()[slug], Visit(request)
    mode = LessonMode(slug=slug, question_number=min(this.unanswered(_answered(visit)), default=1))
    context = opening(mode.screen(mode.ref(visit), visit))
    text = this.text_at(taught_under(visit.rules.house))
    context |= {"lesson": this, "text": markdown_to_html.render(text)}
    response = page(request, "lessons/lesson.html", context)
    keep_place(response, slug, visit)
    return visitors.remember(request, response)
