"""Saved games belong to a learner's devices, so they move with a transfer code and go when progress is deleted."""

from collections.abc import Iterable
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from rulebook.builder import store

from .models import Device
from .progress import learners


class Devices:
    def key_of(self, request: HttpRequest) -> str:
        cookie = learners.cookie_of(request)
        return cookie and learners.hashed(cookie)

    def ensure_key(self, request: HttpRequest) -> str:
        return learners.hashed(learners.ensure_cookie(request))

    def remember(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        return learners.remember(request, response)

    def joined_with(self, key: str) -> Iterable[str]:
        return Device.objects.filter(learner__devices__key=key).values_list("key", flat=True)


@receiver(pre_delete, sender=Device)
def _forget(instance: Device, **details: Any) -> None:
    store.forget_device(instance.key)
