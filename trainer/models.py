"""What is stored about a learner."""

from datetime import date, datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse

from .fields import QuickJSONField

SPRINT_LENGTH = timedelta(minutes=3)
COST_OF_A_MISS = timedelta(seconds=5)  # or tapping at random would outscore reading the cards


def day_of(moment: datetime, utc_offset: int) -> date:
    """The date at some moment in UTC, on a clock that is so many minutes ahead."""
    return (moment + timedelta(minutes=utc_offset)).date()


class Learner(models.Model):
    # A running tally of the attempts, so that no page has to read them all. It can always be rebuilt from them.
    tally = QuickJSONField(null=True)
    minute = models.BigIntegerField(default=0)
    answers_this_minute = models.IntegerField(default=0)
    bookmark = models.JSONField(null=True)  # what they last practised, as the fields of its link

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class Device(models.Model):
    """A browser, known by a hash of its cookie."""

    key = models.CharField(max_length=64, primary_key=True)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="devices")

    def __str__(self) -> str:
        return f"A device of learner {self.learner_id}"


class Attempts(models.QuerySet["Attempt"]):
    def waiting(self) -> Self:
        """The misses that have not been put right."""
        return self.filter(right=False, put_right_on=None)


class Attempt(models.Model):
    """A first answer, with the cards that it was about, so that it outlives any change of rules."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="attempts", db_index=False)
    variant = models.CharField(max_length=60)
    drill = models.CharField(max_length=16)
    token = models.CharField(max_length=32)
    rules = models.JSONField(default=dict)  # the house rules that differed from the standard ones
    skill = models.CharField(max_length=32, blank=True)
    level = models.SmallIntegerField(default=2)
    question = models.JSONField()
    answer = models.JSONField()  # as the form gave it
    answer_text = models.TextField(blank=True)
    right = models.BooleanField()
    milliseconds = models.IntegerField(null=True)
    target = models.SmallIntegerField(null=True)  # the seconds that a question of its kind should take
    answered_at = models.DateTimeField()
    utc_offset = models.SmallIntegerField(default=0, db_default=0)  # of the learner's clock, in minutes
    put_right_on = models.DateField(null=True)  # for a miss, the day on which it was answered again, rightly
    run = models.CharField(max_length=80, blank=True)  # the set, sprint, lesson, quiz or hand that it was part of
    # Answered on two devices that were later joined. Both attempts are kept, and this tells them apart.
    copy = models.IntegerField(default=0)

    objects = Attempts.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "token", "variant", "drill", "copy"], name="one_scored_answer")
        ]
        indexes = [
            models.Index(fields=["learner", "id"], name="in_order"),
            models.Index(fields=["learner", "id"], condition=models.Q(right=False, put_right_on=None), name="waiting"),
            models.Index(fields=["learner", "run"], name="runs"),
        ]

    def __str__(self) -> str:
        return f"{self.variant} {self.drill} {self.token}"

    @property
    def day(self) -> date:
        return day_of(self.answered_at, self.utc_offset)


class Sprint(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="sprints")
    level = models.SmallIntegerField()
    started_at = models.DateTimeField()
    answered = models.IntegerField(default=0)
    score = models.IntegerField(default=0)
    stopped = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"A sprint of {self.score}"

    def seconds_left(self, now: datetime) -> float:
        end = self.started_at + SPRINT_LENGTH - (self.answered - self.score) * COST_OF_A_MISS
        return 0 if self.stopped else max((end - now).total_seconds(), 0)


class Transfer(models.Model):
    """A code that joins another device to a learner. Only its hash is stored."""

    learner = models.OneToOneField(Learner, models.CASCADE)
    code = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A code for learner {self.learner_id}"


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
