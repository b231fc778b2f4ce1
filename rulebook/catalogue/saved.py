"""Games saved from the builder, as the rest of the site sees them. Only their addresses lead to the database."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from django.http import HttpRequest

from rulebook.engine.analysis.simulation import Counts
from rulebook.engine.rules.variant import Variant

PREFIX = "saved-"
SECRET_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
SECRET_LENGTH = 20  # 100 bits
LONGEST_STEM = 28
ADDRESS = re.compile(rf"{PREFIX}[a-z0-9-]{{1,{LONGEST_STEM}}}-[{SECRET_LETTERS}]{{{SECRET_LENGTH}}}")
YOURS = "Your games"


@dataclass(frozen=True, eq=False, repr=False)
class SavedVariant(Variant):
    saved: ClassVar[bool] = True

    written_rules: tuple[str, ...] = ()  # its maker's own sentences, which change no play


class OutOfReach(Exception):
    """The database that holds a saved game is not answering."""


class Store(Protocol):
    def find(self, slug: str) -> SavedVariant | None:
        """Raises OutOfReach."""

    def made_by(self, request: HttpRequest) -> Sequence[SavedVariant] | None:
        """The visitor's own, the newest first, or None if the database does not answer promptly."""

    def figures(self, slug: str) -> Mapping[str, Counts]:
        """By the number of players, for each size of table whose measuring is finished."""


store: Store


def install(builders: Store) -> None:
    """The builder does this at start, so that the catalogue imports no model."""
    global store
    store = builders


def with_yours(
    families: Mapping[str, Sequence[Variant]], request: HttpRequest, *shown: object
) -> dict[str, list[Variant]]:
    """For a menu of games: the visitor's own come first, after any other saved game that the page shows."""
    yours: list[Variant] = list(store.made_by(request) or ())
    known = {game.slug for game in yours}
    others = {game.slug: game for game in shown if isinstance(game, SavedVariant) and game.slug not in known}
    groups: dict[str, Iterable[Variant]] = {"From a link": others.values(), YOURS: yours}
    for name, games in families.items():
        groups[name] = [*groups.get(name, ()), *games]
    return {name: list(games) for name, games in groups.items() if games}
