"""Whose rulings in their own words a page shows: the host's to a night's guests, or else the visitor's own."""

from django.http import HttpRequest

from rulebook.library import table_and_cookie
from rulebook.library.cookies_and_clock import GUEST_COOKIE
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.models import HomeTable
from rulebook.library.models.night_and_undo import NIGHT_KEY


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
