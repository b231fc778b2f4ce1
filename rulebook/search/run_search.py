"""Reads a search, and answers it from the site's index and the visitor's own games."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from django import forms

from rulebook.engine.rules.variant import Variant
from rulebook.library.book_and_folder_games import Catalogue, catalogue

from .index_and_ranking import Index, Results
from .indexed_pages import Document, documents, game_document
from .stems_and_synonyms import language, squashed, words_of

LONGEST_SEARCH = 100
MOST_GAMES_FOUND = 20
MOST_OTHERS_FOUND = 6


class SearchForm(forms.Form):
    q = forms.CharField(
        required=False,
        max_length=LONGEST_SEARCH,
        error_messages={"max_length": f"That search is too long: the limit is {LONGEST_SEARCH} characters."},
    )


@lru_cache(2)
def _index_of(listed: Catalogue) -> Index:
    return Index(documents(listed.variants.values()))


def site_index() -> Index:
    return _index_of(catalogue())


def best_of(results: Results, among: Sequence[Variant]) -> list[Document]:
    """As many as a page shows, of those games and of everything that is not a game, still in one order."""
    slugs = {game.slug for game in among[:MOST_GAMES_FOUND]}
    others = [document for document in results.documents if not document.slug][:MOST_OTHERS_FOUND]
    return [document for document in results.documents if document.slug in slugs or document in others]


def _terms(*texts: str) -> frozenset[str]:
    return frozenset(part for token in language().tokens(words_of(" ".join(texts))) for part in token[:2])


def _entry(game: Variant) -> tuple[Document, frozenset[str], frozenset[str]]:
    document = game_document(game)
    names = (game.name, *game.aliases)
    return document, _terms(*names), _terms(*names, *document.asked)


def search(query: str, yours: Iterable[Variant] = ()) -> Results:
    """The visitor's own games are few and private, so they stay out of the shared index.

    One that the query names goes first, after any that bears that very name. One that it describes goes last.
    """
    results, tokens = site_index().search(query), language().tokens(words_of(query))
    asked = [token for token in tokens if not token.ignored] or tokens

    def covers(terms: frozenset[str]) -> bool:
        *finished, last = asked
        begun = last.term in terms or any(term.startswith(last.word) for term in terms)
        return begun and all(token.term in terms for token in finished)

    def is_exactly(document: Document) -> bool:
        return squashed(language().tokens(words_of(document.title))) == squashed(tokens)

    entries = [game.derived(_entry) for game in yours] if asked else []
    named = [document for document, names, _ in entries if covers(names)]
    described = [document for document, names, about in entries if covers(about) and not covers(names)]
    if not (named or described):
        return results
    first = sorted([*named, *results.documents[:1]], key=lambda document: not is_exactly(document))
    found, terms = [*first, *results.documents[1:], *described], results.terms | {token.term for token in asked}
    return Results(found, terms) if found[0] in named else replace(results, documents=found, terms=terms)
