"""Finds the words of poker that a screen uses before any screen has explained them."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from rulebook.engine.words import upper_first
from rulebook.library.markdown_pages import Section, sections
from rulebook.web import markdown_to_html

from .screen_parts import Passage

# The screens use these in their everyday sense too, so the glossary's would mislead. Where a game needs the other
# sense, a screen's own sentence gives it.
EVERYDAY = frozenset({"high", "low", "share", "set", "run", "limit", "complete", "natural", "seventh street"})
SHORT_ENTRY = 90  # characters


@cache
def _entries() -> dict[str, Section]:
    return {word: entry for entry in sections("glossary") for word in entry.title.lower().split(", ")}


@cache
def _any_word() -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted(_entries(), key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({words})(?:s|es|d|ed|ing)?(?![\w-])")


def _words_in(text: str) -> list[str]:
    return [word for word in _any_word().findall(text.lower()) if word not in EVERYDAY]


def meaning(word: str) -> str:
    """Its entry in the glossary or, where that is long, the first sentence."""
    entry = markdown_to_html.plain(_entries()[word].text)
    return entry if len(entry) <= SHORT_ENTRY else re.split(r"(?<=\.) (?=[A-Z])", entry)[0]


def new_words(texts: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """Each with its meaning, and so too any word that a meaning needs."""
    found: dict[str, str] = {}
    waiting = [word for text in texts for word in _words_in(text)]
    for word in waiting:
        if not _is_plain(word, [*known, *found]):
            found[word] = meaning(word)
            waiting += _words_in(found[word])
    return {upper_first(word): text for word, text in found.items()}


def _is_plain(word: str, known: Collection[str]) -> bool:
    """Whoever knows "wild" knows "wild card", but "trips" is not plain from "three of a kind"."""
    return any(_entries()[other] is _entries()[word] and (word in other or other in word) for other in known)


def words_explained(passages: Iterable[Passage]) -> set[str]:
    """By the passages' own sentences, and by the rows of a chart."""
    texts: list[str] = []
    for passage in passages:
        texts += [word for line in (*passage.lines, *passage.after) for word in line[1::2]]
        texts += [*passage.choices, *(row.name for row in passage.rows if passage.kind == "chart")]
    return {word for text in texts for word in _words_in(text)}
