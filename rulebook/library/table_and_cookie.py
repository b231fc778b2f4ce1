"""Finds a visitor's table, takes in what their cookies hold, and keeps the cookie's copy of its rules true."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, urlencode
from weakref import WeakKeyDictionary, WeakSet

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from rulebook.engine.errors import InputError
from rulebook.engine.table.house_rule_switches import House

from . import visitors
from .cookies_and_clock import DEALING_COOKIE, GUEST_COOKIE, RULES_COOKIE, TABLE_COOKIE, keep, today
from .database_busy_or_down import DATABASE_ERRORS, if_reachable, queued_write
from .lineup_links import linked_night
from .merge_two_tables import TableContents, merge
from .models import HomeTable
from .saved_games import PREFIX
from .storing_and_adopting_rules import Fields, storable, with_house

MAX_COOKIE = 3500

# A rules cookie says what it is in this field. One that does not say is from before its browser had a table.
_KIND, _COPY, _UNSAVED = "is", "copy", "unsaved"
# Browsers of format 2 hold their last line-up, and their place in it, in these.
_LINEUP_COOKIE, _PLACE_COOKIE = "lineup", "dealing"
_LINEUP_COOKIES = (_LINEUP_COOKIE, _PLACE_COOKIE, "planned", "earlier")
_NIGHT_COOKIES = (DEALING_COOKIE, GUEST_COOKIE, *_LINEUP_COOKIES)

_found: WeakKeyDictionary[HttpRequest, HomeTable] = WeakKeyDictionary()
_failed: WeakSet[HttpRequest] = WeakSet()


@contextmanager
def asking(request: HttpRequest) -> Iterator[None]:
    """A request waits for a failing database only once."""
    if request in _failed:
        raise OperationalError("It has already failed during this request.")
    try:
        yield
    except DATABASE_ERRORS:
        _failed.add(request)
        raise


def table_of(request: HttpRequest) -> HomeTable:
    """For a visitor who has none it is unsaved, with no `pk`, so that a stranger's GET stores nothing."""
    if request not in _found:
        kind, rules = _cookie(request)
        if (rules and kind != _COPY) or kind == _UNSAVED or request.COOKIES.get(_LINEUP_COOKIE):
            with changing(request):
                pass
        elif key := visitors.device_key(request):
            with asking(request):
                if table := HomeTable.objects.filter(visitor__devices__key=key).first():
                    _note(request, table)
                elif TABLE_COOKIE in request.COOKIES:  # another browser has deleted it
                    forget(request)
        _found.setdefault(request, HomeTable(rules=rules))
    return _found[request]


def known_table(request: HttpRequest) -> HomeTable:
    """For a page that must work without the database. It asks only if the cookie's copy may not be enough."""
    if TABLE_COOKIE in request.COOKIES and request not in _failed:
        with if_reachable():
            return table_of(request)
    return _found.get(request) or HomeTable(rules=_cookie(request)[1])


@contextmanager
def changing(request: HttpRequest) -> Iterator[HomeTable]:
    """The visitor's table, made if need be, locked, and saved at the end."""
    with asking(request), queued_write():
        table, made = HomeTable.objects.get_or_create(visitor=visitors.lock(visitors.ensure_cookie(request)))
        _take_in(request, table, made)
        yield table
        table.check_limits()
        table.save()
    request.COOKIES.update({name: "" for name in _LINEUP_COOKIES if name in request.COOKIES})
    _note(request, table)


def _cookie(request: HttpRequest) -> tuple[str, dict[str, str]]:
    fields = storable(dict(parse_qsl(request.COOKIES.get(RULES_COOKIE, "")[: 2 * MAX_COOKIE])))
    return fields.pop(_KIND, ""), fields


def _fitting(rules: Fields) -> dict[str, str]:
    """As many as a cookie holds. Saved games' amounts are the first left out, since those games need the database."""
    kept, room = {}, MAX_COOKIE
    for name in sorted(rules, key=lambda name: ("." in name, name.startswith(PREFIX), name)):
        if (room := room - len(urlencode({name: rules[name]})) - 1) > 0:
            kept[name] = rules[name]
    return kept


def _take_in(request: HttpRequest, table: HomeTable, made: bool) -> None:
    kind, rules = _cookie(request)
    if kind == _UNSAVED:
        copied = _fitting(table.rules)
        table.rules = {name: value for name, value in table.rules.items() if name not in copied} | rules
    elif rules and (kind != _COPY or (made and TABLE_COOKIE not in request.COOKIES)):
        merge(table, TableContents.model_construct(rules=rules))
    with suppress(InputError):  # as when there is no such cookie
        night = linked_night(request.COOKIES.get(_LINEUP_COOKIE, ""), {}, today(request))
        with suppress(InputError):
            night = linked_night(night.key, dict(parse_qsl(request.COOKIES.get(_PLACE_COOKIE, ""))), night.day)
        table.add_players(night.lineup.names)
        night.keep_in(table)


def _note(request: HttpRequest, table: HomeTable) -> None:
    _found[request], copied = table, _fitting(table.rules)
    request.COOKIES[RULES_COOKIE] = urlencode({_KIND: _COPY} | copied) if copied else ""
    if not request.COOKIES.get(TABLE_COOKIE) and (
        copied != table.rules or table.rulings or table.favourites or table.visitor.devices.count() > 1
    ):
        expect_other_browsers(request)


def expect_other_browsers(request: HttpRequest) -> None:
    """From now on this browser's pages look at the table itself, and at the cookie only if the database is down."""
    request.COOKIES[TABLE_COOKIE] = "1"


def keep_house(request: HttpRequest, house: House, games: Collection[str] = ()) -> None:
    """Gives the visitor's table these stakes and switches, and these games' amounts.

    While the database is down the cookie takes the change, and the table gets it afterwards.
    """
    with if_reachable():
        with changing(request) as table:
            table.rules = with_house(table.rules, house, games)
        return
    rules = with_house(known_table(request).rules, house, games)
    request.COOKIES[RULES_COOKIE] = urlencode({_KIND: _UNSAVED} | _fitting(rules))
    _found[request] = HomeTable(rules=rules)


def forget(request: HttpRequest) -> None:
    """Once the visitor's data has been deleted, deletes the browser's copy too."""
    request.COOKIES.update(dict.fromkeys((RULES_COOKIE, TABLE_COOKIE, *_NIGHT_COOKIES), ""))
    _found[request] = HomeTable()


def cookie_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Sends the cookies once the table has been looked at, and with every whole page, so that they never lapse."""

    def respond(request: HttpRequest) -> HttpResponse:
        response, cookies = get_response(request), request.COOKIES
        whole_page = "HX-Request" not in request.headers and response.get("Content-Type", "").startswith("text/html")
        if not whole_page and request not in _found:
            return response
        if RULES_COOKIE in cookies:
            keep(response, RULES_COOKIE, urlencode(parse_qsl(cookies[RULES_COOKIE][: 2 * MAX_COOKIE]))[:4000])
        if TABLE_COOKIE in cookies:
            keep(response, TABLE_COOKIE, cookies[TABLE_COOKIE] and "1")
        for name in _NIGHT_COOKIES:
            if cookies.get(name) == "" and name not in response.cookies:
                keep(response, name, "")
        return visitors.remember(request, response) if request in _found and _found[request].pk else response

    return respond
