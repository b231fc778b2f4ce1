"""A visitor's house rules and deck. They live in cookies, and a URL that names rules overrides them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rulebook.catalogue.registry import variants
from rulebook.engine.errors import InputError
from rulebook.engine.rules.amounts import names_rules, read_house, read_kept_house
from rulebook.engine.table.house import House

RULES_COOKIE = "rules"
DECK_COOKIE = "deck"
MAX_COOKIE = 3500
_LIFETIME = 400 * 24 * 60 * 60  # the longest that browsers allow


@dataclass(frozen=True, slots=True)
class Rules:
    house: House
    borrowed: bool  # they came from a link and are not the visitor's own, so onward links must carry them

    @property
    def carried(self) -> dict[str, str]:
        return spelt_out(self.house) if self.borrowed else {}


def spelt_out(house: House) -> dict[str, str]:
    """The fields that make a URL mean these rules to anyone who opens it."""
    return house.changes or {"preset": "standard"}


def link(path: str, *queries: Mapping[str, object], anchor: str = "") -> str:
    query = urlencode({name: value for each in queries for name, value in each.items()}, doseq=True, safe=",/")
    return f"{path}{'?' * bool(query)}{query}{'#' * bool(anchor)}{anchor}"


def own_house(request: HttpRequest) -> House:
    return _from_cookie(request.COOKIES.get(RULES_COOKIE, "")[: 2 * MAX_COOKIE])


@lru_cache(maxsize=256)
def _from_cookie(cookie: str) -> House:
    return read_kept_house(dict(parse_qsl(cookie)), variants())


def house_in_url(request: HttpRequest) -> House:
    return read_house({name: request.GET.getlist(name)[-1] for name in request.GET}, variants())


def rules_for(request: HttpRequest, url_only: bool = False) -> Rules:
    own = own_house(request)
    house = house_in_url(request) if url_only or names_rules(request.GET) else own
    return Rules(house, borrowed=house != own)


def keep(response: HttpResponse, name: str, value: str) -> None:
    if value:
        secure = settings.CSRF_COOKIE_SECURE
        response.set_cookie(name, value, max_age=_LIFETIME, secure=secure, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(name, samesite="Lax")


def keep_house(response: HttpResponse, house: House) -> None:
    cookie = urlencode(house.changes)
    if len(cookie) > MAX_COOKIE:
        raise InputError("That is more amounts than a browser can remember. Put some back to their usual values.")
    keep(response, RULES_COOKIE, cookie)


def four_colours(request: HttpRequest) -> bool:
    return request.COOKIES.get(DECK_COOKIE) == "four-colour"
