"""Puts a question on the screen: a new one, or one as this learner left it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect, push_url, replace_url

from rulebook.library import visitors
from rulebook.web.responses import from_htmx, page
from trainer.drills.question import Answer
from trainer.drills.tokens import QuestionRef
from trainer.progress import scoring

from ..frame import Frame
from ..mode import Dealt, Mode
from ..visit import Visit
from .first_look import LOOKED, opening
from .panel import Panel

_P = ParamSpec("_P")
View = Callable[Concatenate[HttpRequest, _P], HttpResponse]


def shown(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    template = "practice/first_look.html" if "after_look" in context else "drills/question.html"
    return page(request, template, context, "drill", status=status)


def so_far(mode: Mode, ref: QuestionRef, visit: Visit) -> tuple[Frame, Answer | None]:
    """The question, with the answer that this learner has already given. It can be asked without the database."""
    return visit.without_database(
        lambda: (mode.frame(ref, visit), scoring.first_answer(visit.learner, ref) if visit.learner else None)
    )


def as_it_stands(mode: Mode, ref: QuestionRef, visit: Visit) -> dict[str, Any]:
    frame, answer = so_far(mode, ref, visit)
    return Panel(frame).verdict(answer, repeated=True) if answer else opening(frame, LOOKED in visit.request.GET)


def next_of(mode: Mode, visit: Visit) -> HttpResponse:
    """Has a mode deal. htmx gets a new question at once, with its address, and so saves the trip of a redirect."""
    dealt, request = mode.deal(visit), visit.request
    if not isinstance(dealt, Dealt):
        return HttpResponseRedirect(dealt)
    if not from_htmx(request):
        return HttpResponseRedirect(dealt.url)
    frame = visit.without_database(lambda: dealt.mode.frame(dealt.ref, visit))
    # Back should leave a sprint, and not step through it.
    response = visitors.remember(request, shown(request, opening(frame)))
    return (replace_url if frame.speed_mode else push_url)(response, frame.action)


def whole_page(view: View[_P]) -> View[_P]:
    """For a page that can follow a question, but cannot take its place within the page."""

    @wraps(view)
    def loaded(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        if from_htmx(request):
            return HttpResponseClientRedirect(request.get_full_path())
        return view(request, *args, **kwargs)

    return loaded
