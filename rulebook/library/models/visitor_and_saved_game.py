"""Visitors, their browsers, and the games that they have saved."""

from django.db import models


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
