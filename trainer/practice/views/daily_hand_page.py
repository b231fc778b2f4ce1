"""A day's hand, at an address that gives nothing away."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.library.cookies import keep

from ..current_learner import Visit
from ..daily_hand import DailyMode
from .go_to_next_question import deals, shown
from .show_and_answer_question import as_it_stands

FIRST_SEEN_COOKIE = "daily"
OTHER_DAYS_KEPT = 14  # the latest, so that today is always among them

_TWO_DAYS = 2 * 24 * 60 * 60


@require_safe
@deals
def daily(request: HttpRequest) -> HttpResponse:
    """Its time is shown to other people, so it runs from the first look, whatever is opened in between."""
    visit = Visit(request)
    mode = DailyMode.read(request.GET) if "day" in request.GET else DailyMode(day=visit.today)
    attempt = visit.without_database(lambda: mode.attempt(visit))
    ref = replace(mode.ref, early_token=attempt.token) if attempt and attempt.token != mode.ref.token else mode.ref
    context = as_it_stands(mode, ref, visit) | {"today": visit.today}
    if attempt:
        return shown(request, context)
    looks = sorted(filter(None, request.COOKIES.get(FIRST_SEEN_COOKIE, "").split("|")))
    for day, _, stamp in (look.partition("/") for look in looks):
        if day == str(mode.day):
            return shown(request, context | {"shown": stamp})
    response = shown(request, context)
    keep(
        response, FIRST_SEEN_COOKIE, "|".join([*looks[-OTHER_DAYS_KEPT:], f"{mode.day}/{context['shown']}"]), _TWO_DAYS
    )
    return response
