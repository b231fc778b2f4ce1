"""Builds addresses: with a query, and for other people to open or scan."""

from collections.abc import Mapping
from urllib.parse import urlencode

import segno
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.utils.safestring import mark_safe

_LOOPBACK = ("localhost", "127.", "[::1]")
_MOST_IN_A_QR_CODE = 2000


def link(path: str, *queries: Mapping[str, object], anchor: str = "") -> str:
    fields = {name: value for each in queries for name, value in each.items()}
    if query := urlencode(fields, doseq=True, safe=",/"):
        path += f"?{query}"
    return f"{path}#{anchor}" if anchor else path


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


def qr_code(address: str) -> str:
    """As inline SVG, or nothing for an address that is too long to scan."""
    if len(address) > _MOST_IN_A_QR_CODE:
        return ""
    code = segno.make_qr(address, error="L", mask=2)  # any mask scans, and trying all eight takes 10 ms
    return mark_safe(code.svg_inline(omitsize=True, light="#fff"))
