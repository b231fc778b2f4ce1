"""The book's own Markdown pages: its contents, the common rules, the hand chart and the glossary."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.text import slugify

from rulebook.engine.loading.front_matter import read_page

FOLDER = Path(__file__).parent

_SECTION = re.compile(r"^## (?P<title>[^\n{]+?)(?: \{#(?P<anchor>[a-z-]+)\})?\n(?P<text>.*?)(?=^## |\Z)", re.M | re.S)


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    anchor: str
    text: str


@dataclass(frozen=True, slots=True)
class Book:
    families: dict[str, str]  # in the catalogue's order, each with a line about it
    first_game: str  # the variant that the judge and the home page start from


@cache
def sections(page: str) -> tuple[Section, ...]:
    return tuple(
        Section(found["title"], found["anchor"] or slugify(found["title"].partition(",")[0]), found["text"].strip())
        for found in _SECTION.finditer(read_page(FOLDER / f"{page}.md")[1])
    )


@cache
def book() -> Book:
    settings, _ = read_page(FOLDER / "contents.md")
    return Book({section.title: section.text for section in sections("contents")}, settings["first_game"])


@cache
def linked_terms() -> dict[str, str]:
    """The glossary's words that are worth a link wherever they first appear, each with its anchor."""
    plain = read_page(FOLDER / "glossary.md")[0]["unlinked"]
    words = {word: term.anchor for term in sections("glossary") for word in term.title.lower().split(", ")}
    return {word: anchor for word, anchor in words.items() if word not in plain}
