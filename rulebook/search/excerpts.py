"""Shows why a document was found: its matching words marked, and the sentence that has most of them."""

import re
from textwrap import shorten

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .indexed_pages import Document
from .stems_and_synonyms import WORD, language, terms_of, words_of

LONGEST_SENTENCE = 200

_SPACE_BEFORE_STOP = re.compile(r" (?=[.,;:])")
_ROW_OF_CARDS = re.compile(r"[♣♦♥♠]\)? \(?\w+[♣♦♥♠]")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?])\s+(?=[A-Z])")


def _sentences(text: str) -> list[str]:
    """One that is very long, or has a row of cards, is a table or a picture that has run into the prose."""
    sentences = _BETWEEN_SENTENCES.split(_SPACE_BEFORE_STOP.sub("", text))
    found = [each for each in sentences if len(each) <= LONGEST_SENTENCE and not _ROW_OF_CARDS.search(each)]
    return found or [shorten(text, LONGEST_SENTENCE, placeholder="…")]


class Highlighter:
    def __init__(self, terms: frozenset[str]) -> None:
        self._terms = terms

    def _matches(self, text: str) -> int:
        return len(self._terms.intersection(terms_of(language().tokens(words_of(text)))))

    def marked(self, text: str) -> SafeString:
        found = [(word, *match.span()) for match in WORD.finditer(text) for word in words_of(match[0])[:1]]
        pieces, done = [], 0
        for token, first, after in language().spans([word for word, _, _ in found]):
            if token.term in self._terms and not token.ignored:
                start, end = found[first][1], found[after - 1][2]
                pieces += [(text[done:start], False), (text[start:end], True)]
                done = end
        return render_to_string("search/marked.html", {"pieces": [*pieces, (text[done:], False)]})

    def best_alias(self, document: Document) -> str:
        """The other name that it was found by, if that matches better than its title."""
        alias = max(document.aliases, key=self._matches, default="")
        return self.marked(alias) if alias and self._matches(alias) > self._matches(document.title) else ""

    def excerpt(self, document: Document, text: str = "") -> SafeString:
        """Its summary, unless only its text matches. `text` stands in for the document's own."""
        text = text or document.text
        if not text or (
            document.summary and any(map(self._matches, (document.title, document.summary, *document.aliases)))
        ):
            return self.marked(document.summary)
        sentence = max(_sentences(text), key=self._matches)
        return self.marked(sentence if self._matches(sentence) else document.summary or sentence)
