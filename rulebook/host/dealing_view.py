"""The dealing view: one phone on the table says whose deal it is, and how to deal the game."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed
from rulebook.library import saved_games, table_and_cookie
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.cookies_and_clock import DEALING_COOKIE, keep, today
from rulebook.library.game_by_slug import games_named, variant_or_404
from rulebook.library.lineup_and_next_deal import MAX_PLAYERS, Lineup
from rulebook.library.models import Night
from rulebook.library.models.night_and_undo import ONE_NIGHT
from rulebook.search.run_search import LONGEST_SEARCH, SearchForm, search
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import spelt_out
from rulebook.web.url_parameter_fields import GameSlug, cleaned

from .dealers_card import card_context
from .host_or_guest import changing, is_host, night_at, night_context, onward
from .lineup_rows_and_totals import Evening
from .stale_taps import is_behind, place_in_link
from .typed_names import PeopleField
from .who_sits_out import seating, seats_short, who_sits_out

_MOST_FOUND = 8


class StepForm(forms.Form):
    """One tap on the dealing view."""

    do = forms.CharField(required=False)
    game = GameSlug(required=False)
    leave = forms.CharField(required=False)
    joining = PeopleField(fewest=3)
    after = forms.CharField(required=False)


@require_safe
@never_cache
def carry_on(request: HttpRequest) -> HttpResponse:
    """Back to the night that this browser is dealing, or else to its table's."""
    table, address = table_and_cookie.table_of(request), request.COOKIES.get(DEALING_COOKIE, "")
    if not address.replace("-", "").replace("_", "").isalnum():
        address = night.key if (night := table.tonight()) else ""
    return redirect("lineup-deal", address) if address else redirect("planner")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def deal(request: HttpRequest, address: str) -> HttpResponse:
    if request.method == "POST":
        return _step(request, address)
    night = night_at(request, address)
    if night.lineup.over or not is_host(request, night):
        return onward("lineup", night)
    return _show(request, night) if night.key == address else onward("lineup-deal", night)


def _step(request: HttpRequest, address: str) -> HttpResponse:
    with changing(request, address) as night:
        before, note, fault = Evening(night), "", ""
        if is_behind(request, night):
            note = "behind"
        elif request.POST.get("do") == "back":
            night.undo()
            note = "undone" if _deal_of(before.dealing) == _deal_of(Evening(night).dealing) else ""
        elif not night.lineup.over:
            try:
                lineup = _stepped(before, cleaned(StepForm(request.POST)))
            except InputError as error:
                fault = str(error)
            else:
                night.take_step(lineup, today(request))
    if fault:
        return _show(request, night, fault)
    if not night.lineup.over:
        return onward("lineup-deal", night, note)
    response = onward("lineup", night)
    keep(response, DEALING_COOKIE, "")
    return response


def _deal_of(lineup: Lineup) -> tuple[object, ...]:
    return lineup.hand, lineup.names[lineup.dealer], lineup.in_play, lineup.choosing, lineup.over


def _stepped(evening: Evening, step: dict[str, Any]) -> Lineup:
    lineup = evening.dealing
    match step["do"]:
        case "next":
            return evening.after_hand
        case "last":
            return evening.after_hand.having(over=True)
        case "end":
            return lineup.having(over=True)
        case "restart":
            return lineup.restarted()
        case "choice" | "line-up":
            by_choice = step["do"] == "choice"
            return lineup if by_choice == lineup.choosing else lineup.having(by_choice=by_choice, chosen="")
        case "join":
            return lineup.joined_by(step["joining"], step["after"])
    if step["leave"]:
        return lineup.seated([name for name in lineup.names if name != step["leave"]])
    return lineup.playing(step["game"]) if step["game"] else evening.lineup


def _show(request: HttpRequest, night: Night, fault: str = "") -> HttpResponse:
    context = night_context(request, night)
    evening, lineup = context["evening"], context["evening"].dealing
    context |= {
        "lineup": lineup,
        "dealer": lineup.names[lineup.dealer],
        "place": place_in_link(request, night),
        "fault": fault,
        "typed": request.POST.get("joining", ""),
        "room": lineup.players < MAX_PLAYERS,
        "absent": [name for name in night.table.regulars if name not in lineup.names],
    }
    context |= _dealing(evening) if lineup.in_play else _choosing(request, night, evening)
    fragments = () if lineup.in_play else ("found",)
    response = page(request, "host/dealing_view.html", context, *fragments, status=400 if fault else 200)
    keep(response, DEALING_COOKIE, night.key, ONE_NIGHT.seconds)
    return response


def _dealing(evening: Evening) -> dict[str, Any]:
    lineup, game = evening.dealing, variant_or_404(evening.dealing.in_play).under(evening.house)
    seats = seating(lineup.names, lineup.dealer + 1, game.players)
    hands = max(evening.hands.get(game.slug, 0), lineup.hand_of_game)
    later = [each for each in evening.games if each.slug in lineup.slugs[lineup.at + 1 :]]
    names = {"name": seats.playing} if lineup.named else {}
    return {
        "variant": game,
        "card": card_context(game, evening.night.table),
        "hands": hands,
        "out": listed(seats.out),
        "out_count": len(seats.out),
        "judge": link(reverse("judge"), {"variant": game.slug}, names, spelt_out(evening.house)),
        "last_of_game": not lineup.choosing and lineup.hand_of_game == hands,
        "next_game": next(iter(later), None),
        "offered": _offered(lineup, evening.games),
    }


def _choosing(request: HttpRequest, night: Night, evening: Evening) -> dict[str, Any]:
    """The line-up's games, the table's favourites and its own, or else those that a search finds."""
    query, built = cleaned(SearchForm(request.GET))["q"], saved_games.made_by(request) or []
    in_folder = [game for game in catalogue().variants.values() if game.own]
    groups = {"From the line-up": evening.games, "Favourites": games_named(night.table.favourites)}
    groups, listed_so_far = groups | {"Our own games": [*built, *in_folder]}, set[str]()
    if query:
        games = {**catalogue().variants, **{game.slug: game for game in built}}
        groups = {"": [games[found.slug] for found in search(query, built).documents if found.slug][:_MOST_FOUND]}
    offers = {}
    for title, group in groups.items():
        offers[title] = _offered(evening.lineup, [game for game in group if game.slug not in listed_so_far])
        listed_so_far.update(game.slug for game in group)
    return {"query": query, "longest_query": LONGEST_SEARCH, "offers": offers, "found": len(listed_so_far)}


def _offered(lineup: Lineup, games: list[Variant]) -> list[tuple[Variant, str]]:
    return [(game, who_sits_out(seats_short(game, lineup.players))) for game in games]
