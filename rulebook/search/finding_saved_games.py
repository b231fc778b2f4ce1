"""Finds a visitor's own saved games. They are few and private, so they stay out of the shared index."""

from collections.abc import Iterable
from dataclasses import replace

from rulebook.engine.rules.variant import Variant

from .index_and_ranking import Results
from .indexed_pages import Document, game_document
from .stems_and_synonyms import language, squashed, words_of


def _terms(*texts: str) -> frozenset[str]:
    return frozenset(part for token in language().tokens(words_of(" ".join(texts))) for part in token[:2])


def _entry(game: Variant) -> tuple[Document, frozenset[str], frozenset[str]]:
    document = game_document(game)
    names = (game.name, *game.aliases)
    return document, _terms(*names), _terms(*names, *document.asked)


def with_yours_found(results: Results, query: str, games: Iterable[Variant]) -> Results:
    """One that the query names goes first, after any that bears that very name. One that it describes goes last."""
    tokens = language().tokens(words_of(query))
    asked = [token for token in tokens if not token.ignored] or tokens

    def covers(terms: frozenset[str]) -> bool:
        *finished, last = asked
        begun = last.term in terms or any(term.startswith(last.word) for term in terms)
        return begun and all(token.term in terms for token in finished)

    def is_exactly(document: Document) -> bool:
        return squashed(language().tokens(words_of(document.title))) == squashed(tokens)

    entries = [game.derived(_entry) for game in games] if asked else []
    named = [document for document, names, _ in entries if covers(names)]
    described = [document for document, names, about in entries if covers(about) and not covers(names)]
    if not (named or described):
        return results
    first = sorted([*named, *results.documents[:1]], key=lambda document: not is_exactly(document))
    found = replace(results, documents=[*first, *results.documents[1:], *described])
    found = replace(found, terms=results.terms | {token.term for token in asked})
    return replace(found, sure=False, read_as="", unknown=()) if first and first[0] in named else found
