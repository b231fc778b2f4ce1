"""What is stored of a saved game."""

from django.db import models


class SavedGame(models.Model):
    slug = models.CharField(max_length=60, primary_key=True)
    device = models.CharField(max_length=64, db_index=True)  # a hash of its maker's cookie
    saved_at = models.DateTimeField(db_index=True)
    source = models.TextField()  # the file as its maker wrote it
    whole = models.TextField()  # the same game as a file with no parent, from which it is always played
    parent = models.CharField(max_length=60, blank=True)
    parent_rules = models.CharField(max_length=64, blank=True)  # a hash, to tell whether the parent has changed since
    written_rules = models.JSONField(default=list)
    figures = models.JSONField(default=dict)  # by the number of players, as far as they have been measured

    def __str__(self) -> str:
        return self.slug
