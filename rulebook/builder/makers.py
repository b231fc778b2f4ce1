"""Who made a game. The trainer knows visitors and their joined devices, and installs itself here."""

from collections.abc import Iterable
from typing import Protocol

from django.http import HttpRequest, HttpResponse


class Devices(Protocol):
    def key_of(self, request: HttpRequest) -> str:
        """Nothing, for a browser that has never been given a cookie."""

    def remember(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Sets the browser's cookie, or renews it."""

    def ensure_key(self, request: HttpRequest) -> str:
        """The key that the browser has, or will have once it is remembered."""

    def joined_with(self, key: str) -> Iterable[str]:
        """A lazy query for the keys of every device that shares this one's progress."""


devices: Devices
