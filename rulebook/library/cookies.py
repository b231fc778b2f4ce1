"""The cookies in which a browser keeps its visitor’s settings."""

from django.conf import settings
from django.http import HttpResponse

RULES_COOKIE = "rules"
DECK_COOKIE = "deck"
DEALING_COOKIE = "dealing"  # the place in tonight's line-up
_LIFETIME = 400 * 24 * 60 * 60  # the longest that browsers allow


def keep(response: HttpResponse, name: str, value: str, seconds: int = _LIFETIME) -> None:
    if value:
        secure = settings.CSRF_COOKIE_SECURE
        response.set_cookie(name, value, max_age=seconds, secure=secure, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(name, samesite="Lax")
