"""A night's own address: the page that guests get, its dealer's cards, and at the end its summary and thumbs."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.library import visitors
from rulebook.library.cookies_and_clock import DEALING_COOKIE, GUEST_COOKIE, keep
from rulebook.library.game_by_slug import games_named
from rulebook.library.models import Night
from rulebook.library.models.night_and_undo import ONE_NIGHT
from rulebook.web.responses import from_htmx, page

from .dealers_card import card_context
from .host_or_guest import changing, is_host, night_at, night_context, onward
from .lineup_editor import editor


@require_safe
@never_cache
def lineup_page(request: HttpRequest, address: str) -> HttpResponse:
    night = night_at(request, address)
    if night.key != address:
        return onward("lineup", night)
    if night.lineup.over:
        return _summary(request, night)
    if is_host(request, night):
        return editor(request, night)
    response = page(request, "host/guests.html", night_context(request, night))
    keep(response, GUEST_COOKIE, night.key, ONE_NIGHT.seconds)
    return response


@require_safe
@never_cache
def guests_page(request: HttpRequest, address: str) -> HttpResponse:
    """Lets the host see what the guests do."""
    return page(request, "host/guests.html", night_context(request, night_at(request, address)))


@require_safe
@never_cache
def present_step(request: HttpRequest, address: str) -> HttpResponse:
    """An open page asks this, to learn whether it has fallen behind."""
    return HttpResponse(str(night_at(request, address).step), "text/plain")


@require_safe
@never_cache
def cards(request: HttpRequest, address: str) -> HttpResponse:
    context = night_context(request, night_at(request, address))
    evening = context["evening"]
    context["cards"] = [card_context(game, evening.night.table) for game in evening.games]
    return page(request, "host/dealers_cards.html", context)


def _summary(request: HttpRequest, night: Night) -> HttpResponse:
    lineup, context = night.lineup, night_context(request, night)
    games = sorted(games_named(lineup.every_slug), key=lambda game: game.slug not in lineup.played)
    context |= {
        "games": [(game, lineup.played.get(game.slug), night.thumbs.get(game.slug)) for game in games],
        "hands": lineup.hand - 1,
    }
    return page(request, "host/night_summary.html", context, "thumbs")


@require_POST
def thumb(request: HttpRequest, address: str) -> HttpResponse:
    with changing(request, address) as night:
        for button, value in (("up", 1), ("down", -1)):
            if (slug := request.POST.get(button)) in night.lineup.every_slug:
                night.thumbs[slug] = value
        night.save()
    return _summary(request, night) if from_htmx(request) else onward("lineup", night, anchor="thumbs")


@require_POST
def delete(request: HttpRequest, address: str) -> HttpResponse:
    with suppress(Http404), changing(request, address) as night:  # a second tap finds it gone
        night.delete()
        visitors.erased.send(Night)
    response = redirect(f"{reverse('table')}#nights")
    if request.COOKIES.get(DEALING_COOKIE) == address:
        keep(response, DEALING_COOKIE, "")
    return response
