"""What is stored about a learner. Variants never enter the database."""

from datetime import datetime, timedelta

from django.db import models

SPRINT_LENGTH = timedelta(minutes=3)


class Learner(models.Model):
    # A running tally of the attempts, so that no page has to read them all. It can always be rebuilt from them.
    tally = models.JSONField(null=True)
    minute = models.BigIntegerField(default=0)
    answers_this_minute = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class Device(models.Model):
    """A browser, known by a hash of its cookie."""

    key = models.CharField(max_length=64, primary_key=True)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="devices")

    def __str__(self) -> str:
        return f"A device of learner {self.learner_id}"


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
    answered_at = models.DateTimeField()
    run = models.CharField(max_length=80, blank=True)  # the lesson, quiz or whole hand that it was part of
    # Answered on two devices that were later joined. Both attempts are kept, and this tells them apart.
    copy = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "token", "variant", "drill", "copy"], name="one_scored_answer")
        ]
        indexes = [
            models.Index(fields=["learner", "id"], condition=models.Q(right=False), name="misses"),
            models.Index(fields=["learner", "run"], name="runs"),
        ]

    def __str__(self) -> str:
        return f"{self.variant} {self.drill} {self.token}"


class Sprint(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="sprints")
    level = models.SmallIntegerField()
    started_at = models.DateTimeField()
    answered = models.IntegerField(default=0)
    score = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"A sprint of {self.score}"

    def seconds_left(self, now: datetime) -> float:
        return max((self.started_at + SPRINT_LENGTH - now).total_seconds(), 0)


class Transfer(models.Model):
    """A code that joins another device to a learner. Only its hash is stored."""

    learner = models.OneToOneField(Learner, models.CASCADE)
    code = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A code for learner {self.learner_id}"
