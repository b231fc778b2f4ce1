"""Reads pages/mishaps.md: a chapter for each part of a hand, with what can go wrong in it."""

import re
from dataclasses import dataclass
from functools import cache

from rulebook.engine.loading.front_matter import read_page

from .book import FOLDER


@dataclass(frozen=True, slots=True)
class Mishap:
    """Its texts are Markdown, and any but the ruling may be empty."""

    title: str
    anchor: str
    ruling: str
    detail: str
    authority: str
    differences: str  # where the authorities disagree
    own_ruling: str  # where they are silent
    aliases: tuple[str, ...]  # what players call it

    @property
    def text(self) -> str:
        """All that the page says of it, the ruling first."""
        return "\n\n".join(filter(None, (self.ruling, self.detail, self.differences, self.own_ruling)))


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    anchor: str
    text: str  # before its first mishap
    mishaps: tuple[Mishap, ...]


def _headed(marks: str, text: str) -> list[tuple[str, str, str]]:
    """The title, anchor and text under each heading of one level."""
    return re.findall(rf"^{marks} ([^\n]+) \{{#([a-z-]+)\}}\n(.*?)(?=^{marks} |\Z)", text, re.M | re.S)


def _mishap(title: str, anchor: str, text: str) -> Mishap:
    ruling, *paragraphs = text.strip().split("\n\n")

    def take(label: str) -> str:
        for paragraph in paragraphs:
            if paragraph.startswith(label):
                paragraphs.remove(paragraph)
                return " ".join(paragraph.removeprefix(label).split())
        return ""

    authority, differences, own_ruling = take("Authority:"), take("Others differ:"), take("This book’s ruling:")
    aliases = tuple(filter(None, take("Also asked as:").split("; ")))
    return Mishap(title, anchor, ruling, "\n\n".join(paragraphs), authority, differences, own_ruling, aliases)


@cache
def chapters() -> tuple[Chapter, ...]:
    _, page = read_page(FOLDER / "mishaps.md")
    return tuple(
        Chapter(title, anchor, text.partition("###")[0].strip(), tuple(_mishap(*each) for each in _headed("###", text)))
        for title, anchor, text in _headed("##", page)
    )


@cache
def mishaps() -> dict[str, Mishap]:
    """By anchor, in the page's order."""
    return {mishap.anchor: mishap for chapter in chapters() for mishap in chapter.mishaps}
