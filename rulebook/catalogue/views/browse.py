"""The home page, and the list of games with its search and filters."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from rulebook.engine import parse_cards
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import Seen
from rulebook.engine.words import number
from rulebook.library import saved_games
from rulebook.library.book import book
from rulebook.library.registry import Catalogue, catalogue
from rulebook.search.documents import Document
from rulebook.search.index import Results
from rulebook.search.query import LONGEST_SEARCH, search
from rulebook.web.cards import cards_html
from rulebook.web.forms import cleaned
from rulebook.web.house_rules import Rules, rules_for
from rulebook.web.links import link, path_to
from rulebook.web.responses import page

from ..filters import COMMONEST, FILTERS, CatalogueForm, Chosen, FilterSets
from ..listing import best_known, plain_entries, result_entries

GAMES_AT_HOME = 6
MOST_GAMES_FOUND = 20
MOST_OTHERS_FOUND = 6

_HIDDEN = Seen(None, False)
_HAND = cards_html([_HIDDEN, _HIDDEN, *(Seen(card, True) for card in parse_cards("As Kh 7d 7c")), _HIDDEN])


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    served = catalogue()
    context = {
        "count": len(served.variants),
        "best_known": plain_entries(best_known(served, GAMES_AT_HOME), rules_for(request), nested=False),
        "hand": _HAND,
        "longest_query": LONGEST_SEARCH,
    }
    return page(request, "catalogue/home.html", context)


@dataclass(frozen=True, slots=True)
class _Found:
    query: str
    chosen: Chosen
    results: Results
    slugs: list[str]  # the games that the search leaves
    matching: frozenset[str]  # those of them that pass the filters
    sets: FilterSets
    yours: Mapping[str, Variant] | None  # None if the database did not answer


def _filter_sets() -> FilterSets:
    return FilterSets(catalogue().variants)


def _found(request: HttpRequest, served: Catalogue) -> _Found:
    made = saved_games.made_by(request)
    form = CatalogueForm(request.GET)
    query = cleaned(form)["q"]
    yours = {game.slug: game for game in made or ()}
    results, slugs = Results(), [*yours, *served.variants]
    if query:
        results = search(query, yours.values())
        slugs = [document.slug for document in results.documents if document.slug]
    sets = FilterSets(yours, served.derived(_filter_sets))
    matching = sets.narrowed(slugs, form.chosen)
    return _Found(query, form.chosen, results, slugs, matching, sets, None if made is None else yours)


def _shown(found: _Found) -> list[Document]:
    """The best of the games that pass the filters and of everything else, still in one order."""
    games = [document for document in found.results.documents if document.slug in found.matching]
    others = [document for document in found.results.documents if not document.slug]
    kept = {*games[:MOST_GAMES_FOUND], *others[:MOST_OTHERS_FOUND]}
    return [document for document in found.results.documents if document in kept]


def _families(served: Catalogue, matching: frozenset[str], rules: Rules) -> list[dict[str, str]]:
    return [
        {
            "name": name,
            "anchor": slugify(name) or f"family-{place}",
            "about": book().families.get(name, ""),
            "entries": plain_entries(games, rules),
        }
        for place, (name, family) in enumerate(served.families.items())
        if (games := [variant for variant in family if variant.slug in matching])
    ]


def _short_of_seats(served: Catalogue, found: _Found, rules: Rules) -> list[dict[str, Any]]:
    """The games that the table can still play if someone sits out, in the order of the list or of the search."""
    games, groups = {**served.variants, **(found.yours or {})}, []
    for short, slugs in found.sets.sitting_out(found.slugs, found.chosen).items():
        shown = [games[slug] for slug in found.slugs if slug in slugs][: MOST_GAMES_FOUND if found.query else None]
        entries = plain_entries(shown, rules, nested=not found.query)
        groups.append({"short": short, "seats": number(shown[0].players), "count": len(shown), "entries": entries})
    return groups


def _filter(name: str, value: str, tally: tuple[tuple[str, int], ...]) -> str:
    options = [(option, FILTERS[name].options.get(option, "Any"), count) for option, count in tally]
    return render_to_string(
        "catalogue/catalogue.html#filter", {"filter": FILTERS[name], "chosen": value, "options": options}
    )


def _filters(served: Catalogue, chosen: Chosen, tallies: dict[str, dict[str, int]]) -> SafeString:
    drawn = (served.derived(_filter, name, chosen.get(name, ""), tuple(tallies[name].items())) for name in FILTERS)
    return mark_safe("".join(drawn))


def _without(chosen: Chosen, name: str) -> dict[str, str]:
    return {other: value for other, value in chosen.items() if other != name}


def _toggles(chosen: Chosen, unfiltered: str) -> list[tuple[str, str, str, bool]]:
    """The commonest options and any others that are on, each with the link that switches it."""
    others = {(name, value): f"{FILTERS[name].title}: {value}" for name, value in chosen.items()}
    toggles = []
    for name, value in COMMONEST | others:
        on = chosen.get(name) == value
        url = _filtered(unfiltered, _without(chosen, name) if on else {**chosen, name: value})
        toggles.append((f"{name}-{value}", COMMONEST.get((name, value)) or others[name, value], url, on))
    return toggles


def _filtered(unfiltered: str, chosen: Chosen) -> str:
    # A filter's name and value need no quoting, once the form has passed them.
    query = "&".join(f"{name}={value}" for name, value in chosen.items())
    return f"{unfiltered}{'&' if '?' in unfiltered else '?'}{query}" if query else unfiltered


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    served, rules = catalogue(), rules_for(request)
    found = _found(request, served)
    tallies = found.sets.counts(found.slugs, found.chosen)
    searched = ({"q": found.query} if found.query else {}) | rules.query
    here = path_to("games")
    unfiltered = link(here, searched)
    context: dict[str, Any] = {
        "here": here,
        "query": found.query,
        "longest_query": LONGEST_SEARCH,
        "results": found.results,
        "toggles": _toggles(found.chosen, unfiltered),
        "filters": _filters(served, found.chosen, tallies),
        "count": len(found.matching),
        "yours_left_out": found.yours is None,
        "unfiltered": unfiltered,
        "unfiltered_count": len(found.slugs),
        "surprise": link(path_to("surprise"), searched, found.chosen),
    }
    if "players" in found.chosen:
        context["sitting_out"] = groups = _short_of_seats(served, found, rules)
        context["count_sitting_out"] = sum(group["count"] for group in groups)
    if found.query:
        shown = _shown(found)
        context["entries"] = result_entries({**served.variants, **(found.yours or {})}, found.results, shown, rules)
        context["shown"] = len(shown)
        context["left_out"] = max(0, len(found.matching) - MOST_GAMES_FOUND)
    else:
        context["families"] = _families(served, found.matching, rules)
        yours = [game for slug, game in (found.yours or {}).items() if slug in found.matching]
        context["yours"] = plain_entries(yours, rules, nested=False)
    if not found.matching:
        context["loosen"] = [
            (FILTERS[name].title, tallies[name][""], _filtered(unfiltered, _without(found.chosen, name)))
            for name in sorted(found.chosen, key=lambda name: -tallies[name][""])
            if tallies[name][""]
        ]
    return page(request, "catalogue/catalogue.html", context, "results")


@require_safe
def surprise(request: HttpRequest) -> HttpResponse:
    found, rules_query = _found(request, catalogue()), rules_for(request).query
    if found.matching:
        return redirect(link(reverse("game", args=[secrets.choice(sorted(found.matching))]), rules_query))
    return redirect(link(reverse("games"), {"q": found.query}, found.chosen, rules_query))
