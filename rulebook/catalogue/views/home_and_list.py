"""The home page, and the list of games with its search and filters."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from rulebook.engine import parse_cards
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view import Seen
from rulebook.engine.words import number
from rulebook.library import saved_games
from rulebook.library.games_from_files import catalogue
from rulebook.library.markdown_pages import book
from rulebook.search.index_and_ranking import Results
from rulebook.search.run_search import LONGEST_SEARCH, search
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import Rules, rules_for
from rulebook.web.url_parameter_fields import cleaned

from ..filters import COMMONEST, FILTERS, CatalogueForm, Chosen, options, passing, sitting_out, without
from ..list_entries import entries, found_entries

LEADING_GAMES = 6
MOST_GAMES_FOUND = 20
MOST_OTHERS_FOUND = 6

_HIDDEN = Seen(None, False)
_HAND = [_HIDDEN, _HIDDEN, *(Seen(card, True) for card in parse_cards("As Kh 7d 7c")), _HIDDEN]


def _best_known() -> list[Variant]:
    served = catalogue().variants
    return [served[slug] for slug in book().best_known if slug in served][:LEADING_GAMES]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    best_known = entries(_best_known(), rules_for(request), nested=False)
    context = {"count": len(catalogue().variants), "best_known": best_known, "hand": _HAND}
    return page(request, "catalogue/home.html", context)


@dataclass(frozen=True, slots=True)
class _Found:
    query: str
    chosen: Chosen
    results: Results
    games: list[Variant]  # those that the search leaves
    matching: list[Variant]  # those of them that pass the filters
    yours: list[Variant] | None  # None if the database did not answer


def _found(request: HttpRequest) -> _Found:
    made, form = saved_games.made_by(request), CatalogueForm(request.GET)
    query, yours = cleaned(form)["q"], list[Variant](made or ())
    results, games = Results(), [*yours, *catalogue().variants.values()]
    if query:
        results, by_slug = search(query, yours), {game.slug: game for game in games}
        games = [by_slug[document.slug] for document in results.documents if document.slug]
    return _Found(query, form.chosen, results, games, passing(games, form.chosen), None if made is None else yours)


def _results(found: _Found, rules: Rules) -> dict[str, Any]:
    """The best of the games that pass the filters and of everything else, still in one order."""
    games = {game.slug: game for game in found.matching[:MOST_GAMES_FOUND]}
    others = [document for document in found.results.documents if not document.slug][:MOST_OTHERS_FOUND]
    shown = [document for document in found.results.documents if document.slug in games or document in others]
    return {
        "entries": list(found_entries(games, found.results, shown, rules)),
        "shown": len(shown),
        "left_out": len(found.matching) - len(games),
    }


def _families(found: _Found, rules: Rules) -> dict[str, Any]:
    """With no filter, the best-known games lead and the families hold the rest."""
    leading = {} if found.chosen else {game.slug: game for game in _best_known()}
    families = [
        {
            "name": name,
            "anchor": slugify(name) or f"family-{place}",
            "about": book().families.get(name, ""),
            "count": len(games),
            "entries": entries(games, rules),
        }
        for place, (name, family) in enumerate(catalogue().families.items())
        if (games := [game for game in passing(family, found.chosen) if game.slug not in leading])
    ]
    return {
        "best_known": entries(list(leading.values()), rules, nested=False),
        "families": families,
        "yours": entries(passing(found.yours or (), found.chosen), rules, nested=False),
    }


def _short_of_seats(found: _Found, rules: Rules) -> dict[str, Any]:
    """The games that the table can still play if someone sits out, in the order of the list or of the search."""
    groups, count = [], 0
    for short, games in sitting_out(found.games, found.chosen).items():
        shown = games[:MOST_GAMES_FOUND] if found.query else games
        listed = entries(shown, rules, nested=not found.query)
        groups.append({"short": short, "seats": number(shown[0].players), "count": len(shown), "entries": listed})
        count += len(shown)
    return {"sitting_out": groups, "count_sitting_out": count}


def _toggles(chosen: Chosen, searched: Mapping[str, str]) -> list[tuple[str, str, str, bool]]:
    """The commonest options and any others that are on, each with the link that switches it."""
    others = {(name, value): f"{FILTERS[name].title}: {value}" for name, value in chosen.items()}
    toggles = []
    for name, value in COMMONEST | others:
        on = chosen.get(name) == value
        url = link(reverse("games"), searched, without(chosen, name) if on else {**chosen, name: value})
        toggles.append((f"{name}-{value}", COMMONEST.get((name, value)) or others[name, value], url, on))
    return toggles


def _looser(found: _Found, searched: Mapping[str, str]) -> list[tuple[str, int, str]]:
    """Each filter without which some games would be left, with how many and the link that drops it."""
    ways = []
    for name in found.chosen:
        if left := passing(found.games, rest := without(found.chosen, name)):
            ways.append((FILTERS[name].title, len(left), link(reverse("games"), searched, rest)))
    return sorted(ways, key=lambda way: -way[1])


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    rules, found = rules_for(request), _found(request)
    searched, chosen = ({"q": found.query} if found.query else {}) | rules.query, found.chosen
    context = {
        "query": found.query,
        "longest_query": LONGEST_SEARCH,
        "results": found.results,
        "toggles": _toggles(chosen, searched),
        "filters": [(FILTERS[name], chosen.get(name, ""), options(found.games, chosen, name)) for name in FILTERS],
        "count": len(found.matching),
        "yours_left_out": found.yours is None,
        "unfiltered": link(reverse("games"), searched),
        "unfiltered_count": len(found.games),
        "surprise": link(reverse("surprise"), searched, chosen),
        "loosen": [] if found.matching else _looser(found, searched),
        **_short_of_seats(found, rules),
        **(_results(found, rules) if found.query else _families(found, rules)),
    }
    return page(request, "catalogue/catalogue.html", context, "results")


@require_safe
def surprise(request: HttpRequest) -> HttpResponse:
    found, rules_query = _found(request), rules_for(request).query
    if found.matching:
        return redirect(link(reverse("game", args=[secrets.choice(found.matching).slug]), rules_query))
    return redirect(link(reverse("games"), {"q": found.query}, found.chosen, rules_query))
