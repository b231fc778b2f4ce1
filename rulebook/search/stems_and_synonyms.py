"""Turns text into the terms that search compares. What it knows of English is in pages/search.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from Stemmer import Stemmer

from rulebook.engine.cards.card import Rank, Suit
from rulebook.engine.loading.split_front_matter import read_page
from rulebook.library.markdown_pages import FOLDER

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|[0-9]+")
_DROPPED = re.compile("['’\u0300-\u036f]")


class Token(NamedTuple):
    word: str  # in the book's own spelling, so that "hi-lo" is "highlow"
    term: str  # without its ending
    ignored: bool


def words_of(text: str) -> list[str]:
    """Lower case, without accents or apostrophes, and with numbers apart from letters: "Heinz57" is two words."""
    return WORD.findall(_DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold()))


def stems_of(words: Sequence[str]) -> list[str]:
    # Threads may not share a stemmer, and one with no cache costs next to nothing to make.
    stems: list[str] = Stemmer("english", 0).stemWords(words)
    return stems


def squashed(tokens: Sequence[Token]) -> str:
    """What is left of a name however it is spelt or spaced: "7-card stud" and "Seven Card Stud" come out the same."""
    return "".join(token.word for token in tokens)


def terms_of(tokens: Iterable[Token]) -> list[str]:
    return [token.term for token in tokens if not token.ignored]


def _for_each_card(phrases: Sequence[str]) -> list[str]:
    """With {card} as the name of every card in turn."""
    cards = [f"{rank.name} of {suit.name}" for rank in Rank for suit in Suit]
    return list(dict.fromkeys(phrase.format(card=card) for phrase in phrases for card in cards))


class Language:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.ignored = frozenset(settings["ignored"].split())
        self.described: Mapping[str, Sequence[str]] = settings["described"]  # by slug
        self.words = set(self.ignored)  # all that it has an entry for
        self._hints = [(f" {cue} ", kind) for kind, trigger_cards in settings["hints"].items() for cue in trigger_cards]
        self._subject = [stems_of(words_of(name)) for name in settings["subject"]]
        self._phrases: dict[str, list[tuple[list[str], Token]]] = {}  # by their first stem, the longest first
        for meant, others in settings["same"].items():
            word = "".join(words_of(meant))
            token = Token(word, stems_of([word])[0], ignored=False)
            for phrase in map(words_of, (meant, *_for_each_card(others))):
                self.words.update(phrase)
                stems = stems_of(phrase)
                self._phrases.setdefault(stems[0], []).append((stems, token))
        for phrases in self._phrases.values():
            phrases.sort(key=lambda phrase: -len(phrase[0]))

    def tokens(self, words: Sequence[str]) -> list[Token]:
        return [token for token, _, _ in self.spans(words)]

    def without_ends(self, words: Sequence[str]) -> tuple[Sequence[str], Sequence[str], Sequence[str]]:
        """The ignored words at the start, what lies between, and those at the end."""
        kept = [place for place, word in enumerate(words) if word not in self.ignored] or [0, len(words)]
        return words[: kept[0]], words[kept[0] : kept[-1] + 1], words[kept[-1] + 1 :]

    def spans(self, words: Sequence[str]) -> Iterator[tuple[Token, int, int]]:
        """Each token, with the places of its first word and of the word after its last."""
        stems, place = stems_of(words), 0
        while place < len(words):
            for phrase, token in self._phrases.get(stems[place], ()):
                if stems[place : place + len(phrase)] == phrase:
                    yield token, place, place + len(phrase)
                    place += len(phrase)
                    break
            else:
                yield Token(words[place], stems[place], words[place] in self.ignored), place, place + 1
                place += 1

    def without_subject(self, tokens: Sequence[Token]) -> list[Token]:
        """The rest of a question such as "how many raises in stud", or nothing if it does not name the subject."""
        terms = [token.term for token in tokens]
        for name in self._subject:
            for place in range(len(terms)):
                if terms[place : place + len(name)] == name:
                    return [*tokens[:place], *tokens[place + len(name) :]]
        return []

    def kinds_hinted(self, words: Sequence[str]) -> set[str]:
        text = f" ^ {' '.join(words)} "
        return {kind for cue, kind in self._hints if cue in text}


@cache
def language() -> Language:
    return Language(read_page(FOLDER / "search.md")[0])
