"""Shows why a document was found: its matching words marked, and the sentence that has most of them."""

import re
from collections.abc import Callable, Hashable
from html import escape
from textwrap import shorten
from typing import NamedTuple, Protocol, TypeVar

from .documents import Document
from .words import WORD, language, words_of

LONGEST_SENTENCE = 200

_BETWEEN_SENTENCES = re.compile(r"(?<=[.?])\s+(?=[A-Z])")

_T = TypeVar("_T")


class Memory(Protocol):
    def derived(self, function: Callable[..., _T], *args: Hashable, keep: int) -> _T: ...


class _Line(NamedTuple):
    terms: frozenset[str]
    pieces: tuple[tuple[str, str], ...]  # HTML, each with its term if it has one


def _line(text: str) -> _Line:
    found = [(word, match.start(), match.end()) for match in WORD.finditer(text) for word in words_of(match[0])[:1]]
    pieces, done = [], 0
    for token, first, after in language().spans([word for word, _, _ in found]):
        if not token.ignored:
            start, end = found[first][1], found[after - 1][2]
            pieces += [(escape(text[done:start]), ""), (escape(text[start:end]), token.term)]
            done = end
    return _Line(frozenset(term for _, term in pieces if term), (*pieces, (escape(text[done:]), "")))


def _sentences(text: str) -> tuple[tuple[str, frozenset[str]], ...]:
    """A very long one is a table or a picture that has run into the prose."""
    found = [each for each in _BETWEEN_SENTENCES.split(text) if len(each) <= LONGEST_SENTENCE]
    return tuple((each, _line(each).terms) for each in found or [shorten(text, LONGEST_SENTENCE, placeholder="…")])


class Marker:
    def __init__(self, memory: Memory, terms: frozenset[str]) -> None:
        self._memory, self._terms = memory, terms

    def _read(self, text: str) -> _Line:
        return self._memory.derived(_line, text, keep=1024)

    def _matches(self, text: str) -> int:
        return len(self._read(text).terms & self._terms)

    def marked(self, text: str) -> str:
        pieces = self._read(text).pieces
        return "".join([f"<mark>{html}</mark>" if term in self._terms else html for html, term in pieces])

    def best_alias(self, document: Document) -> str:
        """The other name that it was found by, if that matches better than its title."""
        alias = max(document.aliases, key=self._matches, default="")
        return self.marked(alias) if alias and self._matches(alias) > self._matches(document.title) else ""

    def excerpt(self, document: Document, text: str = "") -> str:
        """Its summary, unless only its text matches. `text` stands in for the document's own."""
        text = text or document.text
        if not text or (
            document.summary and any(map(self._matches, (document.title, document.summary, *document.aliases)))
        ):
            return self.marked(document.summary)
        sentences = self._memory.derived(_sentences, text, keep=256)
        sentence, terms = max(sentences, key=lambda each: len(each[1] & self._terms))
        return self.marked(sentence if terms & self._terms else document.summary or sentence)
