"""The cookies in which a browser keeps its visitor’s settings."""

import re
from datetime import date, timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RULES_COOKIE = "rules"  # a copy of the table's, for pages that must not need the database
TABLE_COOKIE = "table"  # set once that copy may fall short or behind, so that pages ask the database first
DECK_COOKIE, FOUR_COLOUR = "deck", "four-colour"  # and its one value
DEALING_COOKIE = "deal"  # the address of the night that this browser is dealing
GUEST_COOKIE = "guest"  # and of the one whose page it has opened as a guest
_LIFETIME = 400 * 24 * 60 * 60  # the longest that browsers allow
_WIDEST_OFFSET = 14 * 60


def keep(response: HttpResponse, name: str, value: str, seconds: int = _LIFETIME) -> None:
    if value:
        secure = settings.CSRF_COOKIE_SECURE
        response.set_cookie(name, value, max_age=seconds, secure=secure, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(name, samesite="Lax")


def utc_offset(request: HttpRequest) -> int:
    """In minutes, as the page's script reports it."""
    given = request.COOKIES.get("clock", "")
    return int(given) if re.fullmatch(r"-?[0-9]{1,3}", given) and abs(int(given)) <= _WIDEST_OFFSET else 0


def today(request: HttpRequest) -> date:
    return (timezone.now() + timedelta(minutes=utc_offset(request))).date()


def four_colours(request: HttpRequest) -> bool:
    return request.COOKIES.get(DECK_COOKIE) == FOUR_COLOUR
