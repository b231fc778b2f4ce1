"""Ranks documents. A query is worth as much as its words are rare, and a document scores for the part that it covers.

It scores again for the name, alias or question of its own that is most like the query. An index never changes once it
is built, so searches take no lock.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from .indexed_pages import Document
from .stems_and_synonyms import Token, language, squashed, stems_of, terms_of, words_of
from .typos_and_initials import SHORTEST_PARTED, Speller, WholeNames

# So that no query costs much more than an ordinary one.
MOST_TERMS = 8
MOST_MENDED = 4
MOST_COMPLETIONS = 6
LONGEST_QUESTION, LONGEST_NAME = 16, 8  # in words

# What a term is worth in each part of a document. In running text, it is worth more the shorter the text.
_IN_NAME, _IN_QUESTION, _IN_SUMMARY, _IN_TEXT = 1.0, 0.7, 0.75, 0.6
# What is added when the whole query is a document's title, alias or question.
_IS_TITLE, _IS_ALIAS, _IS_QUESTION = 0.6, 0.5, 0.4
_SAME_WORDING, _HINTED, _STANDING = 0.2, 0.15, 0.06
_NAMED, _WITHOUT_SUBJECT, _UNKNOWN_RARITY = 0.25, 0.85, 3.5

# The scores below which a document is not listed, and from which it is offered as the answer.
_LEAST, _LEAST_BESIDE_UNKNOWN, _LEAST_OF_BEST, _SURE = 0.1, 0.25, 0.3, 0.9


class _Name(NamedTuple):
    document: int
    terms: frozenset[str]
    wording: frozenset[str]  # with the ignored words, which tell "who brings it in" from "what is a bring-in"


@dataclass(frozen=True, slots=True)
class Results:
    documents: Sequence[Document] = ()  # best first, and one for each address
    terms: frozenset[str] = frozenset()  # that were looked for
    sure: bool = False  # the first is a close enough match to offer as the answer
    read_as: str = ""  # the query with its slips mended, if it had any
    unknown: tuple[str, ...] = ()  # its words that the book does not have


class Index:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = tuple(documents)
        self._worth: dict[str, dict[int, float]] = defaultdict(dict)  # of each term, in each document
        self._names: list[_Name] = []
        self._names_with: dict[str, list[int]] = defaultdict(list)
        self._exactly: dict[str, dict[int, float]] = defaultdict(dict)
        self._games_called: dict[str, list[int]] = defaultdict(list)
        self._known = set(stems_of(list(language().words)))
        for place, document in enumerate(self.documents):
            self._add(place, document)
        # A name such as Kings or Declare is also an everyday word of the book, and so need not mean the game.
        for name in list(self._games_called):
            uses = self._worth.get(stems_of([name])[0], ())
            if sum(not self.documents[place].slug for place in uses) > 3:
                del self._games_called[name]
        self._rarity = {term: log(1 + len(self.documents) / len(found)) for term, found in self._worth.items()}
        self._name_weights = [sum(self._rarity[term] for term in name.terms) for name in self._names]
        self._whole_names = WholeNames(self.documents)
        self._speller = Speller(
            [words_of(name) for each in self.documents for name in (each.title, *each.aliases)],
            [*(words_of(name) for each in self.documents for name in each.asked), *([w] for w in language().words)],
        )

    def _read(self, text: str) -> list[Token]:
        words = words_of(text)
        self._known.update(stems_of(words))
        return language().tokens(words)

    def _add(self, place: int, document: Document) -> None:
        text = Counter(terms_of(self._read(document.text)))
        brevity = min(1, (20 / max(text.total(), 1)) ** 0.25)
        worth = {term: _IN_TEXT * min(1, brevity * count**0.25) for term, count in text.items()}
        worth |= dict.fromkeys(terms_of(self._read(f"{document.title} {document.summary}")), _IN_SUMMARY)
        names = [(question, _IN_QUESTION, _IS_QUESTION) for question in document.asked]
        names += [(alias, _IN_NAME, _IS_ALIAS) for alias in document.aliases]
        if document.titled:
            names += [(title, _IN_NAME, _IS_TITLE) for title in (document.title, document.slug) if title]
        for name, each_term, whole in names:
            tokens = self._read(name)
            terms = frozenset(terms_of(tokens))
            worth |= {term: max(each_term, worth.get(term, 0)) for term in terms}
            self._exactly[squashed(tokens)][place] = whole
            if document.slug and each_term == _IN_NAME:
                self._games_called[squashed(tokens)].append(place)
            for term in terms:
                self._names_with[term].append(len(self._names))
            self._names.append(_Name(place, terms, frozenset(token.term for token in tokens)))
        for term, value in worth.items():
            self._worth[term][place] = value

    def search(self, query: str) -> Results:
        typed = self._speller.joined(words_of(query))
        endings = self._endings(typed)
        if name := self._as_a_name(typed, unfinished=bool(endings)):
            words, endings = name, []
        else:
            words = [*self._mended(typed[:-1]), typed[-1]] if endings else self._mended(typed)
        readings = [[*words[:-1], ending] for ending in endings] or [words]
        if respelt := self._whole_names.respelt(language().without_ends(words)[1]):
            readings.append(respelt)
        scores: dict[int, float] = {}
        terms: set[str] = set()
        for reading in readings:
            tokens = language().tokens(reading)
            terms.update(terms_of(tokens))
            hinted, rest = language().kinds_hinted(reading), language().without_subject(tokens)
            for place, score in self._scores(tokens, hinted).items():
                scores[place] = max(score, scores.get(place, 0))
            if terms_of(rest) and squashed(tokens) not in self._exactly:
                for place, score in self._scores(rest, hinted, whole=False).items():
                    scores[place] = max(_WITHOUT_SUBJECT * score, scores.get(place, 0))
        best = max(scores.values(), default=0)
        unknown = self._unknown(readings[0])
        least = max(_LEAST_BESIDE_UNKNOWN if unknown else _LEAST, _LEAST_OF_BEST * min(best, 1.5))
        found: dict[str, Document] = {}
        for _, place in sorted((-score, place) for place, score in scores.items() if score >= least):
            found.setdefault(self.documents[place].url, self.documents[place])
        read_as = " ".join(words) if words != typed else ""
        return Results(list(found.values()), frozenset(terms), best >= _SURE and not endings, read_as, unknown)

    def _unknown(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(w for w, stem in zip(words, stems_of(words), strict=True) if stem not in self._known)
        )

    def _endings(self, words: Sequence[str]) -> list[str]:
        """What the last word may become, if it is still being typed. Each is a search, so a long query gets fewer."""
        if not words or words[-1].isdigit() or squashed(language().tokens(words)) in self._exactly:
            return []
        last = words[-1]
        if last in language().words:
            unfinished = len(words) == 1 and (len(last) == 1 or last in language().ignored)
        else:
            unfinished = len(last) < 3 or bool(self._unknown([last]))
        return self._speller.completed(words)[: max(1, MOST_COMPLETIONS // len(words))] if unfinished else []

    def _as_a_name(self, words: list[str], unfinished: bool) -> list[str]:
        """The query with a badly typed name put right, if a name is all that it asks for."""
        before, core, after = language().without_ends(words)
        if len(words) > 1 and all(len(word) == 1 for word in words):
            return self._whole_names.with_initials("".join(words))
        if not self._unknown(words[:-1] if unfinished else words):
            return []
        name = self._whole_names.with_initials("".join(core))
        if not name and (len(core) > 1 or not self._speller.mended(core[0])):
            name = self._whole_names.like(core)
        return [*(before if name[:1] != before[-1:] else before[:-1]), *name, *after] if name else []

    def _meant(self, word: str) -> list[str]:
        mended = self._speller.mended(word) or self._whole_names.with_initials(word) or self._speller.parted(word)
        return mended or (self._whole_names.like([word]) if len(word) >= SHORTEST_PARTED else [])

    def _mended(self, words: list[str]) -> list[str]:
        meant = {word: self._meant(word) for word in self._unknown(words)[:MOST_MENDED]}
        if not all(meant.values()):
            # Beside a word that the book lacks, a short one is more likely its companion than a slip.
            meant = {word: mended for word, mended in meant.items() if len(word) > 6}
        return [part for word in words for part in meant.get(word) or [word]]

    def _games_named(self, tokens: Sequence[Token]) -> set[int]:
        """The games with the longest name that is spelt out inside the query. The book's subject is not one."""
        words = [token.word for token in (language().without_subject(tokens) or tokens)[:LONGEST_QUESTION]]
        for length in range(min(len(words), len(tokens) - 1, LONGEST_NAME), 0, -1):
            names = ("".join(words[start : start + length]) for start in range(len(words) - length + 1))
            if games := {place for name in names for place in self._games_called.get(name, ())}:
                return games
        return set()

    def _scores(self, tokens: Sequence[Token], hinted: set[str], whole: bool = True) -> dict[int, float]:
        asked = dict.fromkeys(terms_of(tokens))
        terms = sorted((term for term in asked if term in self._rarity), key=lambda term: -self._rarity[term])
        # A word that no page has counts against every page, as a fairly rare one would.
        total = sum(self._rarity[term] for term in terms[:MOST_TERMS]) + _UNKNOWN_RARITY * (len(asked) - len(terms))
        scores: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        shared: dict[int, float] = defaultdict(float)
        for term in terms[:MOST_TERMS]:
            rarity = self._rarity[term]
            part = rarity / total
            for place, worth in self._worth[term].items():
                scores[place] += worth * part
                covered[place] += part
            for at in self._names_with.get(term, ()):
                shared[at] += rarity
        wording, fits = {token.term for token in tokens}, defaultdict[int, float](float)
        for at, weight in shared.items():
            name = self._names[at]
            fit = (weight / total) ** 1.4 * (weight / self._name_weights[at]) ** 0.8
            if fit > 0.3:
                fit += _SAME_WORDING * len(wording & name.wording) / len(wording | name.wording)
            fits[name.document] = max(fit, fits[name.document])
        for place, bonus in self._exactly.get(squashed(tokens), {}).items():
            if whole or self.documents[place].slug:
                fits[place] += bonus
                scores.setdefault(place, 1)
                covered[place] = 1
        named = self._games_named(tokens)
        for place, score in scores.items():
            document = self.documents[place]
            favour = 1 + _STANDING * document.standing + (_HINTED if document.kind in hinted else 0)
            if place in named:
                favour += _NAMED
            elif document.slug and hinted and document.kind not in hinted:
                favour -= _HINTED  # a question about poker shares many a word with games that it is not about
            scores[place] = (score + fits.get(place, 0)) * covered[place] ** 0.5 * favour
        return scores
