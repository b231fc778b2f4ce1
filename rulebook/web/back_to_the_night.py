"""For twelve hours, other pages lead a night's guests and its dealer back to it."""

from typing import Any

from django.http import HttpRequest

from rulebook.library.cookies_and_clock import DEALING_COOKIE, GUEST_COOKIE
from rulebook.library.models.night_and_undo import NIGHT_KEY

from .our_rulings import night_in_url, ruling_table

_AWAY_FROM_THE_DEAL = ("judge", "odds", "mishaps", "hands", "rules", "glossary", "variants", "house-rules")
_AWAY_FROM_THE_NIGHT = ("variants", "play", "train", "quiz")


def night_links(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Play and practice have addresses of their own, so a cookie remembers the guest's night."""
    section, key = request.path.strip("/").partition("/")[0], night_in_url(request)
    remembered = request.COOKIES.get(GUEST_COOKIE, "")
    strayed = section in _AWAY_FROM_THE_NIGHT and NIGHT_KEY.fullmatch(remembered)
    return {
        "site_section": section,
        "ruling_table": ruling_table(request),
        "guest_of": key,
        "back_to_night": section != "tonight" and (key or (strayed and remembered)),
        "back_to_deal": section in _AWAY_FROM_THE_DEAL and bool(request.COOKIES.get(DEALING_COOKIE)),
    }
