"""A learner’s answers and sprints."""

from datetime import date, datetime, timedelta
from typing import Self

from django.db import models

from .learners import Learner

AT_THE_TABLE = "played"  # the drill of a mistake made in a hand: it waits in the queue, but is not an answer


def day_of(moment: datetime, utc_offset: int) -> date:
    """The date at some moment in UTC, on a clock that is so many minutes ahead."""
    return (moment + timedelta(minutes=utc_offset)).date()


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def waiting(self) -> Self:
        """The misses that have not been put right."""
        return self.filter(right=False, put_right_on=None)

    def count_in(self, run: str) -> int:
        """A question that was answered on two devices, before they were joined, counts once."""
        return self.filter(run=run).values("token").distinct().count()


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

    objects = AttemptQuerySet.as_manager()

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

    @property
    def seconds(self) -> float | None:
        return None if self.milliseconds is None else self.milliseconds / 1000

    @property
    def given(self) -> dict[str, tuple[str, ...]]:
        """The answer, as a question takes it."""
        return {field: tuple(values) for field, values in self.answer.items()}


class Sprint(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="sprints")
    level = models.SmallIntegerField()
    kind = models.TextField(blank=True, db_default="")  # the chosen games, drills and flash; blank for the usual sprint
    started_at = models.DateTimeField()
    answered = models.IntegerField(default=0)
    score = models.IntegerField(default=0)
    stopped = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"A sprint of {self.score}"
