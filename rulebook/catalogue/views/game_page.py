"""A variant's page."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rulebook.engine.analysis.measured_steps_and_chips import most_a_hand_costs
from rulebook.engine.explain.deal_picture import picture
from rulebook.engine.explain.house_rules_that_decide import changed_switches, switches_in
from rulebook.engine.explain.outline.refusals_for_reworded_rules import EXAMPLE, FIGURES, PLAY, declined
from rulebook.engine.rules.variant import Variant
from rulebook.host.time_and_cost_estimates import penalty_cap
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.figures.by_the_numbers_section import figures_for
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.saved_games import SavedVariant
from rulebook.library.storing_and_adopting_rules import game_of
from rulebook.web import markdown_to_html, responses
from rulebook.web.example_hand import LAST_EXAMPLE, example_step
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.rule_list import said_by, saying
from rulebook.web.rules_from_link_or_table import Rules, follow, rules_for, spelt_out
from rulebook.web.url_parameter_fields import WholeNumber, cleaned

from ..fees_form import AmountsForm

MAX_STAKE = 1_000_000
_UNSAID = -1  # a stake that a link leaves to the house rules


class GamePageForm(forms.Form):
    """Which step of which example hand to show, and for what table to give the figures."""

    hand = WholeNumber("Hand", 0, 0, LAST_EXAMPLE)
    step = WholeNumber("Step", 2, 1, 9999)
    whole = WholeNumber("The whole hand", 0, 0, 1)
    players = WholeNumber("Players", 6, 2, 8)
    ante = WholeNumber("The ante", _UNSAID, 0, MAX_STAKE)
    small = WholeNumber("The small bet", _UNSAID, 1, MAX_STAKE)

    def clean(self) -> None:
        asked = self.cleaned_data
        asked["stakes"] = {name: asked[name] for name in ("ante", "small") if asked.get(name, _UNSAID) != _UNSAID}


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    return _show(request, variant_or_404(slug), rules_for(request))


@require_POST
def set_amounts(request: HttpRequest, slug: str) -> HttpResponse:
    variant, rules, here = variant_or_404(slug), rules_for(request), reverse("game", args=[slug])
    form = AmountsForm(request.POST, variant.under(rules.house))
    if "reset" in request.POST or form.is_valid():
        return redirect(link(here, form.save(request, rules.house).query, {"saved": "amounts"}, anchor="house"))
    return _show(request, variant, follow(request, rules.house, [slug], here, here), mistyped=form)


def _show(request: HttpRequest, standard: Variant, rules: Rules, mistyped: AmountsForm | None = None) -> HttpResponse:
    variant, asked = standard.under(rules.house), cleaned(GamePageForm(request.GET))
    context = {
        "variant": variant,
        "amounts": mistyped or AmountsForm(None, variant),
        "amounts_saved": request.GET.get("saved") == "amounts",
        "figures_asked": "players" in request.GET or asked["stakes"],
        **_text(request, variant, rules),
        **_example(variant, asked["hand"], asked["step"], asked["whole"]),
        **_figures(standard, rules, min(asked["players"], variant.players), asked["stakes"]),
    }
    fragments = () if mistyped else ("watch", "figures")
    return responses.page(request, "catalogue/game.html", context, *fragments, status=400 if mistyped else 200)


def _text(request: HttpRequest, variant: Variant, rules: Rules) -> dict[str, Any]:
    said = said_by(variant, rules, set())
    prose = markdown_to_html.render(variant.prose, vouched_for=not isinstance(variant, SavedVariant))
    share, reachable = shareable(request, link(reverse("game", args=[variant.slug]), spelt_out(rules.house)))
    return {
        "spoken_summary": saying(variant),
        "picture": picture(variant),
        "said": said,
        "marked": any(each.differs for _, group in said for rule in group for each in (rule, *rule.during)),
        "prose": rules.linked_in(prose),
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
    if refusal := declined(variant, EXAMPLE, "an example hand"):
        return {"no_example": refusal}
    shown = example_step(variant, hand, step)
    return shown | {
        "every": [example_step(variant, hand, each + 1) for each in range(shown["steps"])] if whole else [],
        "hand": hand,
        "step_before": max(shown["step"] - 1, 1),
        "step_after": min(shown["step"] + 1, shown["steps"]),
        "next_hand": (hand + 1) % LAST_EXAMPLE,
    }


def _figures(standard: Variant, rules: Rules, players: int, said: dict[str, int]) -> dict[str, Any]:
    variant, measured = standard.under(rules.house), figures_for(standard, players)
    stakes = replace(variant.house.stakes, **said, **({"big": 2 * said["small"]} if "small" in said else {}))
    told, cap, bearing = variant.money.told, penalty_cap(variant), switches_in(variant)
    return {
        "measured": measured,
        "no_figures": declined(variant, FIGURES, "figures"),
        "players": players,
        "other_rules": any(name in bearing or game_of(name) == variant.slug for name in rules.house.changes),
        "table_sizes": range(2, variant.players + 1),
        "stakes_asked": said,
        "limits": replace(variant.house, stakes=stakes).limits,
        "ante": stakes.ante and told(stakes.ante),
        "most_cost": measured and told(most_a_hand_costs(variant, stakes, measured.rounds[2])),
        "penalty_cap": cap and told(cap),
        "takes_bids": any(supply.takes_bids for supply in variant.supplies),
    }
