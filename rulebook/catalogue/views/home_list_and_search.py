"""The home page, and the list of games with its search and filters."""

import secrets
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from rulebook.engine import parse_cards
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import Seen
from rulebook.engine.words import number
from rulebook.library import saved_games
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.markdown_pages import book
from rulebook.search.index_and_ranking import Results
from rulebook.search.run_search import LONGEST_SEARCH, MOST_GAMES_FOUND, best_of, search
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import rules_for
from rulebook.web.url_parameter_fields import cleaned

from ..filters import COMMONEST, FILTERS, CatalogueForm, Chosen, options, passing, sitting_out, without
from ..list_entries import entries, found_entries

LEADING_GAMES = 6

_HIDDEN = Seen(None, False)
_HAND = [_HIDDEN, _HIDDEN, *(Seen(card, True) for card in parse_cards("As Kh 7d 7c")), _HIDDEN]


def _best_known() -> list[Variant]:
    served = catalogue().variants
    return [served[slug] for slug in book().best_known if slug in served][:LEADING_GAMES]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    best_known = entries(_best_known(), nested=False)
    rules_for(request)  # which refuses a link with bad ones
    context = {"count": len(catalogue().variants), "best_known": best_known, "hand": _HAND}
    return page(request, "catalogue/home.html", context)


class _Listing:
    """The games that a request's search and filters leave, and the parts of the page that shows them."""

    def __init__(self, request: HttpRequest) -> None:
        form = CatalogueForm(request.GET)
        self.rules, self.query, self.chosen = rules_for(request), cleaned(form)["q"], form.chosen
        self.yours = saved_games.made_by(request)  # None if the database did not answer
        self.results, self.games = Results(), [*(self.yours or ()), *catalogue().variants.values()]
        self.by_slug = {game.slug: game for game in self.games}
        if self.query:
            self.results = search(self.query, self.yours or ())
            self.games = [self.by_slug[document.slug] for document in self.results.documents if document.slug]
        self.matching = passing(self.games, self.chosen)

    def url(self, chosen: Chosen, page: str = "games") -> str:
        """Of the same search, with other filters."""
        return link(reverse(page), {"q": self.query} if self.query else {}, self.rules.query, chosen)

    def found(self) -> dict[str, Any]:
        shown = best_of(self.results, self.matching)
        return {
            "entries": list(found_entries(self.by_slug, self.results, shown, self.rules)),
            "shown": len(shown),
            "left_out": len(self.matching[MOST_GAMES_FOUND:]),
        }

    def families(self) -> dict[str, Any]:
        """With no filter, the best-known games lead and the families hold the rest."""
        leading = [] if self.chosen else _best_known()
        families = [
            {
                "name": name,
                "anchor": slugify(name) or f"family-{place}",
                "about": book().families.get(name, ""),
                "count": len(games),
                "entries": entries(games),
            }
            for place, (name, family) in enumerate(catalogue().families.items())
            if (games := [game for game in passing(family, self.chosen) if game not in leading])
        ]
        yours = entries(passing(self.yours or (), self.chosen), nested=False)
        return {"best_known": entries(leading, nested=False), "families": families, "yours": yours}

    def short_of_seats(self) -> dict[str, Any]:
        """The games that the table can still play if someone sits out, in the order of the list or of the search."""
        groups: list[dict[str, Any]] = []
        for short, games in sitting_out(self.games, self.chosen).items():
            shown = games[:MOST_GAMES_FOUND] if self.query else games
            listed = entries(shown, nested=not self.query)
            groups.append({"short": short, "seats": number(shown[0].players), "count": len(shown), "entries": listed})
        return {"sitting_out": groups, "count_sitting_out": sum(group["count"] for group in groups)}

    def toggles(self) -> Iterator[tuple[str, str, str, bool]]:
        """The commonest options and any others that are on, each with the link that switches it."""
        others = {(name, value): f"{FILTERS[name].title}: {value}" for name, value in self.chosen.items()}
        for name, value in COMMONEST | others:
            on = self.chosen.get(name) == value
            url = self.url(without(self.chosen, name) if on else {**self.chosen, name: value})
            yield f"{name}-{value}", COMMONEST.get((name, value)) or others[name, value], url, on

    def looser(self) -> Iterator[tuple[str, int, str]]:
        """Each filter without which some games would be left, with how many and the link that drops it."""
        for name in self.chosen:
            if left := passing(self.games, rest := without(self.chosen, name)):
                yield FILTERS[name].title, len(left), self.url(rest)


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    listing = _Listing(request)
    context = {
        "query": listing.query,
        "longest_query": LONGEST_SEARCH,
        "results": listing.results,
        "toggles": list(listing.toggles()),
        "filters": [(name, each, options(listing.games, listing.chosen, name)) for name, each in FILTERS.items()],
        "count": len(listing.matching),
        "yours_left_out": listing.yours is None,
        "unfiltered": listing.url({}),
        "unfiltered_count": len(listing.games),
        "surprise": listing.url(listing.chosen, "surprise"),
        "loosen": sorted(listing.looser(), key=lambda way: -way[1]),
        **listing.short_of_seats(),
        **(listing.found() if listing.query else listing.families()),
    }
    return page(request, "catalogue/catalogue.html", context, "results")


@require_safe
def surprise(request: HttpRequest) -> HttpResponse:
    listing = _Listing(request)
    if listing.matching:
        return redirect(link(reverse("game", args=[secrets.choice(listing.matching).slug]), listing.rules.query))
    return redirect(listing.url(listing.chosen))
