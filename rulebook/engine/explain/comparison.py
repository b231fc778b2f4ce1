"""Two variants' rules side by side. It reads the same from either side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant

from .rule_text import Passage, RuleGroup, RuleText, every_rule

_NOTHING_MORE = "Nothing more."


class Compared(NamedTuple):
    """Each sentence of it was written for the game, or the games, that it stands under."""

    heading: str
    both: str
    first: str
    second: str

    @property
    def differs(self) -> bool:
        return bool(self.first or self.second)


def compare(first: Variant, second: Variant) -> list[Compared]:
    rows = (_rows(ours, theirs) for ours, theirs in zip(every_rule(first), every_rule(second), strict=True))
    return [row for group in rows for row in group]


def _rows(ours: RuleGroup, theirs: RuleGroup) -> Iterator[Compared]:
    if ours.key in ("deal", "betting"):  # every variant has each of these rules
        for one, other in zip(ours.rules, theirs.rules, strict=True):
            if not (one.taken_for_granted and other.taken_for_granted):
                yield _row(one.heading, [one], [other])
    elif _worth_a_row(ours.rules, theirs.rules):
        yield _row(ours.title, *(group.rules or [RuleText("", "", (Passage(group.none),))] for group in (ours, theirs)))


def _worth_a_row(ours: Sequence[RuleText], theirs: Sequence[RuleText]) -> bool:
    """What neither game has, or both take for granted, goes unsaid."""
    return ours != theirs or not all(rule.taken_for_granted for rule in ours)


def _row(heading: str, ours: Sequence[RuleText], theirs: Sequence[RuleText]) -> Compared:
    """A rule is common to both only whole, since half of one can mislead."""
    first, second = ([rule.text for rule in rules] for rules in (ours, theirs))
    common = sorted(set(first) & set(second))
    only = [" ".join(text for text in texts if text not in common) for texts in (first, second)]
    return Compared(heading, " ".join(common), *(text or _NOTHING_MORE if any(only) else "" for text in only))
