"""Builds addresses: with a query, and for other people to open or scan."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def link(path: str, *queries: Mapping[str, object], anchor: str = "") -> str:
    fields = {name: value for each in queries for name, value in each.items()}
    if query := urlencode(fields, doseq=True, safe=",/"):
        path += f"?{query}"
    return f"{path}#{anchor}" if anchor else path


_LOOPBACK = ("localhost", "127.", "[::1]")


def origin(request: HttpRequest) -> str:
    try:
        return f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return ""


def shareable(request: HttpRequest, path: str) -> tuple[str, bool]:
    """A page's address for other people, and whether another device can open it."""
    if request.get_host().startswith(_LOOPBACK):
        return (settings.LAN_URL or origin(request)) + path, bool(settings.LAN_URL)
    return origin(request) + path, True
