"""The rulebook's template tags and filters."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.low import Scale
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.models import HomeTable
from rulebook.web.rule_list import written_rules

from .drawing_one_card import as_text, large_card, small_card, with_cards
from .links_and_qr_codes import link
from .rules_from_link_or_table import Rules

register = template.Library()
register.filter("with_cards", with_cards)
register.filter("as_text", as_text)
register.simple_tag(large_card, name="card")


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
def own_words(variant: object) -> tuple[str, ...]:
    """The rules that a game's table has added as text."""
    return written_rules(variant) if isinstance(variant, Variant) else ()


@register.filter
def rulings_for(table: object, variant: object) -> list[str]:
    return table.rulings_for(variant.slug) if isinstance(table, HomeTable) and isinstance(variant, Variant) else []


@register.filter
def small_cards(cards: Iterable[Card]) -> SafeString:
    return mark_safe("".join(map(small_card, cards)))
