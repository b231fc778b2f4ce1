"""The dealing view: one phone on the table says whose deal it is, and how to deal the game."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed
from rulebook.library import saved_games
from rulebook.library.games import variant_or_404
from rulebook.library.registry import catalogue
from rulebook.search.query import LONGEST_SEARCH, SearchForm, search
from rulebook.web.forms import cleaned
from rulebook.web.house_rules import spelt_out
from rulebook.web.links import link
from rulebook.web.responses import page

from . import lineup_cookies
from .bookmark import Bookmark, read_bookmark
from .dealers_card import card_context
from .evening import Evening
from .lineup import Lineup, read_lineup
from .lineup_rules import follow_lineup
from .seating import seating, seats_short, who_sits_out

_MOST_FOUND = 8


def place_url(lineup: Lineup, place: Bookmark | None) -> str:
    return link(reverse("lineup-deal", args=[lineup.token]), place.fields) if place else ""


@require_safe
def carry_on(request: HttpRequest) -> HttpResponse:
    """Back to wherever this browser had got to."""
    if not (lineup := lineup_cookies.last_lineup(request)):
        return redirect("planner")
    return redirect(place_url(lineup, lineup_cookies.last_place(request, lineup)) or lineup.url)


def _within(evening: Evening, place: Bookmark) -> Bookmark:
    """The line-up may have changed since the place was kept."""
    if place.choice:
        return place
    if not evening.games:
        return place.by_choice()
    if place.game not in evening.hands:
        return place.playing(evening.games[0].slug)
    return replace(place, n=min(place.n, evening.hands[place.game]))


@require_safe
def deal(request: HttpRequest, token: str) -> HttpResponse:
    lineup = read_lineup(token)
    evening = Evening(lineup)
    place = _within(evening, read_bookmark(request.GET))
    context = {
        **follow_lineup(request, lineup, place_url(lineup, place)),
        "lineup": lineup,
        "evening": evening,
        "place": place,
        "dealer": seating(lineup.everyone, place.turn, lineup.players).dealer,
        "back": place_url(lineup, place.back(evening.hands)),
        "in_order": place_url(lineup, place.in_order()),
        "by_choice": place_url(lineup, place.by_choice()),
    }
    context |= _dealing(evening, place) if place.game else _choosing(request, evening, place)
    response = page(request, "host/deal.html", context, *(() if place.game else ("found",)))
    lineup_cookies.remember_place(request, response, lineup, place)
    return response


def _dealing(evening: Evening, place: Bookmark) -> dict[str, Any]:
    lineup, game = evening.lineup, variant_or_404(place.game).under(evening.house)
    seats, following = seating(lineup.everyone, place.turn, game.players), place.next(evening.hands)
    names = {"name": seats.playing} if lineup.names else {}
    changing = following and following.game != place.game
    return {
        "variant": game,
        "card": card_context(game),
        "hands": evening.hands.get(game.slug),
        "out": listed(seats.out),
        "out_count": len(seats.out),
        "judge": link(reverse("judge"), {"variant": game.slug}, names, spelt_out(evening.house)),
        "next": place_url(lineup, following),
        "next_is_new": changing and not place.choice,
        "next_game": next((each for each in evening.games if following and each.slug == following.game), None),
        "offered": _offered(lineup, place, evening.games),
    }


def _choosing(request: HttpRequest, evening: Evening, place: Bookmark) -> dict[str, Any]:
    query = cleaned(SearchForm(request.GET))["q"]
    games = _found(request, query) if query else evening.games
    return {"query": query, "longest_query": LONGEST_SEARCH, "offered": _offered(evening.lineup, place, games)}


def _found(request: HttpRequest, query: str) -> list[Variant]:
    served, yours = catalogue(), saved_games.made_by(request) or ()
    results = search(query, yours)
    games = {**served.variants, **{game.slug: game for game in yours}}
    return [games[document.slug] for document in results.documents if document.slug][:_MOST_FOUND]


def _offered(lineup: Lineup, place: Bookmark, games: list[Variant]) -> list[tuple[Variant, str, str]]:
    return [
        (game, place_url(lineup, place.playing(game.slug)), who_sits_out(seats_short(game, lineup.players)))
        for game in games
    ]
