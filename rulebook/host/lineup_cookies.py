"""What a browser remembers of tonight: its last line-up, those that it planned, and its place in the dealing."""

import zlib
from contextlib import suppress

from django.http import HttpRequest, HttpResponse, QueryDict

from rulebook.engine.errors import InputError
from rulebook.library.cookies import DEALING_COOKIE, keep

from .bookmark import Bookmark, read_bookmark
from .lineup import Lineup, read_lineup

LAST, PLANNED, EARLIER = "lineup", "planned", "earlier"
_LONGEST_TOKEN = 2000
_MOST_MARKS = 30
_ONE_NIGHT = 12 * 60 * 60


def last_lineup(request: HttpRequest) -> Lineup | None:
    with suppress(InputError):
        return read_lineup(request.COOKIES.get(LAST, ""))
    return None


def last_place(request: HttpRequest, lineup: Lineup) -> Bookmark | None:
    """It outlasts edits to the line-up, and to who is at the table."""
    last = last_lineup(request)
    if last and request.COOKIES.get(DEALING_COOKIE) and _same_night(last, lineup):
        with suppress(InputError):
            return read_bookmark(QueryDict(request.COOKIES[DEALING_COOKIE][:400])).reseated(
                last.everyone, lineup.everyone
            )
    return None


def _same_night(one: Lineup, other: Lineup) -> bool:
    """An edit changes neither the experience nor the mood, and at most one game."""
    return (one.experience, one.mood) == (other.experience, other.mood) and not {*one.slugs}.isdisjoint(other.slugs)


def remember(request: HttpRequest, response: HttpResponse, lineup: Lineup) -> None:
    keep(response, LAST, lineup.token if len(lineup.token) <= _LONGEST_TOKEN else "")
    last, place = last_lineup(request), last_place(request, lineup)
    if last and last != lineup:
        _add_mark(request, response, EARLIER, last)
    if not place:
        forget_place(request, response)
    elif last != lineup:
        keep(response, DEALING_COOKIE, place.query, _ONE_NIGHT)


def remember_place(request: HttpRequest, response: HttpResponse, lineup: Lineup, place: Bookmark) -> None:
    """A tab that goes on dealing a line-up from before an edit moves the place on, and does not undo the edit."""
    last = last_lineup(request)
    if last and _same_night(last, lineup) and _mark(lineup) in _marks(request, EARLIER):
        place = place.reseated(lineup.everyone, last.everyone)
    else:
        remember(request, response, lineup)
    keep(response, DEALING_COOKIE, place.query, _ONE_NIGHT)


def forget_place(request: HttpRequest, response: HttpResponse) -> None:
    if DEALING_COOKIE in request.COOKIES:
        keep(response, DEALING_COOKIE, "")


def _mark(lineup: Lineup) -> str:
    return f"{zlib.crc32(lineup.token.encode()):08x}"


def _marks(request: HttpRequest, cookie: str) -> list[str]:
    return [mark for mark in request.COOKIES.get(cookie, "").split("-") if len(mark) == 8 and mark.isalnum()]


def _add_mark(request: HttpRequest, response: HttpResponse, cookie: str, lineup: Lineup) -> None:
    marks = dict.fromkeys([_mark(lineup), *filter(str.isascii, _marks(request, cookie))])
    keep(response, cookie, "-".join(list(marks)[:_MOST_MARKS]))


def is_host(request: HttpRequest, lineup: Lineup) -> bool:
    return _mark(lineup) in _marks(request, PLANNED)


def remember_host(request: HttpRequest, response: HttpResponse, lineup: Lineup) -> None:
    _add_mark(request, response, PLANNED, lineup)
