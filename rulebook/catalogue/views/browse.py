"""The home page, and the list of games with its search and filters."""

import secrets
from functools import cache, lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from rulebook.engine import parse_cards
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import Seen
from rulebook.pages import book
from rulebook.web.drawing import cards_html
from rulebook.web.preferences import link
from rulebook.web.responses import page

from ..filters import FILTERS, Chosen, effort, read_filters
from ..registry import Catalogue, by_family, catalogue, variants
from ..search import GAME, Hit

MOST_OTHER_HITS = 5

_FAN = cards_html(
    [Seen(None, False)] * 2 + [Seen(card, True) for card in parse_cards("As Kh 7d 7c")] + [Seen(None, False)]
)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return page(
        request,
        "catalogue/home.html",
        {"count": len(variants()), "first_game": variants()[book().first_game], "fan": _FAN},
    )


@cache
def _traits(variant: Variant) -> SafeString:
    traits = {
        "Seats 8": variant.players == 8,
        "Wilds": variant.has_wilds,
        "Split": len(variant.shares) > 1 and not variant.declares,
        "Declare": variant.declares,
        "No-peek": variant.no_peek,
        "Match the pot": variant.matches_pot,
    }
    return escape(" · ".join([effort(variant).capitalize(), *(trait for trait, has in traits.items() if has)]))


def _entry(variant: Variant, title: SafeString, aliases: SafeString, excerpt: SafeString) -> str:
    """A prepared string, like a card, since a search can list hundreds of these on every keystroke."""
    also = f"<small>Also called {aliases}</small>" if aliases else ""
    return (
        f'<li><a href="/variants/{variant.slug}/"><strong>{title}</strong>{also}'
        f"<span>{excerpt}</span><small>{_traits(variant)}</small></a></li>"
    )


@cache
def _plain_entry(variant: Variant) -> str:
    return _entry(variant, escape(variant.name), escape(""), escape(variant.summary))


def _found(request: HttpRequest, served: Catalogue) -> tuple[str, dict[str, str], list[Hit], list[str]]:
    """The search, the filters, the search's hits, and the slugs that it leaves for the filters."""
    query, chosen = request.GET.get("q", "").strip(), read_filters(request.GET)
    hits = served.index.search(query) if query else []
    return (
        query,
        chosen,
        hits,
        [hit.document.slug for hit in hits if hit.document.kind == GAME] if query else list(served.variants),
    )


def _filters(chosen: Chosen, tallies: dict[str, dict[str, int]]) -> SafeString:
    return mark_safe("".join(_filter(name, chosen.get(name, ""), tuple(tallies[name].items())) for name in FILTERS))


@lru_cache(maxsize=1024)
def _filter(name: str, value: str, tally: tuple[tuple[str, int], ...]) -> str:
    options = [(option, FILTERS[name].options.get(option, "Any"), count) for option, count in tally]
    return render_to_string(
        "catalogue/catalogue.html#filter", {"filter": FILTERS[name], "chosen": value, "options": options}
    )


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    served = catalogue()
    query, chosen, hits, slugs = _found(request, served)
    sets = served.filter_sets
    matching, tallies, searched = (
        sets.narrowed(slugs, chosen),
        sets.counts(slugs, chosen),
        {"q": query} if query else {},
    )
    groups: list[tuple[str, str, list[str]]]
    if query:
        wanted = (hit for hit in hits if hit.document.slug in matching)
        groups = [("", "", [_entry(served.variants[h.document.slug], h.title, h.aliases, h.excerpt) for h in wanted])]
    else:
        families = by_family(served.variants[slug] for slug in slugs if slug in matching).items()
        groups = [(name, book().families.get(name, ""), list(map(_plain_entry, found))) for name, found in families]
    context: dict[str, Any] = {
        "query": query,
        "chosen": [(FILTERS[name].title, value) for name, value in chosen.items()],
        "unfiltered": (len(slugs), link("/variants/", searched)),
        "filters": _filters(chosen, tallies),
        "count": len(matching),
        "groups": [(name, about, mark_safe("".join(entries))) for name, about, entries in groups if entries],
        "others": [hit for hit in hits if hit.document.kind != GAME][:MOST_OTHER_HITS],
        "others_first": bool(hits) and hits[0].document.kind != GAME,
        "surprise": link("/surprise/", searched, chosen),
    }
    if not matching:
        context["loosen"] = [
            (
                FILTERS[name].title,
                tallies[name][""],
                link("/variants/", searched, {n: v for n, v in chosen.items() if n != name}),
            )
            for name in sorted(chosen, key=lambda name: -tallies[name][""])
            if tallies[name][""]
        ]
    return page(request, "catalogue/catalogue.html", context, "results")


@require_safe
def surprise(request: HttpRequest) -> HttpResponse:
    served = catalogue()
    query, chosen, _, slugs = _found(request, served)
    matching = sorted(served.filter_sets.narrowed(slugs, chosen))
    return redirect(f"/variants/{secrets.choice(matching)}/" if matching else link("/variants/", {"q": query}, chosen))
