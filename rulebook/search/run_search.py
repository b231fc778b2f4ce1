"""Reads a search, and answers it from the site's index and the visitor's own games."""

from collections.abc import Iterable
from functools import lru_cache

from django import forms

from rulebook.engine.rules.variant import Variant
from rulebook.library.games_from_files import Catalogue, catalogue

from .finding_saved_games import with_yours_found
from .index_and_ranking import Index, Results
from .indexed_pages import documents

LONGEST_SEARCH = 100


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


def search(query: str, yours: Iterable[Variant] = ()) -> Results:
    return with_yours_found(site_index().search(query), query, yours)
