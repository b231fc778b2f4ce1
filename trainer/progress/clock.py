"""The learner's own clock, which their browser reports in a cookie. Without one, days are UTC's."""

import re

from django.http import HttpRequest

COOKIE = "clock"

WIDEST = 14 * 60  # minutes from UTC


def utc_offset(request: HttpRequest) -> int:
    """In minutes."""
    given = request.COOKIES.get(COOKIE, "")
    return int(given) if re.fullmatch(r"-?[0-9]{1,3}", given) and abs(int(given)) <= WIDEST else 0
