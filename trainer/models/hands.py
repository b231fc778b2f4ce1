"""A learner’s hands against bots."""

import hashlib
import secrets
from typing import Any, Self

from django.db import IntegrityError, models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from .learners import Learner


class GameFile(models.Model):
    """A whole variant file, kept once for all the hands that were played by it."""

    digest = models.CharField(max_length=64, primary_key=True)  # of the text
    text = models.TextField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, text: str) -> Self:
        """It is not saved until a hand is."""
        return cls(digest=hashlib.sha256(text.encode()).hexdigest(), text=text)

    def store(self) -> None:
        """It stays locked until the transaction ends, so that it is not dropped as unused meanwhile."""
        GameFile.objects.select_for_update().get_or_create(pk=self.pk, defaults={"text": self.text})


class HandQuerySet(models.QuerySet["Hand"]):
    def finished(self) -> Self:
        """Those that count as played: a line tried from a review does not."""
        return self.filter(original=None, net__isnull=False)


class Hand(models.Model):
    """A hand against bots. Its rules, its shuffles and its answers deal it again, exactly as far as it has got."""

    key = models.CharField(max_length=32, primary_key=True)  # random
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="hands", db_index=False)
    original = models.ForeignKey("self", models.CASCADE, null=True, related_name="lines")  # of a line tried again
    sitting = models.CharField(max_length=32)
    number = models.IntegerField(default=1)  # within the sitting
    started_at = models.DateTimeField()
    played_at = models.DateTimeField(default=timezone.now)  # its deal, or its latest tap

    variant = models.CharField(max_length=80)  # the slug that its game had
    game_file = models.ForeignKey(GameFile, models.PROTECT, null=True, related_name="hands")  # None if it was lost
    rules = models.JSONField(default=dict)  # the house rules that differ from the standard ones
    opponents = models.CharField(max_length=8)
    coached = models.BooleanField(default=False)  # the coach speaks unasked
    seat = models.SmallIntegerField()  # the visitor's
    stacks = models.JSONField()  # before the ante, from the dealer's left
    pot = models.BigIntegerField(default=0)  # carried from the hand before
    rebuys = models.JSONField(default=list)  # the seats that bought more chips just before it
    bought = models.BigIntegerField()  # all the chips that the visitor has bought at this sitting
    shuffles = models.JSONField(default=list)  # the order of the cards after each; they never leave the server

    answers = models.JSONField(default=list)  # everyone's, in order
    choices = models.JSONField(default=list)  # which of the answers are the visitor's
    taps = models.IntegerField(default=0)  # a form made for any other count is stale
    since = models.IntegerField(default=0)  # how many events the visitor had seen before their last tap
    turned = models.IntegerField(default=0)  # the visitor has turned their no-peek cards up to this event
    net = models.BigIntegerField(null=True)  # the visitor's gain, once it is over
    review = models.JSONField(null=True)  # the coach's Assessment of each of `choices`
    old_review = models.JSONField(null=True)  # in its place, the sentences of a review with no grades; only shown

    signed = ""  # the address under which a first hand was opened; it is not stored

    objects = HandQuerySet.as_manager()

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

    @staticmethod
    def new_key() -> str:
        return secrets.token_hex(10)

    def store_once(self) -> bool:
        """False if another tap stored it first."""
        try:
            with transaction.atomic():
                if self.game_file:
                    self.game_file.store()
                self.save(force_insert=True)
        except IntegrityError:
            return False
        return True

    def latest(self) -> "Hand":
        """The hand that its sitting has come to."""
        return Hand.objects.filter(sitting=self.sitting, number__gt=self.number).order_by("number").last() or self


class Mistake(models.Model):
    """One that the coach found in a counted hand. It has a row of its own so that the database can count them."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="mistakes")
    choice = models.SmallIntegerField(default=0)  # its place among the hand's `choices`
    key = models.CharField(max_length=40)  # a Leak
    cost = models.FloatField(default=0)  # in big bets; 0 in an old review

    def __str__(self) -> str:
        return self.key


@receiver(post_delete, sender=Learner)
def drop_unused_files(**_: Any) -> None:
    """Hands go only with their learner. A file goes with its last hand, since a saved game's text is private."""
    unused = GameFile.objects.exclude(models.Exists(Hand.objects.filter(game_file=models.OuterRef("pk"))))
    locked = list(unused.select_for_update().values_list("pk", flat=True))
    unused.filter(pk__in=locked).delete()  # a new hand may have taken one while the lock was awaited
