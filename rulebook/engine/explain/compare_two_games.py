"""Two variants' outlines side by side. It reads the same from either side."""

from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import sentences

from .outline.rule_item_and_phases import Phase
from .outline.rules_in_order import outline


class ComparedRule(NamedTuple):
    text: str
    heading: str = ""


class Compared(NamedTuple):
    """Each line of it was written for the game, or the games, that it stands under."""

    heading: str
    both: list[ComparedRule]
    first: list[ComparedRule]
    second: list[ComparedRule]

    @property
    def differs(self) -> bool:
        return bool(self.first or self.second)


def compare(first: Variant, second: Variant) -> list[Compared]:
    """What neither game has goes unsaid."""
    rows = (_row(phase, _lines(first, phase), _lines(second, phase)) for phase in Phase)
    return [row for row in rows if row.both or row.differs]


def _lines(variant: Variant, phase: Phase) -> list[ComparedRule]:
    """What a game says only to set itself apart from its parent is left out."""
    items = (item for item in outline(variant) if item.phase is phase and not item.absence)
    return [ComparedRule(sentences(item.text, *item.rulings), item.lead_in) for item in items]


def _row(phase: Phase, ours: list[ComparedRule], theirs: list[ComparedRule]) -> Compared:
    """A rule is common to both only whole, since half of one can mislead."""
    both = sorted(set(ours) & set(theirs), key=lambda line: (ours.index(line) + theirs.index(line), line))
    first, second = ([line for line in lines if line not in both] for lines in (ours, theirs))
    nothing = [ComparedRule("Only what both games have." if both else "None.")] if first or second else []
    return Compared(phase.value, both, first or nothing, second or nothing)
