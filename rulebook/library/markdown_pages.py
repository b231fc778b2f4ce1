"""The book's own Markdown pages: its contents, the common rules, the hand chart, the glossary and search's words."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.text import slugify

from rulebook.engine.loading.split_front_matter import read_page
from rulebook.engine.table.house_rule_switches import House

FOLDER = Path(__file__).parents[1] / "pages"

_ASKED = re.compile(r"\s*<!-- asked:(.*?)-->", re.S)
_BETWEEN_PASSAGES = re.compile(r"(?:^|\n+)- |\n\n")
_HOUSE_RULE = re.compile(r"\{(?P<switch>[a-z-]+)(?:=(?P<value>[a-z0-9-]+): (?P<words>[^}]*))?\}")


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph, a table or an item of a list."""

    text: str
    asked: tuple[str, ...]  # the questions that it answers


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    anchor: str
    text: str
    passages: tuple[Paragraph, ...]


@dataclass(frozen=True, slots=True)
class Book:
    families: dict[str, str]  # in the catalogue's order, each with a line about it
    first_game: str  # the variant that the judge and the home page start from
    best_known: tuple[str, ...]  # slugs, the best known first


def _passage(text: str) -> Paragraph:
    asked = [" ".join(question.split()) for found in _ASKED.findall(text) for question in found.split(";")]
    return Paragraph(_ASKED.sub("", text).strip(), tuple(asked))


def headed(marks: str, text: str) -> list[tuple[str, str, str]]:
    """The title, anchor and text under each heading of one level. An anchor is written {#so} or (#so), if at all."""
    pieces = re.split(rf"^{marks} (.+?)(?: [{{(]#([a-z-]+)[)}}])?\n", text, flags=re.M)
    headings = zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    return [(title, anchor or slugify(title.partition(",")[0]), body) for title, anchor, body in headings]


@cache
def sections(page: str) -> list[Section]:
    found = []
    for title, anchor, text in headed("##", read_page(FOLDER / f"{page}.md")[1]):
        passages = tuple(_passage(each) for each in _BETWEEN_PASSAGES.split(text) if each.strip())
        found.append(Section(title, anchor, _ASKED.sub("", text).strip(), passages))
    return found


def under(house: House, text: str) -> str:
    """Some of the common rules, with each house rule as this table has it. One that is not standard is marked."""

    def filled(found: re.Match[str]) -> str:
        switch = found["switch"]
        if found["value"]:
            return found["words"] if house[switch] == found["value"] else ""
        return f"**House rule:** {house.rule(switch)}" if switch in house.changes else house.rule(switch)

    return _HOUSE_RULE.sub(filled, text).replace("**Ruling:** **House rule:**", "**House rule:**")


@cache
def book() -> Book:
    settings, _ = read_page(FOLDER / "contents.md")
    families = {section.title: section.text for section in sections("contents")}
    return Book(families, settings["first_game"], tuple(settings["best_known"]))


@cache
def linked_terms() -> dict[str, str]:
    """The glossary's words that are worth a link wherever they first appear, each with its anchor."""
    plain = read_page(FOLDER / "glossary.md")[0]["unlinked"]
    words = {word: term.anchor for term in sections("glossary") for word in term.title.lower().split(", ")}
    return {word: anchor for word, anchor in words.items() if word not in plain}
