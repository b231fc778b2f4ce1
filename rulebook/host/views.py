"""Planning an evening, and the line-up that comes of it."""

from dataclasses import replace
from random import Random
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import push_url

from rulebook.engine.rules.variant import Variant
from rulebook.library.games import variant_or_404, variants
from rulebook.library.registry import catalogue
from rulebook.library.rescale_fees import restaked
from rulebook.library.saved import ADDRESS
from rulebook.library.saved_games import with_yours
from rulebook.web.forms import cleaned
from rulebook.web.house_rules import keep_house, own_house, rounded_in_url, rounding, rules_for, stored, with_amounts
from rulebook.web.links import link
from rulebook.web.responses import from_htmx, page, shareable
from rulebook.web.stakes_form import StakesForm

from . import lineup_cookies
from .bookmark import Bookmark
from .dealers_card import card_context
from .dealing_view import place_url
from .evening import Evening, PlannedGame
from .forms import EditForm, PlanForm
from .lineup import MAX_GAMES, MAX_PLAYERS, MAX_TITLE, Lineup, read_lineup
from .lineup_rules import differences, follow_lineup
from .planning import EXPERIENCE, MOODS, plan, substitute
from .timing import SECONDS, duration

_MOST_IN_A_QR_CODE = 2000
_TABLE_SIZES = range(2, MAX_PLAYERS + 1)
_HOURS = {60: "1", 90: "1½", 120: "2", 180: "3", 240: "4", 300: "5"}
_LENGTHS = range(30, 6 * 60 + 1, 30)


@require_http_methods(["GET", "HEAD", "POST"])
def planner(request: HttpRequest) -> HttpResponse:
    """A link can ask for a plan too, but only the form sets the stakes, which become the visitor's own."""
    rules, posted = rules_for(request), request.method == "POST"
    form = PlanForm(request.POST if posted else request.GET if "players" in request.GET else None)
    stakes = StakesForm(request.POST if posted else None, rules.house)
    if form.is_valid() and not stakes.errors:
        wanted = form.cleaned_data
        games = plan(wanted["players"], wanted["experience"], wanted["mood"], Random(), wanted["minutes"], stakes.house)
        lineup = Lineup(**wanted, slugs=tuple(game.slug for game in games), rules=stored(stakes.house))
        response, own = redirect(lineup.url), own_house(request)
        if stakes.house != rules.house:
            response = redirect(link(lineup.url, rounding(request, stakes.house.money)))
            keep_house(request, response, own := restaked(own, stakes.house))
        if not differences(lineup, own):
            lineup_cookies.remember_host(request, response, lineup)
        lineup_cookies.forget_place(request, response)
        return response
    last = lineup_cookies.last_lineup(request)
    context = {
        "form": form,
        "stakes": stakes,
        "table_sizes": _TABLE_SIZES,
        "hours": _HOURS,
        "experience": EXPERIENCE,
        "moods": MOODS,
        "last": last,
        "place": last and lineup_cookies.last_place(request, last),
    }
    return page(request, "host/planner.html", context, status=400 if form.errors or stakes.errors else 200)


def _edited(request: HttpRequest, before: Lineup, form: EditForm) -> Lineup:
    edit = cleaned(form)
    lineup = before.having(**form.settings).without(edit["remove"]).moving(edit["up"], -1).moving(edit["down"], 1)
    if edit["rules"]:
        lineup = lineup.having(rules=stored(own_house(request, lineup.slugs)))
    if edit["restore"]:
        lineup = lineup.restoring(edit["restore"], edit["at"])
    if edit["add"]:
        lineup = lineup.adding(variant_or_404(edit["add"]).slug)
        if ADDRESS.fullmatch(edit["add"]):  # its amounts were not in view when the line-up took the visitor's rules
            lineup = lineup.having(rules=stored(with_amounts(lineup.house, own_house(request), [edit["add"]])))
    if edit["swap"] in lineup.slugs:
        game = variants().get(edit["swap"])
        if other := substitute(
            lineup.games, game, lineup.players, lineup.experience, lineup.mood, Random(), lineup.house
        ):
            lineup = lineup.replacing(edit["swap"], other.slug)
    return lineup


@require_safe
def change(request: HttpRequest, token: str) -> HttpResponse:
    """A line-up is only its link, so a change leads to another."""
    before = read_lineup(token)
    form = EditForm(request.GET, before)
    lineup, removed = _edited(request, before, form), form.cleaned_data["remove"]
    host = lineup_cookies.is_host(request, before) or bool(form.cleaned_data["rules"])
    if from_htmx(request):
        evening = Evening(lineup)
        rows = list(evening.rows)
        if removed in before.slugs:
            place = before.slugs.index(removed)
            rows.insert(place, replace(Evening(before).rows[place], removed=True))
        response = push_url(_show(request, evening, rows, host), lineup.url)
    else:
        response = redirect(lineup.url)
    if host:
        lineup_cookies.remember_host(request, response, lineup)
    return response


@require_safe
def lineup_page(request: HttpRequest, token: str) -> HttpResponse:
    evening = Evening(read_lineup(token))
    return _show(request, evening, evening.rows)


def _addable(request: HttpRequest, lineup: Lineup) -> dict[str, list[Variant]]:
    """By family. Those that seat fewer than the table follow, under their number of seats."""
    groups: dict[tuple[int, str], list[Variant]] = {}
    for name, family in with_yours(catalogue().families, request).items():
        for game in family:
            if game.slug not in lineup.slugs:
                short = max(lineup.players - game.players, 0)
                groups.setdefault((short, f"{name} (seats {game.players})" if short else name), []).append(game)
    return {name: groups[short, name] for short, name in sorted(groups, key=lambda group: group[0])}


def _show(request: HttpRequest, evening: Evening, rows: list[PlannedGame], host: bool = False) -> HttpResponse:
    lineup = evening.lineup
    address, reachable = shareable(request, lineup.url)
    scannable = reachable and len(address) <= _MOST_IN_A_QR_CODE
    place = lineup_cookies.last_place(request, lineup)
    context: dict[str, Any] = {
        **follow_lineup(request, lineup, lineup.url, host),
        "lineup": lineup,
        "token": lineup.token,
        "evening": evening,
        "rows": rows,
        "carry_on": place_url(lineup, place),
        "by_choice": place_url(lineup, (place or Bookmark()).by_choice()),
        "rounded": rounded_in_url(request),
        "share": address,
        "reachable": reachable,
        "qr": scannable and mark_safe(segno.make_qr(address, error="L").svg_inline(omitsize=True, light="#fff")),
        "text": evening.as_text(address),
        "families": _addable(request, lineup),
        "full": len(lineup.slugs) >= MAX_GAMES,
        "max_title": MAX_TITLE,
        "table_sizes": _TABLE_SIZES,
        "lengths": {minutes: duration(minutes) for minutes in sorted({*_LENGTHS, lineup.minutes} - {0})},
        "seconds": SECONDS,
    }
    response = page(request, "host/lineup.html", context, "lineup")
    lineup_cookies.remember(request, response, lineup)
    return response


@require_safe
def cards(request: HttpRequest, token: str) -> HttpResponse:
    lineup = read_lineup(token)
    games = [game.under(lineup.house) for game in lineup.games]
    context = {"lineup": lineup, "cards": [card_context(game) for game in games]}
    return page(request, "host/cards.html", context | follow_lineup(request, lineup, request.path))
