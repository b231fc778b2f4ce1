"""Two variants side by side."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.explain.rule_text import rules_by_key
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import House
from rulebook.engine.words import number, upper_first
from rulebook.web.preferences import rules_for
from rulebook.web.responses import page

from ..figures.summary import figures_for
from ..forms import CompareForm
from ..overview import glance
from ..registry import catalogue


class Row(NamedTuple):
    heading: str
    first: str
    second: str


def _summary(pair: list[Variant], house: House) -> list[Row]:
    ours, theirs = (glance(variant.under(house)) for variant in pair)
    rows = [Row(label, text, theirs[label]) for label, text in ours.items()]
    if any(variant.matches_pot for variant in pair):
        rows.append(Row("Matching the pot", *("Possible" if variant.matches_pot else "Never" for variant in pair)))
    players = min(6, *(variant.players for variant in pair))
    figures = [figures_for(variant, players) for variant in pair]
    needed = [upper_first(each.spreads[0].typical) for each in figures if each and each.spreads]
    if len(needed) == len(pair):
        rows.append(Row(f"The usual winner among {number(players)}, under the standard rules", *needed))
    return rows


def _rules(first: Variant, second: Variant) -> list[Row]:
    ours, theirs = rules_by_key(first), rules_by_key(second)
    rows = []
    for key in ours | theirs if first.slug < second.slug else theirs | ours:
        one, other = ours.get(key), theirs.get(key)
        heading = " / ".join(sorted({rule.heading for rule in (one, other) if rule}))
        rows.append(Row(heading, one.text if one else "", other.text if other else ""))
    return rows


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    form = CompareForm(request.GET)
    pair = [game for game in form.cleaned_data.values() if game] if form.is_valid() else []
    house = rules_for(request, about=[game.slug for game in pair]).house
    context: dict[str, Any] = {"families": catalogue().families, "form": form}
    if len(pair) == 2:
        rows = _summary(pair, house) + _rules(*(variant.under(house) for variant in pair))
        context |= {
            "pair": pair,
            "differing": [row for row in rows if row.first != row.second],
            "shared": [row for row in rows if row.first == row.second],
        }
    return page(request, "catalogue/compare.html", context, status=404 if form.errors else 200)
