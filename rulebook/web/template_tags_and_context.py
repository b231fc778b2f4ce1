"""What every template can use: its context, and the rulebook's tags and filters."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.low import Scale
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.cookies_and_clock import four_colours
from rulebook.library.models import HomeTable
from rulebook.library.table_and_cookie import known_table

from .card_table import large_card
from .cards_in_text import as_text, small_card, with_cards
from .links_and_qr_codes import link, origin
from .rules_from_link_or_table import Rules, followed

register = template.Library()
register.filter("with_cards", with_cards)
register.filter("as_text", as_text)
register.simple_tag(large_card, name="card")


def site(request: HttpRequest) -> dict[str, Any]:
    """The context of every template. `rules_query` is what an onward link needs, if it has no query of its own."""
    rules = followed(request)
    return {
        "origin": origin(request),
        "path": request.path,
        "four_colours": four_colours(request),
        "rules": rules,
        "rules_query": link("", rules.query),
        "rules_offer": rules.offer,
        "our_table": known_table(request),
    }


@register.simple_tag
@cache
def asset(name: str) -> str:
    """A static file's URL, which changes when its content does."""
    version = hashlib.sha256(Path(str(finders.find(name))).read_bytes()).hexdigest()[:10]
    return f"{static(name)}?v={version}"


@register.simple_tag(name="link", takes_context=True)
def link_to(context: template.Context, name: str, *args: object, **query: object) -> str:
    """Like `url`, with those fields of a query that are not empty, and any rules that came from a link."""
    fields = {field: value for field, value in query.items() if value not in ("", None)}
    return link(reverse(name, args=args), fields, context["rules"].query)


@register.filter
def chart_url(variant: object, rules: object = None) -> str:
    """The hand chart, on the low scale of the game in view or, with no game, on that of the house rules."""
    house, rules_query = (rules.house, rules.query) if isinstance(rules, Rules) else (STANDARD, {})
    usual = Scale(house.home_low)
    scale = variant.low_scale if isinstance(variant, Variant) else usual
    low = {} if scale is usual is Scale.ACE_TO_FIVE else {"low": scale}
    return link(reverse("hands"), low, rules_query)


@register.filter
def rulings_for(table: object, variant: object) -> list[str]:
    return table.rulings_for(variant) if isinstance(table, HomeTable) and isinstance(variant, Variant) else []


@register.filter
def small_cards(cards: Iterable[Card]) -> SafeString:
    return mark_safe("".join(map(small_card, cards)))
