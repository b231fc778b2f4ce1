"""A variant's page, and its dealer's card."""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from rulebook.engine.analysis.simulation import most_a_hand_costs
from rulebook.engine.explain.dealer_script import patter
from rulebook.engine.explain.narration import Frame, example_hand, frames
from rulebook.engine.explain.reasons import switches_in
from rulebook.engine.explain.rule_text import differences, rulings, sections
from rulebook.engine.rules.amounts import amounts_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import Stakes
from rulebook.web import markup, responses
from rulebook.web.preferences import Rules, link, rules_for
from rulebook.web.responses import fragment_wanted, site, varied, whole_number
from rulebook.web.tables import drawn

from ..figures.store import version
from ..figures.summary import figures_for
from ..overview import glance, picture
from ..registry import children_of, namesakes, variant_or_404

LAST_EXAMPLE = 999_999
MAX_STAKE = 1_000_000

_TOKEN_GOES_HERE = secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class _Wanted:
    """Everything on which the page depends. None of it is personal, so it can be the key of a cache."""

    variant: Variant
    rules: Rules
    hand: int
    step: int
    players: int
    stakes: Stakes
    fragment: str
    site: tuple[tuple[str, Any], ...]
    figures: int

    def url(self, anchor: str, **changes: int) -> str:
        return link(f"/variants/{self.variant.slug}/", self.rules.carried, changes, anchor=anchor)


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    variant, fields, usual = variant_or_404(slug), request.GET, Stakes()
    small = whole_number(fields, "small", usual.small, 1, MAX_STAKE)
    wanted = _Wanted(
        variant=variant,
        rules=rules_for(request),
        hand=whole_number(fields, "hand", 0, 0, LAST_EXAMPLE),
        step=whole_number(fields, "step", 2, 1, 9999),
        players=min(whole_number(fields, "players", 6, 2, 8), variant.players),
        stakes=Stakes(whole_number(fields, "ante", usual.ante, 0, MAX_STAKE), usual.bring_in, small, 2 * small),
        fragment=fragment_wanted(request, ("watch", "figures")),
        site=tuple((site(request) | {"rules_offer": None}).items()),
        figures=version(settings.DATA_DIR) if variant.own else 0,
    )
    html = _render(wanted)
    if _TOKEN_GOES_HERE.encode() in html:
        html = html.replace(_TOKEN_GOES_HERE.encode(), get_token(request).encode())
    return varied(HttpResponse(html))


@lru_cache(maxsize=160)
def _render(wanted: _Wanted) -> bytes:
    variant = wanted.variant.under(wanted.rules.house)
    context = dict(wanted.site) | {"variant": variant, "rules": wanted.rules, "csrf_token": _TOKEN_GOES_HERE}
    for fragment, part in (("", _text), ("watch", _watch), ("figures", _figures)):
        if wanted.fragment in ("", fragment):
            context |= part(wanted, variant)
    return render_to_string(f"catalogue/variant.html{'#' * bool(wanted.fragment)}{wanted.fragment}", context).encode()


def _text(wanted: _Wanted, variant: Variant) -> dict[str, Any]:
    linked: set[str] = set()
    parent = variant.parent.under(variant.house) if variant.parent else None
    carried = wanted.rules.carried
    return {
        "carried": link("", carried),
        "glance": glance(variant),
        "picture": picture(variant),
        "differences": differences(parent, variant) if parent else [],
        "sections": [
            (section.title, [(rule, markup.sentence(rule.text, linked)) for rule in section.rules])
            for section in sections(variant)
        ],
        "rulings": rulings(variant),
        "prose": markup.render(variant.prose),
        "switches": [(variant.house.rule(name), name in variant.house.changes) for name in switches_in(variant)],
        "amounts": amounts_of(variant),
        "children": children_of(variant),
        "namesakes": namesakes(variant),
        "judge": link("/judge/", {"variant": variant.slug}, carried),
    }


@lru_cache(maxsize=24)
def _example(variant: Variant, number: int) -> list[Frame]:
    return frames(example_hand(variant, number), viewer=0)


def _watch(wanted: _Wanted, variant: Variant) -> dict[str, Any]:
    steps = _example(variant, wanted.hand)
    step = min(wanted.step, len(steps))
    frame = steps[step - 1]
    return {
        "frame": frame,
        "table": drawn(
            frame.view, frame.lifted, money="bets" if frame.view.pot or frame.view.next_pot else "", tags={0: "You"}
        ),
        "step": step,
        "steps": len(steps),
        "back": wanted.url("watch", hand=wanted.hand, step=max(step - 1, 1)),
        "forward": wanted.url("watch", hand=wanted.hand, step=min(step + 1, len(steps))),
        "another": wanted.url("watch", hand=(wanted.hand + 1) % LAST_EXAMPLE),
    }


def _figures(wanted: _Wanted, variant: Variant) -> dict[str, Any]:
    measured = figures_for(wanted.variant, wanted.players)
    own_changes = [
        name for name in variant.house.changes if name in switches_in(variant) or name.startswith(f"{variant.slug}.")
    ]
    return {
        "measured": measured,
        "other_rules": bool(own_changes),
        "table_sizes": range(2, variant.players + 1),
        "stakes": wanted.stakes,
        "most_cost": measured and most_a_hand_costs(variant, wanted.stakes, measured.rounds[2]),
        "takes_bids": any(supply.takes_bids for supply in variant.supplies),
    }


def dealers_card_context(variant: Variant) -> dict[str, Any]:
    changed = variant.house.changed_rules(switches_in(variant))
    return {
        "variant": variant,
        "patter": patter(variant),
        "picture": picture(variant),
        "glance": glance(variant),
        "changed": changed,
    }


@require_safe
def dealers_card(request: HttpRequest, slug: str) -> HttpResponse:
    rules = rules_for(request)
    card = dealers_card_context(variant_or_404(slug).under(rules.house))
    return responses.page(request, "catalogue/card.html", {"card": card, "carried": link("", rules.carried)})
