"""A variant's page."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.engine.analysis.hand_length_and_cost import most_a_hand_costs
from rulebook.engine.explain.deal_picture import picture
from rulebook.engine.explain.house_rules_that_decide import changed_switches, switches_in
from rulebook.engine.explain.outline.refusals_for_reworded_rules import EXAMPLE, FIGURES, PLAY, declined
from rulebook.engine.rules.variant import Variant
from rulebook.library.figures.by_the_numbers_section import figures_for, penalty_cap
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.games_from_files import catalogue
from rulebook.library.rules_as_fields import game_of
from rulebook.library.saved_games import SavedVariant
from rulebook.web import markdown_to_html, responses
from rulebook.web.example_hand import LAST_EXAMPLE, example_step
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import fragment_wanted
from rulebook.web.rule_list import said_by, saying
from rulebook.web.rules_from_link_or_table import Rules, rules_for, spelt_out
from rulebook.web.url_parameter_fields import cleaned

from ..game_page_forms import UNSAID, AmountsForm, GamePageForm

_FIGURES_FIELDS = ("players", "ante", "small")


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    return show(request, variant_or_404(slug), rules_for(request))


def show(request: HttpRequest, standard: Variant, rules: Rules, mistyped: AmountsForm | None = None) -> HttpResponse:
    variant, asked = standard.under(rules.house), cleaned(GamePageForm(request.GET))
    fragments = () if mistyped else ("watch", "figures")
    fragment = fragment_wanted(request, fragments)
    context: dict[str, Any] = {"variant": variant, "no_example": declined(variant, EXAMPLE, "an example hand")}
    if fragment != "figures" and not context["no_example"]:
        context |= _example(variant, asked["hand"], asked["step"], asked["whole"])
    if fragment != "watch":
        context |= _figures(standard, rules, min(asked["players"], variant.players), asked["ante"], asked["small"])
    if not fragment:
        context |= _text(request, variant, rules)
        context["amounts"] = mistyped or AmountsForm(None, variant)
        context["figures_asked"] = any(name in request.GET for name in _FIGURES_FIELDS)
        context["amounts_saved"] = request.GET.get("saved") == "amounts"
    return responses.page(request, "catalogue/game.html", context, *fragments, status=400 if mistyped else 200)


def _text(request: HttpRequest, variant: Variant, rules: Rules) -> dict[str, Any]:
    said = said_by(variant, rules, set())
    share, reachable = shareable(request, link(reverse("game", args=[variant.slug]), spelt_out(rules.house)))
    return {
        "spoken_summary": saying(variant),
        "picture": picture(variant),
        "said": said,
        "marked": any(each.differs for _, group in said for rule in group for each in (rule, *rule.during)),
        "prose": rules.linked_in(
            markdown_to_html.render(variant.prose, vouched_for=not isinstance(variant, SavedVariant))
        ),
        "stakes": variant.house.stakes_told(bool(variant.bring_in)),
        "changed": changed_switches(variant),
        "playable": not declined(variant, PLAY, "a hand to play"),
        "children": catalogue().children.get(variant.slug, ()),
        "namesakes": catalogue().namesakes(variant),
        "share": share,
        "reachable": reachable,
    }


def _example(variant: Variant, hand: int, step: int, whole: bool) -> dict[str, Any]:
    """`whole` gives every step at once, so that a browser with no scripts need not load a page for each."""
    shown = example_step(variant, hand, step)
    return shown | {
        "every": [example_step(variant, hand, each + 1) for each in range(shown["steps"])] if whole else [],
        "hand": hand,
        "step_before": max(shown["step"] - 1, 1),
        "step_after": min(shown["step"] + 1, shown["steps"]),
        "next_hand": (hand + 1) % LAST_EXAMPLE,
    }


def _figures(standard: Variant, rules: Rules, players: int, ante: int, small: int) -> dict[str, Any]:
    variant, measured = standard.under(rules.house), figures_for(standard, players)
    said = {name: count for name, count in (("ante", ante), ("small", small)) if count != UNSAID}
    stakes = replace(variant.house.stakes, **said, **({"big": 2 * small} if "small" in said else {}))
    told, cap = variant.money.told, penalty_cap(variant)
    return {
        "measured": measured,
        "no_figures": declined(variant, FIGURES, "figures"),
        "players": players,
        "other_rules": any(
            name in switches_in(variant) or game_of(name) == variant.slug for name in rules.house.changes
        ),
        "table_sizes": range(2, variant.players + 1),
        "stakes_asked": said,
        "limits": replace(variant.house, stakes=stakes).limits,
        "ante": stakes.ante and told(stakes.ante),
        "most_cost": measured and told(most_a_hand_costs(variant, stakes, measured.rounds[2])),
        "penalty_cap": cap and told(cap),
        "takes_bids": any(supply.takes_bids for supply in variant.supplies),
    }
