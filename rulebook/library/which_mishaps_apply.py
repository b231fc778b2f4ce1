"""What can go wrong in a game, and what to do about it. The words are in pages/mishaps.md."""

import re
from dataclasses import dataclass
from functools import cache

from django.template import Context, Engine

from rulebook.engine import variants
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House

from .markdown_pages import FOLDER, book, headed
from .mishap_facts import facts_of

_PAGES = Engine(dirs=[str(FOLDER)])


@dataclass(frozen=True, slots=True)
class Mishap:
    """Its ruling and its detail are Markdown. Any text but the ruling may be empty."""

    title: str
    anchor: str
    ruling: str
    detail: str
    authority: str  # with none, the ruling is this book's own, and is marked so
    differences: str  # where the authorities disagree
    aliases: tuple[str, ...]  # what players call it

    @property
    def text(self) -> str:
        """All that the page says of it, the ruling first."""
        return "\n\n".join(filter(None, (self.ruling, self.detail, self.differences)))


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    anchor: str
    text: str  # before its first mishap
    mishaps: tuple[Mishap, ...]


def _mishap(title: str, anchor: str, text: str) -> Mishap:
    prose, keyed = [], {}
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        if found := re.match(r"@(\w+) (.*)", paragraph, re.S):
            keyed[found[1]] = " ".join(found[2].split())
        else:
            prose.append(paragraph.strip())
    ruling, *detail = prose
    authority, differences, aliases = keyed.get("authority", ""), keyed.get("differ", ""), keyed["asked"].split("; ")
    return Mishap(title, anchor, ruling, "\n\n".join(detail), authority, differences, tuple(aliases))


def mishaps_of(variant: Variant | None, house: House = STANDARD) -> list[Chapter]:
    """A game's mishaps under a table's rules, by the part of the hand in which they happen.

    With no game, they are those of plain stud, and of every twist that a home game may add.
    """
    facts = facts_of((variant or variants()[book().first_game]).under(house))
    page = _PAGES.get_template("mishaps.md").render(Context({**facts, "general": not variant}, autoescape=False))
    chapters = []
    for title, anchor, text in headed("##", page):
        found = tuple(_mishap(*each) for each in headed("###", text))
        opening = text.partition("###")[0].strip()
        if found or opening:
            chapters.append(Chapter(title, anchor, opening, found))
    return chapters


@cache
def mishaps() -> dict[str, Mishap]:
    """Every mishap that any game can have, by its anchor."""
    return {mishap.anchor: mishap for chapter in mishaps_of(None) for mishap in chapter.mishaps}
