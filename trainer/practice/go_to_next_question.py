"""Has a mode choose the next question, and leads to it."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_safe
from django_htmx.http import push_url, replace_url

from rulebook.web.responses import from_htmx

from ..progress.current_learner import Visit
from .mix_review_into_set import MixMode
from .mode_base_class import Mode, NewQuestion
from .mode_from_link import named_mode
from .question_and_verdict_screen import opening, shown
from .set_of_ten import OneDrillMode
from .view_decorators import deals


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
