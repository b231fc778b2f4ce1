"""A night's own address: the line-up for its host to edit, a page for its guests, and at the end its summary."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, replace_url

from rulebook.engine.rules.variant import Variant
from rulebook.library import visitors
from rulebook.library.cookies import DEALING_COOKIE, keep, today
from rulebook.library.game_by_slug import games_named, variant_or_404
from rulebook.library.house_rules_storage import stored
from rulebook.library.lineup_links import token_of
from rulebook.library.listed_games import catalogue
from rulebook.library.models import Night
from rulebook.library.night_state import MAX_GAMES, MAX_PLAYERS, MAX_TITLE, Lineup
from rulebook.library.saved_games import with_yours
from rulebook.web.links_and_qr_codes import qr_code, shareable
from rulebook.web.responses import from_htmx, page
from rulebook.web.rules_from_link_or_table import follow, own_house
from rulebook.web.url_parameter_fields import cleaned

from .choosing_games import Planner, taste_of
from .dealers_card import card_context
from .night_access import action, changing, is_behind, is_host, night_at, onward
from .planned_games_and_totals import Evening, PlannedGame
from .planner_night_table_forms import EditForm
from .time_estimates import SECONDS, duration
from .who_deals import seats_short

_LENGTHS = range(30, 6 * 60 + 1, 30)


def night_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    """Has the page follow the night's rules."""
    evening, host = Evening(night), is_host(request, night)
    lineup, own = evening.lineup, own_house(request, evening.lineup.every_slug)
    under_own = "" if night.pk else reverse("lineup", args=[token_of(lineup, stored(own))])
    follow(request, evening.house, lineup.every_slug, request.get_full_path(), under_own)
    return {
        "night": night,
        "lineup": lineup,
        "evening": evening,
        "host": host,
        "guest_of": night.key if night.pk and night.table.rulings else "",
        "steps": action(request, "lineup-deal", night),
        "own_rules": bool(night.pk) and host and own != evening.house,
        "note": request.GET.get("note"),
    }


@require_safe
@never_cache
def lineup_page(request: HttpRequest, address: str) -> HttpResponse:
    night = night_at(request, address)
    if night.key != address:
        return onward(request, "lineup", night)
    if night.lineup.over:
        return _summary(request, night)
    if not is_host(request, night):
        return page(request, "host/guests.html", night_context(request, night))
    return _editor(request, night)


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
    context["cards"] = [card_context(game, evening.night.table.rulings_for(game.slug)) for game in evening.games]
    return page(request, "host/cards.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, address: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("lineup", address)
    removed = None
    with changing(request, address) as night:
        if not (behind := is_behind(request, night) or night.lineup.over):
            removed = _edit(request, night)
    if not from_htmx(request):
        return onward(request, "lineup", night, "behind" if behind else "", "" if behind else "games")
    here = reverse("lineup", args=[night.key])
    if night.lineup.over:
        return HttpResponseClientRedirect(here)
    return replace_url(_editor(request, night, removed, "behind" if behind else ""), here)


def _edit(request: HttpRequest, night: Night) -> tuple[int, PlannedGame] | None:
    """Gives the place and the row of any game that it removes."""
    before = Evening(night)
    form = EditForm(request.POST, before.lineup, before.house.money)
    edit = cleaned(form)
    lineup = form.lineup.without(edit["remove"]).moving(edit["up"], -1).moving(edit["down"], 1)
    if edit["restore"]:
        lineup = lineup.adding(edit["restore"], edit["at"])
    if edit["add"]:
        lineup = lineup.adding(variant_or_404(edit["add"]).slug)
    if edit["swap"] in lineup.slugs:
        taste = taste_of(night.table.favourites, night.table.latest_nights(), today(request))
        if new := Planner(lineup, before.house, taste, Random()).substitute(edit["swap"]):
            lineup = lineup.replacing(edit["swap"], new.slug)
    night.take_step(lineup, today(request), follow_table=bool(edit["rules"]))
    if edit["remove"] not in before.lineup.slugs:
        return None
    place = before.lineup.slugs.index(edit["remove"])
    return place, replace(before.rows[place], removed=True)


def _addable(request: HttpRequest, night: Night, lineup: Lineup) -> dict[str, list[Variant]]:
    """By family. Those that seat fewer than the table follow, under their number of seats."""
    groups: dict[tuple[int, str], list[Variant]] = {}
    favourites = {"Favourites": games_named(night.table.favourites)}
    for name, family in (favourites | with_yours(catalogue().families, request)).items():
        for game in family:
            if game.slug not in lineup.slugs:
                short = seats_short(game, lineup.players)
                groups.setdefault((short, f"{name} (seats {game.players})" if short else name), []).append(game)
    return {name: groups[short, name] for short, name in sorted(groups, key=lambda group: group[0])}


def _editor(
    request: HttpRequest, night: Night, removed: tuple[int, PlannedGame] | None = None, note: str = ""
) -> HttpResponse:
    context = night_context(request, night)
    evening, lineup = context["evening"], context["lineup"]
    address, reachable = shareable(request, reverse("lineup", args=[night.key]))
    rows = list(evening.rows)
    if removed:
        rows.insert(*removed)
    context |= {
        "note": note or context["note"],
        "rows": rows,
        "change": action(request, "lineup-change", night),
        "share": address,
        "reachable": reachable,
        "qr": reachable and qr_code(address),
        "text": evening.as_text(address),
        "families": _addable(request, night, lineup),
        "full": len(lineup.slugs) >= MAX_GAMES,
        "max_title": MAX_TITLE,
        "table_sizes": range(2, MAX_PLAYERS + 1),
        "lengths": {minutes: duration(minutes) for minutes in sorted({*_LENGTHS, lineup.minutes} - {0})},
        "seconds": SECONDS,
    }
    return page(request, "host/lineup.html", context, "lineup")


def _summary(request: HttpRequest, night: Night) -> HttpResponse:
    lineup, context = night.lineup, night_context(request, night)
    games = sorted(games_named(lineup.every_slug), key=lambda game: game.slug not in lineup.played)
    context |= {
        "games": [(game, lineup.played.get(game.slug), night.thumbs.get(game.slug)) for game in games],
        "hands": lineup.hand - 1,
    }
    return page(request, "host/summary.html", context, "thumbs")


@require_POST
def thumb(request: HttpRequest, address: str) -> HttpResponse:
    with changing(request, address) as night:
        for button, value in (("up", 1), ("down", -1)):
            if (slug := request.POST.get(button)) in night.lineup.every_slug:
                night.thumbs[slug] = value
        night.save()
    return _summary(request, night) if from_htmx(request) else onward(request, "lineup", night, anchor="thumbs")


@require_POST
def delete(request: HttpRequest, address: str) -> HttpResponse:
    with suppress(Http404), changing(request, address) as night:  # a second tap finds it gone
        night.delete()
        visitors.erased.send(Night)
    response = redirect(f"{reverse('table')}#nights")
    if request.COOKIES.get(DEALING_COOKIE) == address:
        keep(response, DEALING_COOKIE, "")
    return response
