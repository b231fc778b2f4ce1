"""The rulebook's template tags and filters."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import Card
from rulebook.engine.ranking.low import Scale
from rulebook.engine.rules.variant import Variant

from .drawing import small_card, with_cards

register = template.Library()
register.filter("with_cards", with_cards)
register.simple_tag(cache(static), name="asset")


@register.simple_tag
def prepared(name: str, path: str = "/") -> SafeString:
    """A template that depends on nothing but the section of the site, and so need not be rendered for each page."""
    return _prepared(name, path.strip("/").partition("/")[0])


@lru_cache(maxsize=64)
def _prepared(name: str, section: str) -> SafeString:
    return render_to_string(name, {"section": section})


@register.filter
def chart_url(variant: Variant) -> str:
    """The hand chart, with the variant's own low scale."""
    return "/hands/" if variant.low_scale is Scale.ACE_TO_FIVE else f"/hands/?low={variant.low_scale}"


@register.filter
def small_cards(cards: Iterable[Card]) -> SafeString:
    return mark_safe("".join(map(small_card, cards)))
