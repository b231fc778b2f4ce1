"""A live quiz: its room, questions, guests and replies. All of it is deleted a day after the room opens."""

from typing import Any, Literal

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from rulebook.library import visitors
from rulebook.library.models import Device

Phase = Literal["lobby", "asking", "revealed", "over"]


class Room(models.Model):
    token = models.CharField(max_length=24, unique=True)  # its address, as in the QR code
    code = models.CharField(max_length=8, unique=True)  # for typing
    host = models.ForeignKey(Device, models.CASCADE, related_name="rooms")
    network = models.CharField(max_length=64)  # a keyed hash of the address that opened it
    expires_at = models.DateTimeField(db_index=True)
    query = models.TextField()  # of its set and its rules, for dealing another round
    title = models.TextField()
    length = models.PositiveSmallIntegerField()
    # A round is its lobby, then two steps for each question, then the scores. A form names the step that it is for,
    # and the count runs on through every round, so a second tap or an old tab changes nothing.
    step = models.PositiveIntegerField(default=0)
    lobby_step = models.PositiveIntegerField(default=0)
    stepped_at = models.DateTimeField()
    changes = models.PositiveIntegerField(default=0)  # to who is in the room and who has answered

    def __str__(self) -> str:
        return f"Room {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("live-room", args=[self.token])

    @property
    def number(self) -> int:
        """Of the question in view, from 1."""
        return (self.step - self.lobby_step + 1) // 2

    @property
    def phase(self) -> Phase:
        if self.number == 0:
            return "lobby"
        if self.number > self.length:
            return "over"
        return "asking" if (self.step - self.lobby_step) % 2 else "revealed"


class RoomQuestion(models.Model):
    """Kept whole, so that it outlives any change to its game."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="questions", db_index=False)
    number = models.PositiveSmallIntegerField()
    attempt = models.JSONField()  # the fields that every Attempt at it shares, with its `question` as a miss keeps it

    class Meta:
        constraints = (models.UniqueConstraint(fields=("room", "number"), name="one_question_at_a_time"),)

    def __str__(self) -> str:
        return f"Question {self.number} of room {self.room_id}"


class Guest(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="guests", db_index=False)
    device = models.ForeignKey(Device, models.CASCADE, related_name="+")
    name = models.TextField()
    answered_step = models.PositiveIntegerField(null=True)  # the last at which they replied, so a poll reads no more

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("room", "device"), name="one_place_in_a_room"),)

    def __str__(self) -> str:
        return f"A guest in room {self.room_id}"


class Reply(models.Model):
    """A guest's answer. It scores, and becomes one of their attempts, only at the reveal."""

    guest = models.ForeignKey(Guest, models.CASCADE, related_name="replies", db_index=False)
    number = models.PositiveSmallIntegerField()  # of the question
    answer = models.JSONField()
    points = models.PositiveSmallIntegerField(null=True)  # none until the reveal
    milliseconds = models.IntegerField()  # since the question was shown
    utc_offset = models.SmallIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("guest", "number"), name="one_reply"),)

    def __str__(self) -> str:
        return f"A reply to question {self.number}"

    @property
    def given(self) -> dict[str, tuple[str, ...]]:
        return {field: tuple(values) for field, values in self.answer.items()}


class WrongCodes(models.Model):
    """How many codes were tried in vain in one minute."""

    network = models.CharField(max_length=64)  # as a room's, or blank for the whole site
    minute = models.DateTimeField()
    count = models.IntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("network", "minute"), name="one_count_a_minute"),)

    def __str__(self) -> str:
        return f"{self.count} wrong codes"


@receiver(post_delete, sender=Guest)
def note_guest_gone(instance: Guest, **_: Any) -> None:
    """A guest also goes when they delete their data, and their name must then leave every screen."""
    Room.objects.filter(pk=instance.room_id).update(changes=models.F("changes") + 1)


@receiver(visitors.expiring)
def delete_expired_rooms(**_: Any) -> None:
    now = timezone.now()
    WrongCodes.objects.filter(minute__lt=now.replace(second=0, microsecond=0)).delete()
    if Room.objects.filter(expires_at__lte=now).delete()[0]:
        visitors.erased.send(Room)
