"""A visitor's house rules and deck. They live in cookies, and a URL that names rules overrides them."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode
from weakref import WeakKeyDictionary

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.errors import InputError
from rulebook.engine.money import Money
from rulebook.engine.rules.amounts import names_rules, read_house, read_kept_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import CHIP, STANDARD, House
from rulebook.library.cookies import DECK_COOKIE, RULES_COOKIE, keep
from rulebook.library.games import variants
from rulebook.library.registry import catalogue
from rulebook.library.rescale_fees import game_of, recounted, restaked, rounded_told
from rulebook.library.saved import ADDRESS
from rulebook.library.saved_games import OutOfReach

from .links import link

FOUR_COLOUR = "four-colour"
MAX_COOKIE = 3500

# Cookies and line-ups of format 1 hold the Tournament preset as these four switches, with no word of the cap heads up.
_TOURNAMENT = {"equal-boards": "suit", "open-pair": "off", "raises": "4", "odd-chip": "five-cards"}
_HEADS_UP_CAP = "heads-up-cap"


_PLAIN_LINK = re.compile(r'(<a [^>]*?href="/(?!/)[^"?#]*)(?=["#])')


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules that a page follows. Nothing here is personal, so it can be part of a cache's key."""

    house: House
    from_link: bool  # they came from a link and are not the visitor's own, so onward links must carry them

    @property
    def query(self) -> dict[str, str]:
        return spelt_out(self.house) if self.from_link else {}

    def linked_in(self, html: SafeString) -> SafeString:
        """Rendered Markdown, with the rules added to its links within the site."""
        query = escape(link("", self.query))
        return mark_safe(_PLAIN_LINK.sub(lambda found: found[1] + query, html)) if query else html


@dataclass(frozen=True, slots=True)
class RulesOffer:
    """What a visitor can do about a link's rules."""

    adopt: str  # where to POST, to make them their own
    leave: str  # this page under their own


_followed: WeakKeyDictionary[HttpRequest, tuple[Rules, RulesOffer | None]] = WeakKeyDictionary()


def spelt_out(house: House) -> dict[str, str]:
    """The fields that make a URL mean these rules to anyone who opens it."""
    return house.changes or {"preset": "standard"}


def stored(house: House) -> dict[str, str]:
    """The fields that keep these rules in a cookie or a line-up."""
    fields = house.changes
    return {_HEADS_UP_CAP: "lifted"} | fields if _TOURNAMENT.items() <= fields.items() else fields


def _saved_in_view(request: HttpRequest) -> list[str]:
    return ADDRESS.findall(" ".join([request.path, *(value for _, values in request.GET.lists() for value in values)]))


def _priced(fields: Mapping[str, str], in_view: Collection[str]) -> Mapping[str, Variant]:
    """A saved game's amounts count only where it is in view. So no other page needs it, or shows its address."""
    found: dict[str, Variant] = {}
    for slug in {*map(game_of, fields)}.intersection(in_view):
        with suppress(OutOfReach, KeyError):
            found[slug] = variants()[slug]
    return {**catalogue().variants, **found} if found else catalogue().variants


def _cookie(request: HttpRequest) -> dict[str, str]:
    cookie = request.COOKIES.get(RULES_COOKIE)
    return dict(parse_qsl(cookie[: 2 * MAX_COOKIE])) if cookie else {}


def read_stored(fields: Mapping[str, str], in_view: Collection[str] | None = None) -> House:
    if not fields:
        return STANDARD
    if _TOURNAMENT.items() <= fields.items():
        fields = {_HEADS_UP_CAP: "holds", **fields}
    return read_kept_house(fields, _priced(fields, [*map(game_of, fields)] if in_view is None else in_view))


def own_house(request: HttpRequest, about: Collection[str] = ()) -> House:
    fields = _cookie(request)
    return read_stored(fields, [*about, *_saved_in_view(request)]) if fields else STANDARD


def house_in_url(request: HttpRequest) -> House:
    return read_house(fields := request.GET.dict(), _priced(fields, _saved_in_view(request)))


def rules_for(request: HttpRequest, url_only: bool = False, about: Collection[str] = ()) -> Rules:
    """The rules that this page follows: the URL's if it names any, or else the visitor's own.

    With `url_only`, a URL that names none means the standard rules. `about` holds the slugs of the games on the page,
    where its path does not name one.
    """
    own = own_house(request)
    house = house_in_url(request) if names_rules(request.GET) else STANDARD if url_only else own
    if house is own or house == own:
        _followed[request] = (rules := Rules(house, from_link=False)), None
        return rules
    others = {name: values for name, values in request.GET.lists() if not names_rules([name])}
    if not about and request.resolver_match and "slug" in request.resolver_match.kwargs:
        about = [request.resolver_match.kwargs["slug"]]
    if url_only:
        return follow(request, house, about, request.get_full_path(), link(request.path, others, spelt_out(own)))
    plain = link(request.path, others)
    return follow(request, house, about, plain, plain)


def follow(request: HttpRequest, house: House, about: Collection[str], once_adopted: str, leave: str) -> Rules:
    """Has the page follow some rules. Where adopting them would change anything, its frame offers to."""
    own, offer = own_house(request, about), None
    if adopted(own, house, about) != own:
        offer = RulesOffer(
            link(reverse("adopt-rules"), spelt_out(house), {"game": [*about], "next": once_adopted}), leave
        )
    _followed[request] = Rules(house, from_link=house != own), offer
    return _followed[request][0]


def followed(request: HttpRequest) -> tuple[Rules, RulesOffer | None]:
    """For the frame of any page, even one that does not itself depend on rules or that is refusing bad ones."""
    if request not in _followed:
        try:
            rules_for(request)
        except InputError:
            return Rules(own_house(request), from_link=False), None
    return _followed[request]


def with_amounts(house: House, source: House, games: Collection[str]) -> House:
    """A house's rules, but with some games' amounts taken from another."""
    kept = [amount for amount in house.amounts if game_of(amount[0]) not in games]
    taken = [amount for amount in source.amounts if game_of(amount[0]) in games]
    return replace(house, amounts=tuple(sorted([*kept, *recounted(taken, source.money, house.money).amounts])))


def adopted(own: House, house: House, about: Collection[str]) -> House:
    """A link's rules as a visitor's own. Their amounts stay, for any game that the link neither shows nor prices."""
    games = {*about, *(game_of(name) for name, _ in house.amounts)}
    return with_amounts(replace(house, amounts=restaked(own, house).amounts), house, games)


def _out_of_view(request: HttpRequest) -> tuple[list[tuple[str, str]], Money]:
    """The visitor's amounts for saved games that this page does not name, and the money that they count."""
    fields, in_view = _cookie(request), _saved_in_view(request)
    names = [name for name in fields if ADDRESS.fullmatch(game_of(name)) and game_of(name) not in in_view]
    return [(name, fields[name]) for name in names], read_stored({CHIP: fields.get(CHIP, "")}).money


def rounding(request: HttpRequest, money: Money, shown: House = STANDARD) -> dict[str, list[str]]:
    """For a confirmation's address: the visitor's amounts, and those shown, that this money cannot keep exactly."""
    own = own_house(request)
    sources = _out_of_view(request), (own.amounts, own.money), (shown.amounts, shown.money)
    return {"rounded": sorted({name for amounts, old in sources for name in recounted(amounts, old, money).rounded})}


def rounded_in_url(request: HttpRequest) -> list[str]:
    """The context for web/rounded.html."""
    names = request.GET.getlist("rounded")
    return rounded_told(names, own_house(request)) if names else []


def keep_house(request: HttpRequest, response: HttpResponse, house: House) -> None:
    """The amounts of saved games that are not in view keep their value, while there is room for them."""
    cookie = urlencode(stored(house))
    if len(cookie) > MAX_COOKIE:
        raise InputError("That is more amounts than a browser can remember. Put some back to their usual values.")
    for name, value in recounted(*_out_of_view(request), house.money).amounts:
        longer = "&".join(filter(None, [cookie, urlencode({name: value})]))
        if len(longer) <= MAX_COOKIE:
            cookie = longer
    keep(response, RULES_COOKIE, cookie)


def renew(request: HttpRequest, response: HttpResponse) -> None:
    """A browser drops a cookie 400 days after it was last set, so each visit sets them again."""
    if RULES_COOKIE in request.COOKIES and (rules := urlencode(parse_qsl(request.COOKIES[RULES_COOKIE]))):
        keep(response, RULES_COOKIE, rules[:MAX_COOKIE])
    if four_colours(request):
        keep(response, DECK_COOKIE, FOUR_COLOUR)


def four_colours(request: HttpRequest) -> bool:
    return request.COOKIES.get(DECK_COOKIE) == FOUR_COLOUR
