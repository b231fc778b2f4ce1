"""Hands that were played elsewhere: an upload, held for an hour, and the hands that a visitor keeps."""

import secrets
from functools import partial
from typing import Any

from django.db import models
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from rulebook.library import visitors
from rulebook.library.models import Visitor

new_token = partial(secrets.token_hex, 12)


class Upload(models.Model):
    """It has names and chat in it, so only its visitor can open it."""

    token = models.CharField(max_length=32, primary_key=True, default=new_token)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="uploads")
    expires_at = models.DateTimeField(db_index=True)
    size = models.IntegerField()  # in characters
    you = models.CharField(max_length=60, blank=True)  # the player, if the form named one
    skipped = models.IntegerField()  # hands of other games

    def __str__(self) -> str:
        return f"An upload of visitor {self.visitor_id}"

    def get_absolute_url(self) -> str:
        return reverse("replay-upload", args=[self.token])


class HeldHand(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="hands")
    number = models.IntegerField()  # its place in the file
    line = models.IntegerField()
    text = models.TextField()
    pot = models.FloatField(default=0)  # in its own money, only to sort by
    summary = models.JSONField(null=True)  # its row in the list, or None if it has a fault
    fault = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Hand {self.number} of an upload"

    def get_absolute_url(self) -> str:
        return reverse("replay-held", args=[self.upload_id, self.number])


class KeptHand(models.Model):
    """Its cards, stakes and actions, and nothing else. Anyone with its link can open it."""

    token = models.CharField(max_length=32, primary_key=True, default=new_token)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="kept_hands")
    kept_at = models.DateTimeField(default=timezone.now)
    phh = models.TextField()
    summary = models.JSONField()  # its row in the list

    def __str__(self) -> str:
        return f"A kept hand of visitor {self.visitor_id}"

    def get_absolute_url(self) -> str:
        return reverse("replay-kept", args=[self.token])


@receiver(visitors.expiring)
def delete_expired_uploads(**_: Any) -> None:
    if Upload.objects.filter(expires_at__lte=timezone.now()).delete()[0]:
        visitors.erased.send(Upload)
