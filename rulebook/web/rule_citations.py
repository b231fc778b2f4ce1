"""Links each reason of a ruling to the rule behind it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from rulebook.engine.explain import Reason
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import BETTING, SWITCHES
from rulebook.library.markdown_pages import sections
from rulebook.library.which_mishaps_apply import mishaps

from .cards_in_text import with_cards
from .links_and_qr_codes import link


class Cited(NamedTuple):
    html: SafeString
    url: str
    source: str


def _source(variant: Variant, rule: str) -> tuple[str, str, str] | None:
    """The page, anchor and title of a house rule, one of the game's own, a mishap, or a rule that all games share."""
    if rule in SWITCHES and rule != BETTING:
        return reverse("house-rules"), rule, SWITCHES[rule].title
    if own := rules_by_key(variant).get(rule):
        return reverse("game", args=[variant.slug]), f"rule-{rule}", own.heading
    group, _, anchor = rule.partition(".")
    if group == "mishap" and anchor in mishaps():
        return reverse("mishaps"), anchor, mishaps()[anchor].title
    return next(((reverse("rules"), rule, each.title) for each in sections("rules") if each.anchor == rule), None)


def cited(variant: Variant | None, reasons: Iterable[Reason], rules_query: Mapping[str, str]) -> Sequence[Cited]:
    """Each reason as HTML, with a link to its rule the first time that the rule comes up."""
    seen, result = set(), []
    for reason in reasons:
        url = title = ""
        if variant and reason.rule not in seen and (source := _source(variant, reason.rule)):
            seen.add(reason.rule)
            path, anchor, title = source
            url = link(path, rules_query, anchor=anchor)
        result.append(Cited(with_cards(reason.text), url, title))
    return result
