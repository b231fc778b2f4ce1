"""`@deals` bounds the work of a view that deals questions, and says so when none turns up."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from rulebook.web import heavy_work_gate
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.responses import from_htmx
from trainer.drills import work_limit
from trainer.drills.link_tokens import Outdated
from trainer.drills.pick_skill_and_seed import NoQuestion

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
