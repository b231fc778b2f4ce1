"""A variant's page.

The page is put together from parts that are rendered once and remembered. None of them holds anything personal.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.engine.analysis.examples import example_hand
from rulebook.engine.analysis.simulation import most_a_hand_costs
from rulebook.engine.cards.card import Card
from rulebook.engine.explain.narration import Frame, frames
from rulebook.engine.explain.picture import picture
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.explain.rule_text import Passage, RuleText, rulings, sections
from rulebook.engine.rules.variant import Variant
from rulebook.judge.odds.question import no_odds
from rulebook.tonight.following import way_back
from rulebook.web import markup, responses
from rulebook.web.forms import cleaned
from rulebook.web.preferences import Rules, link, rules_for, spelt_out
from rulebook.web.recounting import game_of
from rulebook.web.responses import fragment_wanted, shareable, varied
from rulebook.web.tables import drawn

from .. import saved
from ..figures.store import version
from ..figures.summary import figures_for, penalty_cap
from ..forms import LAST_EXAMPLE, UNSAID, AmountsForm, GamePageForm
from ..registry import catalogue, variant_or_404
from ..written_rules import saying, written_rules

_TEXT_PARTS = ("opening", "rules", "more", "house_rules", "contents")
_FIGURES_FIELDS = ("players", "ante", "small")
_FIRST_DRILLS = ("winners", "low", "first")
_PAGES_KEPT = 160
_WHOLE_HANDS_KEPT = 4


class Said(NamedTuple):
    """A rule as its page says it."""

    rule: RuleText
    passages: list[tuple[Passage, SafeString]]
    differs: bool  # from the parent's
    wholly: bool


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
        return len(saved.store.figures(variant.slug))
    return version(settings.DATA_DIR) if variant.own else 0


def said_by(variant: Variant, rules: Rules, linked: set[str] | None) -> list[tuple[str, list[Said]]]:
    """The rules under their titles. Glossary terms are linked once each, unless `linked` is None."""
    return [(group.title, [_said(rule, rules, linked) for rule in group.rules]) for group in sections(variant)]


def _usual() -> dict[str, Any]:
    return cleaned(GamePageForm({}))


def _part(name: str, variant: Variant, rules: Rules, context: dict[str, Any]) -> SafeString:
    common = {"variant": variant, "rules": rules, "rules_query": link("", rules.query)}
    return render_to_string(f"catalogue/game/{name}.html", common | context)


def _amount_fields(form: AmountsForm) -> SafeString:
    return render_to_string("catalogue/game/amounts.html", {"form": form}) if form.fields else SafeString()


def _said(rule: RuleText, rules: Rules, linked: set[str] | None) -> Said:
    passages = [(each, rules.linked_in(markup.sentence(each.text, linked))) for each in rule.passages]
    changed = [each.changed for each in rule.passages]
    return Said(rule, passages, any(changed), all(changed))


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


def _example(variant: Variant, number: int) -> list[Frame]:
    return frames(example_hand(variant, number), viewer=0)


def _in_sight(frame: Frame) -> set[Card]:
    return {seen.card for seat in frame.view.seats for seen in seat.cards if seen.card is not None}


def example_step(variant: Variant, hand: int, step: int) -> dict[str, Any]:
    """One step of an example hand, for a template."""
    steps = catalogue().derived(_example, variant, hand, keep=24)
    step = min(step, len(steps))
    frame = steps[step - 1]
    fresh = _in_sight(frame) - _in_sight(steps[max(step - 2, 0)])
    money = "bets" if frame.view.pot or frame.view.next_pot else ""
    return {
        "frame": frame,
        "table": drawn(
            frame.view, frame.lifted, money=money, hands=frame.results, fresh=fresh, you=0, tags={0: "You"}, few=2
        ),
        "step": step,
        "steps": len(steps),
    }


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
