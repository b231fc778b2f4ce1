"""A game’s rules, ready for its page and the builder’s preview."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from rulebook.engine.explain.rule_text import Passage, RuleText, sections
from rulebook.engine.rules.variant import Variant

from . import markup
from .house_rules import Rules


class Said(NamedTuple):
    """A rule as its page says it."""

    rule: RuleText
    passages: list[tuple[Passage, SafeString]]
    differs: bool  # from the parent's
    wholly: bool


def said_by(variant: Variant, rules: Rules, linked: set[str] | None) -> list[tuple[str, list[Said]]]:
    """The rules under their titles. Glossary terms are linked once each, unless `linked` is None."""
    return [(group.title, [_said(rule, rules, linked) for rule in group.rules]) for group in sections(variant)]


def _said(rule: RuleText, rules: Rules, linked: set[str] | None) -> Said:
    passages = [(each, rules.linked_in(markup.sentence(each.text, linked))) for each in rule.passages]
    changed = [each.changed for each in rule.passages]
    return Said(rule, passages, any(changed), all(changed))
