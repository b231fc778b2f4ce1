"""Shows why a document was found: its matching words marked, and the sentence that has most of them."""

import re
from functools import lru_cache
from html import escape
from textwrap import shorten
from typing import NamedTuple

from .documents import Document
from .words import WORD, language, words_of

LONGEST_SENTENCE = 200

_SPACE_BEFORE_STOP = re.compile(r" (?=[.,;:])")
_ROW_OF_CARDS = re.compile(r"[♣♦♥♠]\)? \(?\w+[♣♦♥♠]")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?])\s+(?=[A-Z])")


class _Line(NamedTuple):
    terms: frozenset[str]
    pieces: tuple[tuple[str, str], ...]  # HTML, each with its term if it has one


@lru_cache(maxsize=1024)
def _line(text: str) -> _Line:
    found = [(word, match.start(), match.end()) for match in WORD.finditer(text) for word in words_of(match[0])[:1]]
    pieces, done = [], 0
    for token, first, after in language().spans([word for word, _, _ in found]):
        if not token.ignored:
            start, end = found[first][1], found[after - 1][2]
            pieces += [(escape(text[done:start]), ""), (escape(text[start:end]), token.term)]
            done = end
    return _Line(frozenset(term for _, term in pieces if term), (*pieces, (escape(text[done:]), "")))


@lru_cache(maxsize=256)
def _sentences(text: str) -> tuple[tuple[str, frozenset[str]], ...]:
    """One that is very long, or has a row of cards, is a table or a picture that has run into the prose."""
    sentences = _BETWEEN_SENTENCES.split(_SPACE_BEFORE_STOP.sub("", text))
    found = [each for each in sentences if len(each) <= LONGEST_SENTENCE and not _ROW_OF_CARDS.search(each)]
    return tuple((each, _line(each).terms) for each in found or [shorten(text, LONGEST_SENTENCE, placeholder="…")])


class Marker:
    def __init__(self, terms: frozenset[str]) -> None:
        self._terms = terms

    def _matches(self, text: str) -> int:
        return len(_line(text).terms & self._terms)

    def marked(self, text: str) -> str:
        pieces = _line(text).pieces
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
        sentences = _sentences(text)
        sentence, terms = max(sentences, key=lambda each: len(each[1] & self._terms))
        return self.marked(sentence if terms & self._terms else document.summary or sentence)
