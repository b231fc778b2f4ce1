"""Chooses the next question, and redirects to its own URL."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.catalogue.registry import variant_or_404, variants
from rulebook.engine.errors import InputError
from rulebook.engine.rules.amounts import read_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.engine.words import listed
from rulebook.web.errors import problem
from rulebook.web.preferences import link, rules_for, spelt_out
from trainer.drills.registry import drills_of, skills_of
from trainer.drills.tokens import NoQuestion, NotAToken, Outdated, Ticket, new_ticket, read_ticket
from trainer.lessons.course import Lesson, lessons
from trainer.models import Attempt, Sprint
from trainer.progress import learners, review

from .. import quizzes
from ..practice import REVIEWABLE, Practice

MISSES_TRIED = 200  # outdated ones are passed over, up to this many in a row

_P = ParamSpec("_P")
View = Callable[Concatenate[HttpRequest, _P], HttpResponse]


def deals(view: View[_P]) -> View[_P]:
    """For a view that deals questions: it is never cached, and says so plainly when there is none to deal."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except NoQuestion:
            message = "None of those games has a question of that kind. Choose more games, or other drills."
            return problem(request, 404, "Nothing to ask", message, ("/train/", "Choose again"))
        except Outdated:
            message = "The rules or the dealing have changed since this quiz was made, or its link is damaged."
            return problem(request, 410, "This quiz is out of date", message, ("/train/", "Make a new quiz"))

    return never_cache(guarded)


def with_drill(slug: str, drill: str, house: House) -> Variant:
    variant = variant_or_404(slug).under(house)
    if not skills_of(variant, drill):
        raise Http404(f"{variant.name} has no such drill. It has {listed(each.name for each in drills_of(variant))}.")
    return variant


def exercise(lesson: Lesson, number: int) -> tuple[Practice, Ticket]:
    """Lessons teach the standard rules, whatever the learner's own table plays."""
    slug, drill, skill, level = lesson.exercises[number - 1]
    return Practice("lesson", of=lesson.slug, n=number), new_ticket(variants()[slug], drill, level, Random(), skill)


@require_safe
@deals
def new_question(request: HttpRequest, slug: str, drill: str) -> HttpResponse:
    practice = Practice.read(request.GET)
    practice = Practice(level=practice.level, skill=practice.skill)
    ticket = new_ticket(
        with_drill(slug, drill, rules_for(request).house), drill, practice.level, Random(), practice.skill
    )
    return learners.remember(request, redirect(practice.url_of(ticket)))


@require_safe
@deals
def next_question(request: HttpRequest) -> HttpResponse:
    practice, house = Practice.read(request.GET), rules_for(request).house
    match practice.mode:
        case "lesson":
            practice, ticket = exercise(lessons()[practice.of], practice.n)
        case "quiz":
            if not 1 <= practice.n <= quizzes.LENGTH:
                return redirect(quiz_url(practice, house))
            ticket = quizzes.questions(practice, house)[practice.n - 1]
        case "misses":
            return _next_miss(request, practice)
        case "review":
            tally = learners.tally_of(learners.find(request))
            skill = review.next_skill(tally.schedule, REVIEWABLE, timezone.now(), Random()) or ""
            ticket = _review(practice.at(skill=skill), house, list(tally.variants))
        case "sprint":
            sprint = Sprint.objects.filter(pk=practice.n, learner=learners.find(request)).first()
            if not sprint or not sprint.seconds_left(timezone.now()):
                return redirect(sprint_url(practice))
            ticket = practice.at(level=sprint.level).deal(house, Random())
        case _:
            practice = practice.at(mode="mix")
            ticket = practice.deal(house, Random())
    return learners.remember(request, redirect(practice.url_of(ticket)))


def _review(practice: Practice, house: House, known_games: list[str]) -> Ticket:
    try:
        return practice.deal(house, Random(), prefer=known_games)
    except NoQuestion:  # the house rules have changed, and no game has that skill any more
        return practice.at(skill="").deal(house, Random(), prefer=known_games)


def quiz_url(practice: Practice, house: House, page: str = "") -> str:
    return link(f"/quiz/{practice.of or 0}/{page}", practice.at(mode="", of="", n=0).fields, spelt_out(house))


def sprint_url(practice: Practice) -> str:
    return link(f"/sprint/{practice.n}/", practice.at(mode="", n=0).fields)


def ticket_of(attempt: Attempt) -> Ticket | None:
    """The question again, unless the rules or the dealing have changed since."""
    try:
        variant = variants()[attempt.variant].under(read_house(attempt.rules, variants()))
        return read_ticket(variant, attempt.drill, attempt.token)
    except (KeyError, InputError, NotAToken, Outdated):
        return None


def _next_miss(request: HttpRequest, practice: Practice) -> HttpResponse:
    """Goes back through the learner's misses from the latest."""
    misses = Attempt.objects.filter(learner=learners.find(request), right=False).order_by("-id")
    for attempt in (misses.filter(id__lt=practice.n) if practice.n else misses)[:MISSES_TRIED]:
        if ticket := ticket_of(attempt):
            return redirect(practice.at(n=attempt.pk).url_of(ticket))
    return redirect("/progress/?done=misses")
