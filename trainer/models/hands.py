"""A learner’s hands against bots."""

from typing import Self

from django.db import models
from django.urls import reverse

from .learners import Learner


class Hands(models.QuerySet["Hand"]):
    def finished(self) -> Self:
        """Those that count as played: a line tried from a review does not."""
        return self.filter(original=None, net__isnull=False)


class Hand(models.Model):
    """A hand against bots. Its seed and its answers deal it again, exactly as far as it has got."""

    key = models.CharField(max_length=32, primary_key=True)  # random
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="hands", db_index=False)
    original = models.ForeignKey("self", models.CASCADE, null=True, related_name="lines")  # of a line tried again
    sitting = models.CharField(max_length=32)
    number = models.IntegerField(default=1)  # within the sitting
    started_at = models.DateTimeField()

    variant = models.CharField(max_length=80)
    rules = models.JSONField(default=dict)  # the house rules that differ from the standard ones
    opponents = models.CharField(max_length=8)
    coached = models.BooleanField(default=False)  # the coach speaks unasked
    seat = models.SmallIntegerField()  # the visitor's
    stacks = models.JSONField()  # before the ante, from the dealer's left
    pot = models.BigIntegerField(default=0)  # carried from the hand before
    rebuys = models.JSONField(default=list)  # the seats that bought more chips just before it
    bought = models.BigIntegerField()  # all the chips that the visitor has bought at this sitting
    seed = models.CharField(max_length=32)  # it never leaves the server

    answers = models.JSONField(default=list)  # everyone's, each as its place among the options
    choices = models.JSONField(default=list)  # which of the answers are the visitor's
    taps = models.IntegerField(default=0)  # a form made for any other count is stale
    since = models.IntegerField(default=0)  # how many events the visitor had seen before their last tap
    turned = models.IntegerField(default=0)  # the visitor has turned their no-peek cards up to this event
    fingerprint = models.CharField(max_length=32)  # of the rules, and of the table that the answers led to
    net = models.BigIntegerField(null=True)  # the visitor's gain, once it is over
    review = models.JSONField(null=True)  # the coach's word on each of `choices`

    signed = ""  # the address under which a first hand was opened; it is not stored

    objects = Hands.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sitting", "number"], name="one_next_hand")]
        indexes = [models.Index(fields=["learner", "started_at"], name="hands")]

    def __str__(self) -> str:
        return f"Hand {self.number} of {self.variant}"

    def get_absolute_url(self) -> str:
        return reverse("play-hand", args=[self.variant, self.address])

    @property
    def address(self) -> str:
        return self.signed or self.key


class Mistake(models.Model):
    """One that the coach found in a counted hand. It has a row of its own so that the database can count them."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="mistakes")
    key = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.key
