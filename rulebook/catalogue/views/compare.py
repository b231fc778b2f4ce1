"""Two variants side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.explain.rule_text import rules_by_key
from rulebook.engine.rules.variant import Variant
from rulebook.web.preferences import rules_for
from rulebook.web.responses import page

from ..figures.summary import figures_for
from ..overview import glance
from ..registry import by_family, variant_or_404, variants

Row = tuple[str, str, str, bool]


def _summary(variant: Variant, standard: Variant, players: int) -> dict[str, str]:
    figures = figures_for(standard, players)
    needed = figures.spreads[0].typical.capitalize() if figures and figures.spreads else "Not measured"
    return glance(variant) | {
        "Matching the pot": "Possible" if variant.matches_pot else "Never",
        f"Usual winner with {players} players, under the standard rules": needed,
    }


def _rows(first: Variant, second: Variant) -> list[Row]:
    ours, theirs = rules_by_key(first), rules_by_key(second)
    rows = []
    for key in ours | theirs:
        one, other = ours.get(key), theirs.get(key)
        same = one and other and (one.basis == other.basis or one.text == other.text)
        heading = " / ".join(dict.fromkeys(rule.heading for rule in (one, other) if rule))
        rows.append((heading, one.text if one else "", other.text if other else "", not same))
    return rows


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    chosen = [request.GET.get(side, "") for side in ("game", "with")]
    context: dict[str, Any] = {"families": by_family(variants().values()), "chosen": chosen}
    if all(chosen):
        house, pair = rules_for(request).house, [variant_or_404(slug) for slug in chosen]
        players = min(6, *(variant.players for variant in pair))
        ours, theirs = (_summary(variant.under(house), variant, players) for variant in pair)
        rows = [(label, text, theirs[label], text != theirs[label]) for label, text in ours.items()]
        rows += _rows(*(variant.under(house) for variant in pair))
        context |= {"pair": pair, "rows": sorted(rows, key=lambda row: not row[-1])}
    return page(request, "catalogue/compare.html", context)
