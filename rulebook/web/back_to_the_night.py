"""For twelve hours, other pages lead a night's guests and its dealer back to it."""

from functools import cache
from typing import Any

from django.http import HttpRequest

from rulebook.library.cookies_and_clock import DEALING_COOKIE

from .whose_rulings import night_in_cookie, night_in_url, ruling_table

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
