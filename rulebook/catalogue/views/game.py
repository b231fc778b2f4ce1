"""A variant's page.

The page is put together from parts that are rendered once and remembered. None of them holds anything personal.
"""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.engine.analysis.simulation import most_a_hand_costs
from rulebook.engine.explain.picture import picture
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.explain.rule_text import rulings
from rulebook.engine.rules.variant import Variant
from rulebook.host.lineup_rules import way_back
from rulebook.judge.odds.question import no_odds
from rulebook.library import saved, saved_games
from rulebook.library.figures.store import version
from rulebook.library.figures.summary import figures_for, penalty_cap
from rulebook.library.games import variant_or_404
from rulebook.library.registry import catalogue
from rulebook.library.rescale_fees import game_of
from rulebook.library.written_rules import saying, written_rules
from rulebook.web import markup, responses
from rulebook.web.example_hand import LAST_EXAMPLE, example_step
from rulebook.web.forms import cleaned
from rulebook.web.house_rules import Rules, rules_for, spelt_out
from rulebook.web.links import link
from rulebook.web.responses import fragment_wanted, shareable, varied
from rulebook.web.rule_list import said_by

from ..forms import UNSAID, AmountsForm, GamePageForm

_TEXT_PARTS = ("opening", "rules", "more", "house_rules", "contents")
_FIGURES_FIELDS = ("players", "ante", "small")
_FIRST_DRILLS = ("winners", "low", "first")
_PAGES_KEPT = 160
_WHOLE_HANDS_KEPT = 4


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    return show(request, variant_or_404(slug), rules_for(request))


def show(request: HttpRequest, variant: Variant, rules: Rules, mistyped: AmountsForm | None = None) -> HttpResponse:
    derived = catalogue().derived
    asked = cleaned(GamePageForm(request.GET)) if request.GET else derived(_usual)
    fragment = "" if mistyped else fragment_wanted(request, ("watch", "figures"))
    parts: dict[str, SafeString] = {}
    if fragment != "figures":
        watch, keep = (_whole_hand, _WHOLE_HANDS_KEPT) if asked["whole"] else (_watch, _PAGES_KEPT)
        parts["watch"] = derived(watch, variant, rules, asked["hand"], asked["step"], keep=keep)
    if fragment != "watch":
        table = min(asked["players"], variant.players), asked["ante"], asked["small"]
        parts["figures"] = derived(_figures, variant, rules, *table, _measured_at(variant), keep=_PAGES_KEPT)
    if fragment:
        return varied(HttpResponse(parts[fragment]))
    parts |= derived(_text, variant, rules, *shareable(request, ""), keep=_PAGES_KEPT)
    if mistyped:
        parts["amounts"] = _amount_fields(mistyped)
    context = {
        "variant": variant.under(rules.house),
        "parts": parts,
        "figures_asked": any(name in request.GET for name in _FIGURES_FIELDS),
        "mistyped": bool(mistyped),
    }
    if request.GET.get("saved") == "amounts":
        context |= {"amounts_saved": True, "way_back": way_back(request)}
    return responses.page(request, "catalogue/game.html", context, status=400 if mistyped else 200)


def _measured_at(variant: Variant) -> int:
    if isinstance(variant, saved.SavedVariant):
        return len(saved_games.figures(variant.slug))
    return version(settings.DATA_DIR) if variant.own else 0


def _usual() -> dict[str, Any]:
    return cleaned(GamePageForm({}))


def _part(name: str, variant: Variant, rules: Rules, context: dict[str, Any]) -> SafeString:
    common = {"variant": variant, "rules": rules, "rules_query": link("", rules.query)}
    return render_to_string(f"catalogue/game/{name}.html", common | context)


def _amount_fields(form: AmountsForm) -> SafeString:
    return render_to_string("catalogue/game/amounts.html", {"form": form}) if form.fields else SafeString()


def _text(standard: Variant, rules: Rules, origin: str, reachable: bool) -> dict[str, SafeString]:
    variant = standard.under(rules.house)
    parent = variant.parent.under(variant.house) if variant.parent else None
    said, strangers = said_by(variant, rules, set()), isinstance(variant, saved.SavedVariant)
    context = {
        "spoken_summary": saying(variant),
        "picture": picture(variant),
        "said": said,
        "marked": any(each.differs for _, group in said for each in group),
        "rulings": [ruling for ruling in rulings(variant) if ruling not in written_rules(variant)],
        "prose": rules.linked_in(markup.render(variant.prose, vouched_for=not strangers)),
        "stakes": variant.house.stakes_told(bool(variant.bring_in)),
        "switches": [(variant.house.rule(name), name in variant.house.changes) for name in switches_in(variant)],
        "first_drills": _FIRST_DRILLS,
        "children": catalogue().children.get(variant.slug, ()),
        "namesakes": catalogue().namesakes.get(variant.slug, ()),
        "has_odds": not no_odds(variant),
        "for_this_game": link("", {"variant": variant.slug}, rules.query),
        "as_a_start": link("", {"from": variant.slug}, rules.query),
        "compared": link("", {"game": variant.slug}, {"with": parent.slug} if parent else {}, rules.query),
        "share": origin + link(reverse("game", args=[variant.slug]), spelt_out(rules.house)),
        "reachable": reachable,
    }
    parts = {name: _part(name, variant, rules, context) for name in _TEXT_PARTS}
    return parts | {"amounts": _amount_fields(AmountsForm(None, variant))}


def _watch(standard: Variant, rules: Rules, hand: int, step: int) -> SafeString:
    variant = standard.under(rules.house)
    context = example_step(variant, hand, step)
    step = context["step"]

    def url(**changes: int) -> str:
        return link(reverse("game", args=[variant.slug]), rules.query, changes)

    context |= {
        "back": url(hand=hand, step=max(step - 1, 1)),
        "forward": url(hand=hand, step=min(step + 1, context["steps"])),
        "another": url(hand=(hand + 1) % LAST_EXAMPLE),
    }
    return _part("watch", variant, rules, context)


def _whole_hand(standard: Variant, rules: Rules, hand: int, step: int) -> SafeString:
    """Every step at once, so that a browser with no scripts can step through them without loading a page for each."""
    variant = standard.under(rules.house)
    shown = example_step(variant, hand, step)
    context = {
        "every": [example_step(variant, hand, each + 1) for each in range(shown["steps"])],
        "shown": shown["step"],
        "another": link(reverse("game", args=[variant.slug]), rules.query, {"hand": (hand + 1) % LAST_EXAMPLE}),
    }
    return _part("whole_hand", variant, rules, context)


def _figures(standard: Variant, rules: Rules, players: int, ante: int, small: int, measured_at: int) -> SafeString:
    """`measured_at` only keeps apart what was rendered before and after a table measured its own games."""
    variant, measured = standard.under(rules.house), figures_for(standard, players)
    said = {name: count for name, count in (("ante", ante), ("small", small)) if count != UNSAID}
    stakes = replace(variant.house.stakes, **said, **({"big": 2 * small} if "small" in said else {}))
    told, cap = variant.money.told, penalty_cap(variant)
    context = {
        "measured": measured,
        "players": players,
        "asked": link("", {"players": players}, said, rules.query),
        "other_rules": any(
            name in switches_in(variant) or game_of(name) == variant.slug for name in rules.house.changes
        ),
        "table_sizes": range(2, variant.players + 1),
        "said": said,
        "limits": replace(variant.house, stakes=stakes).limits,
        "ante": stakes.ante and told(stakes.ante),
        "most_cost": measured and told(most_a_hand_costs(variant, stakes, measured.rounds[2])),
        "penalty_cap": cap and told(cap),
        "takes_bids": any(supply.takes_bids for supply in variant.supplies),
    }
    return _part("figures", variant, rules, context)
