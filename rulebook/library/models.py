"""Visitors, their browsers, the games that they have saved, their tables and their nights."""

import secrets
from typing import TypedDict

from django.db import models

from .lineup import Lineup


class Visitor(models.Model):
    """One person. Everything that they store hangs from this row, and is deleted with it."""

    def __str__(self) -> str:
        return f"Visitor {self.pk}"


class Device(models.Model):
    """A browser, known by a hash of its cookie."""

    key = models.CharField(max_length=64, primary_key=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="devices")

    def __str__(self) -> str:
        return f"A device of visitor {self.visitor_id}"


class SavedGame(models.Model):
    slug = models.CharField(max_length=60, primary_key=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="saved_games")
    saved_at = models.DateTimeField(db_index=True)
    source = models.TextField()  # the file as its maker wrote it
    whole = models.TextField()  # the same game as a file with no parent, so that its play never changes
    parent = models.CharField(max_length=60, blank=True)
    written_rules = models.JSONField(default=list)
    figures = models.JSONField(default=dict)  # by the number of players, for each table that has been measured

    def __str__(self) -> str:
        return self.slug


class Ruling(TypedDict):
    game: str  # a slug, or nothing for every game
    text: str


class HomeTable(models.Model):
    """The people whom a visitor plays with, and what they have agreed. Its built games are the visitor's saved ones."""

    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="table")
    regulars = models.JSONField(default=list)
    rules = models.JSONField(default=dict)  # stakes, switches and amounts, by their names in a link
    other_rules = models.JSONField(default=dict)  # a merged table's, until the host has chosen between the two
    favourites = models.JSONField(default=list)  # slugs
    rulings = models.JSONField(default=list)  # each a Ruling

    def __str__(self) -> str:
        return f"The table of visitor {self.visitor_id}"

    def rulings_for(self, slug: str) -> list[str]:
        """Those for every game, and then this game's own. With no slug, only the first."""
        return [each["text"] for game in dict.fromkeys(("", slug)) for each in self.rulings if each["game"] == game]


def new_night_key() -> str:
    return secrets.token_hex(12)


class Night(models.Model):
    key = models.CharField(max_length=24, unique=True, default=new_night_key)  # its address, which guests are given
    table = models.ForeignKey(HomeTable, models.CASCADE, related_name="nights")
    origin = models.CharField(max_length=64)  # the same in every copy of a night, so that a table never gets two
    day = models.DateField()  # of its first hand, or until then the day on which it was planned
    changed_at = models.DateTimeField()
    own_rules = models.JSONField(null=True)  # with none, it follows its table's
    state = models.JSONField()  # a Lineup
    earlier = models.JSONField(default=list)  # the states that Back returns to, the latest last
    step = models.PositiveIntegerField(default=0)  # a form names it, so a second tap or an old tab changes nothing
    thumbs = models.JSONField(default=dict)  # 1 or -1, by slug

    class Meta:
        ordering = ("-changed_at", "-pk")
        constraints = (models.UniqueConstraint(fields=("table", "origin"), name="one_copy_of_a_night"),)

    def __str__(self) -> str:
        return f"A night of table {self.table_id}"

    @property
    def lineup(self) -> Lineup:
        return Lineup.model_validate(self.state)
