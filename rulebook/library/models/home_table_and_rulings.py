"""A visitor's table: its regulars, rules, rulings and favourites, and how many of each it can hold."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import models

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant

from ..lineup_and_next_deal import is_named
from ..table_and_lineup_limits import MAX_FAVOURITES, MAX_NIGHTS, MAX_REGULARS, MAX_RULES, MAX_RULINGS
from .visitor_and_saved_game import Visitor

if TYPE_CHECKING:
    from .night_and_undo import Night


class HomeTable(models.Model):
    """The people whom a visitor plays with, and what they have agreed. Its built games are the visitor's saved ones."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="table")
    regulars = models.JSONField(default=list)
    rules = models.JSONField(default=dict)  # stakes, switches and amounts, by their names in a link
    other_rules = models.JSONField(default=dict)  # a merged table's, until the host has chosen between the two
    favourites = models.JSONField(default=list)  # slugs
    rulings = models.JSONField(default=list)  # each a "text" and a "game", which is empty for every game

    def __str__(self) -> str:
        return f"The table of visitor {self.visitor_id}"

    def rulings_on(self, slug: str) -> list[str]:
        """With no slug, those for every game."""
        return [each["text"] for each in self.rulings if each["game"] == slug]

    def game_rulings(self, game: Variant) -> list[str]:
        """A table’s own game also shows its parent’s, under the parent’s name, since it may have changed that rule."""
        own = self.rulings_on(game.slug)
        if not (game.own and game.parent):
            return own
        return own + [
            f"For {game.parent.name}: {text}" for text in self.rulings_on(game.parent.slug) if text not in own
        ]

    def rulings_for(self, game: Variant) -> list[str]:
        return self.rulings_on("") + self.game_rulings(game)

    def latest_nights(self, most: int = 24) -> list["Night"]:
        """The last to be changed comes first."""
        return list(self.nights.defer("earlier")[:most]) if self.pk else []

    def tonight(self) -> "Night | None":
        """The night that is planned or being dealt: the last to be changed, unless it is over."""
        return next((night for night in self.latest_nights(1) if not night.lineup.over), None)

    def add_regulars(self, names: Iterable[str]) -> None:
        """A name is the same in any case."""
        by_spelling: dict[str, str] = {}
        for name in filter(None, (*self.regulars, *names)):
            by_spelling.setdefault(name.casefold(), name)
        self.regulars = list(by_spelling.values())

    def add_players(self, names: Iterable[str]) -> None:
        """Whoever is named in a night becomes a regular, while there is room."""
        self.add_regulars(filter(is_named, names))
        del self.regulars[MAX_REGULARS:]

    def check_limits(self, nights: int = 0) -> None:
        for count, most, what in (
            (len(self.regulars), MAX_REGULARS, "regulars"),
            (len(self.favourites), MAX_FAVOURITES, "favourites"),
            (len(self.rulings), MAX_RULINGS, "rulings"),
            (len(self.rules), MAX_RULES, "rules and amounts"),
            (nights, MAX_NIGHTS, "nights"),
        ):
            if count > most:
                raise InputError(f"A table holds at most {most} {what}, so nothing was changed. Remove some first.")
