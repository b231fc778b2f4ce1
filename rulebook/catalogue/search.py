"""Full-text search over variants, the glossary, the common rules, and whatever else an app adds."""

import re
import sqlite3
import threading
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rulebook.engine.errors import InputError
from rulebook.engine.explain.rule_text import rules_by_key, rulings
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import number
from rulebook.pages import sections
from rulebook.web.markup import plain

MAX_QUERY = 100
GAME = "Game"

_SPELLINGS = {str(digit): number(digit) for digit in range(2, 11)} | {"hi": "high", "lo": "low", "deuce": "two"}
_RUN_TOGETHER = {"hilo": "hi lo", "highlow": "high low", "nopeek": "no peek", "08": "8", "o8": "8"}
_FILLER = {"a", "an", "and", "game", "how", "is", "of", "or", "play", "poker", "rules", "the", "to", "what"}
_OPEN, _CLOSE = "\x02", "\x03"
_MATCHED = re.compile(f"{_OPEN}.*?{_CLOSE}")


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    kind: str
    url: str
    title: str
    aliases: tuple[str, ...]
    summary: str
    text: str
    slug: str = ""


@dataclass(frozen=True, slots=True)
class Hit:
    document: Document
    title: SafeString
    aliases: SafeString  # only where one matched
    excerpt: SafeString


def documents(variants: Mapping[str, Variant]) -> Iterator[Document]:
    for slug, variant in variants.items():
        rules = [
            rule.text
            for rule in rules_by_key(variant).values()
            if rule.key.startswith(("wild", "trig", "sup", "share"))
        ]
        text = " ".join([plain(variant.prose), *rules, *rulings(variant), f"{variant.family}."])
        yield Document(GAME, f"/variants/{slug}/", variant.name, variant.aliases, variant.summary, text, slug)
    for kind, page in (("Glossary", "glossary"), ("Rules", "rules")):
        for section in sections(page):
            title, *aliases = section.title.split(", ")
            yield Document(kind, f"/{page}/#{section.anchor}", title, tuple(aliases), "", plain(section.text))
    for source in SOURCES:
        yield from source()


SOURCES: list[Callable[[], Iterable[Document]]] = []


def words_of(text: str) -> list[str]:
    """Lower case and without accents, with numbers apart from letters, so that "Heinz57" is two words."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))
    found = re.findall(r"[^\W\d_]+|[0-9]+", bare)
    return " ".join(_RUN_TOGETHER.get(word, word) for word in found).split()


def _squashed(text: str) -> str:
    """What is left of a name however it is spelt or spaced: "7-card stud" and "Seven Card Stud" come out the same."""
    return "".join(_SPELLINGS.get(word, word) for word in words_of(text))


def _marked(text: str) -> SafeString:
    return mark_safe(escape(text).replace(_OPEN, "<mark>").replace(_CLOSE, "</mark>"))


def _covered(title: str, aliases: str) -> float:
    """How much of a page's name was matched, so that a game comes before its longer-named variations."""
    names = [name for name in (title, *aliases.split(" · ")) if _OPEN in name]
    return max((sum(map(len, _MATCHED.findall(name))) / len(name) for name in names), default=0)


class Index:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = list(documents)
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.execute("CREATE VIRTUAL TABLE pages USING fts5(title, aliases, summary, text, tokenize=porter)")
        rows = [(at, d.title, " · ".join(d.aliases), d.summary, d.text) for at, d in enumerate(self.documents)]
        self._database.executemany("INSERT INTO pages (rowid, title, aliases, summary, text) VALUES (?,?,?,?,?)", rows)
        self._vocabulary = sorted({word for row in rows for word in words_of(" ".join(row[1:]))})
        self._prefixes = {word[:end] for word in self._vocabulary for end in range(1, len(word) + 1)}
        # Titles come before aliases, so that a game's own name puts it ahead of one that borrows the name.
        named = [(d.title, at) for at, d in enumerate(self.documents)]
        named += [(alias, at) for at, d in enumerate(self.documents) for alias in d.aliases]
        self._names, self._owners = [_squashed(name) for name, _ in named], [at for _, at in named]

    def search(self, query: str) -> list[Hit]:
        """Exact names first, then text by rank, then names that are nearly right."""
        if len(query) > MAX_QUERY:
            raise InputError(f"That search is too long: the limit is {MAX_QUERY} characters.")
        typed = words_of(query)
        words = [word for word in typed if word not in _FILLER] or typed
        if not words:
            return []
        matches, name = self._matches(words), _squashed(query)
        spellings = (name, _squashed(" ".join(words)))
        exact = [at for other, at in zip(self._names, self._owners, strict=True) if other in spellings]
        near = [
            at for other, at in zip(self._names, self._owners, strict=True) if len(name) > 4 and other.startswith(name)
        ]
        if not (exact or matches or near):
            close = process.extract(name, self._names, scorer=fuzz.ratio, score_cutoff=75, limit=8)
            near = [self._owners[place] for _, _, place in close]
        return [matches.get(at) or self._by_name(at) for at in dict.fromkeys([*exact, *matches, *near])]

    def _by_name(self, at: int) -> Hit:
        document = self.documents[at]
        title, excerpt = f"{_OPEN}{document.title}{_CLOSE}", document.summary or document.text[:120]
        return Hit(document, _marked(title), _marked(" · ".join(document.aliases)), _marked(excerpt))

    def _either(self, word: str, last: bool) -> str:
        """The word, its other spellings and, if no page has it, the nearest words that one does."""
        meant = _SPELLINGS.get(word, word)
        options = {word, meant, *(short for short, long in _SPELLINGS.items() if long == meant)}
        if word not in self._prefixes and len(word) > 3:
            slips = 1 if len(word) < 8 else 2
            close = process.extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=3)
            options |= {other for other, _, _ in close}
        unfinished = last and not word.isdigit() and len(options) == 1
        return "(" + " OR ".join(f'"{option}"{"*" * unfinished}' for option in sorted(options)) + ")"

    def _matches(self, words: list[str]) -> dict[int, Hit]:
        expression = " AND ".join(self._either(word, word is words[-1]) for word in words)
        with self._lock:
            rows = self._database.execute(
                "SELECT rowid, highlight(pages, 0, :open, :close), highlight(pages, 1, :open, :close),"
                " highlight(pages, 2, :open, :close), snippet(pages, 3, :open, :close, '…', 16)"
                " FROM pages WHERE pages MATCH :expression ORDER BY bm25(pages, 20, 15, 4, 1)",
                {"open": _OPEN, "close": _CLOSE, "expression": expression},
            ).fetchall()
        hits = {}
        for at, title, aliases, summary, snippet in sorted(rows, key=lambda row: -_covered(row[1], row[2])):
            excerpt = summary if summary and _OPEN in title + aliases + summary else snippet
            hits[at] = Hit(self.documents[at], _marked(title), _marked(aliases * (_OPEN in aliases)), _marked(excerpt))
        return hits
