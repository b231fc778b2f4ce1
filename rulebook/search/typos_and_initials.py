"""Forgives slips of the thumb and the ear, without bending a word that the book lacks into one that it has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulebook.engine.words import number

from .indexed_pages import Document
from .stems_and_synonyms import language, squashed, words_of

SHORTEST_PARTED = 9  # a shorter word too often falls into others by chance

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column + row / 3) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}
_NEIGHBOURS = {
    (a, b)
    for a, b in product(_KEYS, repeat=2)
    if max(abs(x - y) for x, y in zip(_KEYS[a], _KEYS[b], strict=True)) < 1.1
}
_SAME_SOUND = {pair for letters in ("sz", "ck", "cs", "gj") for pair in product(letters, repeat=2)}
_VOWELS = set(product("aeiouy", repeat=2))
_PLURAL = re.compile(r"..+[^aeious]s")
_DOUBLED = re.compile(r"(.)\1+")


def undoubled(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


class Speller:
    """`headings` are the words of each title and alias. `others` are those of the questions that pages answer."""

    def __init__(self, headings: Sequence[Sequence[str]], others: Iterable[Sequence[str]]) -> None:
        phrases = [*headings, *others]
        self._uses = Counter(word for phrase in phrases for word in phrase)
        self._headwords = {word for heading in headings for word in heading}
        self._apart = {a + b: [a, b] for phrase in phrases for a, b in pairwise(phrase) if len(a) > 1}
        self._by_undoubled = {undoubled(word): word for word in self._uses if len(word) > 3}
        self._targets = [word for word, _ in self._uses.most_common() if len(word) > 3]

    def joined(self, words: Sequence[str]) -> list[str]:
        """With "base ball" as one word."""
        result: list[str] = []
        for word in words:
            if result and len(result[-1]) > 2 and len(word) > 2 and result[-1] + word in self._headwords:
                result[-1] += word
            else:
                result.append(word)
        return result

    def completed(self, words: Sequence[str]) -> list[str]:
        """The words of headings that begin as the last does, the likeliest first. A plural is a finished word."""
        start, before = words[-1], "".join(words[-2:-1])
        if _PLURAL.fullmatch(start):
            return []
        begun = (word for word in self._headwords if word.startswith(start))
        return sorted(begun, key=lambda word: (before + word not in self._apart, -self._uses[word], word))

    def mended(self, word: str) -> list[str]:
        """What an unknown word was meant to be: a word, two that were run together, or nothing."""
        if word in self._apart:
            return self._apart[word]
        if len(word) < 4 or not word.isalpha():
            return []
        if meant := self._by_undoubled.get(undoubled(word)):
            return [meant]
        if len(word) > 6:
            near = process.extractOne(undoubled(word), list(self._by_undoubled), scorer=OSA.distance, score_cutoff=1)
            if near:
                return [self._by_undoubled[near[0]]]
        close = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=min(3, max(1, len(word) - 5)))
        return [meant for meant, slips, _ in close if self._is_a_slip(word, meant, slips)][:1]

    def _is_a_slip(self, typed: str, meant: str, slips: float) -> bool:
        """Short words lie close together, so the shorter the word, the likelier the slip has to be."""
        if slips > 2:
            return typed[:4] == meant[:4] and typed[-2:] == meant[-2:]
        if slips > 1:
            return typed[:2] == meant[:2] and (len(typed) > 7 or sorted(typed) == sorted(meant) or len(meant) > 7)
        if sorted(typed) == sorted(meant):
            return True
        if len(typed) != len(meant):
            return len(typed) > 6 or (typed[0] == meant[0] and (len(typed) > 4 or meant in self._headwords))
        swap = next((a, b) for a, b in zip(typed, meant, strict=True) if a != b)
        if swap in _SAME_SOUND or len(typed) > 6:
            return True
        return len(typed) > 4 and typed[0] == meant[0] and (swap in _NEIGHBOURS or swap in _VOWELS)

    def parted(self, word: str) -> list[str]:
        """The fewest words that were run together to make a long one, or nothing."""
        ways: dict[int, list[str]] = {0: []}  # by how many letters they use
        for end in range(2, len(word) + 1):
            found = [[*way, word[start:end]] for start, way in ways.items() if self._stands_alone(word[start:end])]
            if found:
                ways[end] = min(found, key=len)
        return ways.get(len(word), []) if len(word) >= SHORTEST_PARTED else []

    def _stands_alone(self, word: str) -> bool:
        return self._uses[word] > (0 if len(word) > 2 else 3) and len(word) > 1


FEWEST_INITIALS = 3
MOST_SLIPS, LETTERS_TO_A_SLIP = 3, 4

_DIGITS = {number(digit): str(digit) for digit in range(10)}


def _letters(words: Sequence[str]) -> str:
    return undoubled(squashed(language().tokens(words)))


def _initials(words: Sequence[str]) -> set[str]:
    """With and without the little words, and with a number as a letter or a digit: "scs" and "7cs"."""
    ways = (words, [word for word in words if word not in language().ignored])
    found = {"".join(digits.get(word, word)[0] for word in way) for way in ways for digits in (_DIGITS, {})}
    return {initials for initials in found if len(initials) >= FEWEST_INITIALS}


class WholeNames:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._by_letters: dict[str, list[str]] = {}
        self._by_initials: dict[str, list[str]] = {}
        self._respelt: dict[str, list[str]] = {}
        for document in sorted(documents, key=lambda each: -each.standing):
            title = words_of(document.title)
            for name in (title, *map(words_of, document.aliases)):
                if len(name) > 1:
                    for spelling in (name, language().without_ends(name)[1]):
                        self._by_letters.setdefault(_letters(spelling), name)
                if document.slug:
                    self._by_initials = dict.fromkeys(_initials(name), name) | self._by_initials
                    if OSA.distance(_letters(name), _letters(title)) == 1:
                        self._respelt[_letters(name)] = title

    def with_initials(self, letters: str) -> list[str]:
        """The name of the best-known game that has them."""
        return self._by_initials.get(letters, [])

    def like(self, words: Sequence[str]) -> list[str]:
        """The name of several words that these nearly spell. The right letters vouch for several slips."""
        typed = _letters(words)
        names = [letters for letters in self._by_letters if letters[:1] == typed[:1]]
        slips = min(len(typed) // LETTERS_TO_A_SLIP, MOST_SLIPS)
        found = process.extractOne(typed, names, scorer=OSA.distance, score_cutoff=slips)
        return self._by_letters[found[0]] if found else []

    def respelt(self, words: Sequence[str]) -> list[str]:
        """A game's name, if these words are its other spelling. Any game that shares the name may use either."""
        return self._respelt.get(_letters(words), [])
