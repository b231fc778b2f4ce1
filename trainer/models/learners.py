"""A learner, and the code that joins another browser to them."""

from django.db import models

from rulebook.library.models import Visitor


class Learner(models.Model):
    visitor = models.OneToOneField(Visitor, models.CASCADE, related_name="learner")
    # A running tally of the attempts, so that no page has to read them all. It can always be rebuilt from them.
    tally = models.JSONField(null=True)
    minute = models.BigIntegerField(default=0)
    answers_this_minute = models.IntegerField(default=0)
    bookmark = models.JSONField(null=True)  # what they last practised, as the fields of its link

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class Transfer(models.Model):
    """A code that joins another device to a learner. Only its hash is stored."""

    learner = models.OneToOneField(Learner, models.CASCADE)
    code = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A code for learner {self.learner_id}"
