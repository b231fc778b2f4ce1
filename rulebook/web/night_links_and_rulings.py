"""What other pages take from a night: the way back to it, and its host's rulings for its guests."""

from functools import cache
from typing import Any

from django.http import HttpRequest

from rulebook.library import table_and_cookie
from rulebook.library.cookies_and_clock import DEALING_COOKIE, GUEST_COOKIE
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.models import HomeTable
from rulebook.library.models.night_and_undo import NIGHT_KEY

_AWAY_FROM_THE_DEAL = ("judge", "odds", "mishaps", "hands", "rules", "glossary", "variants", "house-rules")
_AWAY_FROM_THE_NIGHT = ("", "variants", "play", "train", "quiz", "table")


def night_links(request: HttpRequest) -> dict[str, Any]:
    """A context processor. It looks for the rulings only if a template shows them."""
    section, key = request.path.strip("/").partition("/")[0], night_in_url(request)
    remembered = section in _AWAY_FROM_THE_NIGHT and night_in_cookie(request)
    return {
        "site_section": section,
        "ruling_table": cache(lambda: ruling_table(request)),
        "guest_of": key,
        "back_to_night": section != "tonight" and (key or remembered),
        "back_to_deal": section in _AWAY_FROM_THE_DEAL and bool(request.COOKIES.get(DEALING_COOKIE)),
    }


def night_in_url(request: HttpRequest) -> str:
    """The key of the night from whose page a guest has come."""
    key = request.GET.get("night", "")
    return key if NIGHT_KEY.fullmatch(key) else ""


def night_in_cookie(request: HttpRequest) -> str:
    """Play and practice have addresses of their own, so a cookie remembers the guest's night."""
    key = request.COOKIES.get(GUEST_COOKIE, "")
    return key if NIGHT_KEY.fullmatch(key) else ""


def ruling_table(request: HttpRequest) -> HomeTable:
    """A night in the URL comes before the visitor's own rulings, and a night in the cookie after them."""
    own = table_and_cookie.known_table(request)
    if key := night_in_url(request) or ("" if own.rulings else night_in_cookie(request)):
        with if_reachable(), table_and_cookie.asking(request):
            return HomeTable.objects.filter(nights__key=key).first() or own
    return own
