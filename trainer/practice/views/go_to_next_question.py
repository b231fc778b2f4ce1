"""Has a mode choose the next question, and leads to it."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, push_url, replace_url

from rulebook.library import visitors
from rulebook.web import heavy_work_gate
from rulebook.web.error_pages_and_size_limits import problem
from rulebook.web.responses import from_htmx, page
from trainer.drills import work_limit
from trainer.drills.deal_new_question import NoQuestion
from trainer.drills.question_links import Outdated

from ..current_learner import Visit
from ..mix_review_into_set import MixMode
from ..mode_base_class import Mode, NewQuestion
from ..mode_from_link import named_mode
from ..question_and_verdict_screen import Screen, asking, opening
from ..set_of_ten import OneDrillMode

_P = ParamSpec("_P")
View = Callable[Concatenate[HttpRequest, _P], HttpResponse]


def deals(view: View[_P]) -> View[_P]:
    """For every view that deals questions. Its work is limited, and it waits at the gate only once it proves slow."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        try:
            with ExitStack() as held, work_limit.limited(when_slow=lambda: held.enter_context(heavy_work_gate.turn())):
                return view(request, *args, **kwargs)
        except work_limit.TooMuchWork:
            message = "That game seldom gives such a question, or is slow to deal. Try again, or choose another."
            return problem(request, 404, "No question turned up", message, (reverse("train"), "Choose again"))
        except NoQuestion as error:
            why = str(error) or "None of those games has a question of that kind."
            message = f"{why} Choose more games, or other kinds of question."
            return problem(request, 404, "Nothing to ask", message, (reverse("train"), "Choose again"))
        except Outdated:
            message = "The rules or the dealing have changed since this quiz was made, or its link is damaged."
            return problem(request, 410, "This quiz is out of date", message, (reverse("new-quiz"), "Make a new quiz"))

    return never_cache(guarded)


def whole_page(view: View[_P]) -> View[_P]:
    """For a page that can follow a question, but cannot take its place within the page."""

    @wraps(view)
    def loaded(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        if from_htmx(request):
            return HttpResponseClientRedirect(request.get_full_path())
        return view(request, *args, **kwargs)

    return never_cache(loaded)


def shown(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return visitors.remember(request, page(request, "drills/question.html", context, "drill", status=status))


def next_of(mode: Mode, visit: Visit) -> HttpResponse:
    """Has a mode deal. htmx gets a new question at once, with its address, and so saves the trip of a redirect."""
    dealt, request = mode.deal(visit), visit.request
    if not isinstance(dealt, NewQuestion):
        return HttpResponseRedirect(dealt)
    if not from_htmx(request):
        return HttpResponseRedirect(dealt.mode.url_of(dealt.ref))
    screen = visit.without_database(lambda: dealt.mode.screen(dealt.ref, visit))
    # Back should leave a sprint, and not step through it.
    return (replace_url if screen.speed_mode else push_url)(shown(request, opening(screen)), screen.action)


@require_safe
@deals
def new_question(request: HttpRequest, slug: str, drill: str) -> HttpResponse:
    return next_of(OneDrillMode.at(slug, drill, request.GET), Visit(request))


@require_safe
@deals
def next_question(request: HttpRequest) -> HttpResponse:
    return next_of(named_mode(request.GET) or MixMode.read(request.GET), Visit(request))


def refused(request: HttpRequest, screen: Screen, status: int, message: str) -> HttpResponse:
    """The answer stays in the form, ready to be sent again."""
    if from_htmx(request):
        return problem(request, status, "", message)
    return shown(request, asking(screen, dict(request.POST.lists()), message), status)
