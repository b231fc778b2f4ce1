"""Recognises a whole name that is badly typed: with several slips, with no spaces, or as its initials."""

from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulebook.engine.words import number

from .documents import Document
from .spelling import undoubled
from .words import language, squashed, words_of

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


class Names:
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
