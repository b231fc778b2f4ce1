"""Finds a game by its slug, whether the catalogue lists it or a visitor saved it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from django.http import Http404

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import did_you_mean, nearest, quoted

from . import saved_games
from .book_and_folder_games import catalogue
from .database_busy_or_down import DATABASE_ERRORS


class _Reachable(Mapping[str, Variant]):
    """Lists the catalogue's games, and also finds any saved game whose address is asked for."""

    def __init__(self, listed: Mapping[str, Variant]) -> None:
        self._listed = listed

    def __getitem__(self, slug: str) -> Variant:
        game = self._listed.get(slug) or (saved_games.ADDRESS.fullmatch(slug) and saved_games.find(slug))
        if not game:
            raise KeyError(slug)
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)


def variants() -> Mapping[str, Variant]:
    """By slug, in the catalogue's order. A saved game can be looked up here, but is never listed."""
    return _Reachable(catalogue().variants)


class NoSuchGame(Http404):
    def __init__(self, slug: str) -> None:
        super().__init__(f"There is no game at {quoted(slug)}.")
        self.meant = nearest(slug, variants())


def variant_or_404(slug: str) -> Variant:
    if (variant := variants().get(slug)) is None:
        raise Http404(unknown_variant(slug)) if slug.startswith(saved_games.PREFIX) else NoSuchGame(slug)
    return variant


def unknown_variant(slug: str, what: str = "game at") -> str:
    if slug.startswith(saved_games.PREFIX):
        return "There is no saved game at that address. The link may be cut short, or its maker may have deleted it."
    return f"There is no {what} {quoted(slug)}. {did_you_mean(slug, variants())}"


def games_named(slugs: Iterable[str]) -> list[Variant]:
    """Those that this server has. With the database down, that leaves out saved games."""
    games = []
    for slug in slugs:
        with suppress(KeyError, *DATABASE_ERRORS):
            games.append(variants()[slug])
    return games
