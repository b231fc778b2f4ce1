"""Has a mode choose the next question, and leads to it."""

from functools import wraps
from typing import ParamSpec

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.web.errors import problem
from trainer.drills.tokens import NoQuestion, Outdated

from ..mix import Mix
from ..one_drill import OneDrill
from ..registry import named_mode
from ..visit import Visit
from .question_screen import View, next_of

_P = ParamSpec("_P")


def deals(view: View[_P]) -> View[_P]:
    """For a view that deals questions: it is never cached, and says so plainly when there is none to deal."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except NoQuestion:
            message = "None of those games has a question of that kind. Choose more games, or other drills."
            return problem(request, 404, "Nothing to ask", message, (reverse("train"), "Choose again"))
        except Outdated:
            message = "The rules or the dealing have changed since this quiz was made, or its link is damaged."
            return problem(request, 410, "This quiz is out of date", message, (reverse("train"), "Make a new quiz"))

    return never_cache(guarded)


@require_safe
@deals
def new_question(request: HttpRequest, slug: str, drill: str) -> HttpResponse:
    return next_of(OneDrill.at(slug, drill, request.GET), Visit(request))


@require_safe
@deals
def next_question(request: HttpRequest) -> HttpResponse:
    mode = named_mode(request.GET) or Mix.read(request.GET)
    return next_of(mode, Visit(request))
