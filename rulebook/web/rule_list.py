"""A game’s rules as its page, its dealer’s card and the builder’s preview say them."""

from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString

from rulebook.engine.explain.outline.rule_item_and_phases import Item, Phase
from rulebook.engine.explain.outline.rules_in_order import outline
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.rules.variant import Variant

from . import markdown_to_html
from .rules_from_link_or_table import Rules


class Said(NamedTuple):
    """A rule as a page says it."""

    item: Item
    words: SafeString
    differs: bool  # from the parent's
    during: list["Said"]  # the rules that are first needed in the middle of it


def said_by(
    variant: Variant, rules: Rules | None = None, linked: set[str] | None = None
) -> list[tuple[Phase, list[Said]]]:
    """The rules of each phase. Given `linked`, glossary terms are linked, once each."""
    items = outline(variant)
    inherited = {item.text for item in outline(variant.parent.under(variant.house) if variant.parent else variant)}

    def said(item: Item) -> Said:
        words = markdown_to_html.sentence(item.words, linked)
        during = [said(each) for each in items if each.during == item.key]
        differs = not item.general and item.text not in inherited
        return Said(item, rules.linked_in(words) if rules else words, differs, during)

    phases = groupby((item for item in items if not item.during), key=lambda item: item.phase)
    return [(phase, [said(item) for item in some]) for phase, some in phases]


def written_rules(variant: Variant) -> tuple[str, ...]:
    """Those that a table has added in its own words, and that the engine therefore does not apply."""
    return tuple(text for _, text in variant.spec.rulings)


def saying(variant: Variant) -> str:
    """What the dealer says: the game, its written rules, and any amount that the table's chips have to round."""
    return " ".join([variant.derived(spoken_summary), *written_rules(variant), *variant.rounded])


def unapplied(variant: Variant) -> dict[str, tuple[str, ...]]:
    """What a JSON reply adds, for a game that has any."""
    return {"unapplied": rules} if (rules := written_rules(variant)) else {}
