"""A day's hand, at an address that gives nothing away."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.library import visitors
from rulebook.library.cookies import keep

from ..daily import Daily
from ..visit import Visit
from .dealing import deals
from .question_screen import as_it_stands, shown

FIRST_SEEN_COOKIE = "daily"

_TWO_DAYS = 2 * 24 * 60 * 60


@require_safe
@deals
def daily(request: HttpRequest) -> HttpResponse:
    """Its time is shown to other people, so it runs from the first look, and a reload does not start it again."""
    visit = Visit(request)
    mode = Daily.read(request.GET) if "day" in request.GET else Daily(day=visit.today)
    context = as_it_stands(mode, mode.ref, visit) | {"today": visit.today}
    day, _, stamp = request.COOKIES.get(FIRST_SEEN_COOKIE, "").partition("/")
    if day == str(mode.day):
        return visitors.remember(request, shown(request, context | {"shown": stamp}))
    response = shown(request, context)
    if "shown" in context:
        keep(response, FIRST_SEEN_COOKIE, f"{mode.day}/{context['shown']}", _TWO_DAYS)
    return visitors.remember(request, response)
