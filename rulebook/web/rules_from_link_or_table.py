"""The rules that a page follows: those of the visitor's table, unless its URL names any."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.errors import InputError
from rulebook.engine.rules.house_rules_from_link import names_rules, read_house
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.library import table_and_cookie
from rulebook.library.saved_games import ADDRESS
from rulebook.library.storing_and_adopting_rules import adopted, priced_games, read_stored

from .links_and_qr_codes import link

_PLAIN_LINK = re.compile(r'(<a [^>]*?href="/(?!/)[^"?#]*)(?=["#])')


class RulesOffer(NamedTuple):
    """What a visitor can do about a link's rules."""

    adopt: str  # where to POST, to make them their own
    leave: str  # this page under their own


@dataclass(frozen=True, slots=True)
class Rules:
    house: House
    from_link: bool  # they came from a link and are not the visitor's own, so onward links must carry them
    offer: RulesOffer | None = None

    @property
    def query(self) -> dict[str, str]:
        return spelt_out(self.house) if self.from_link else {}

    def linked_in(self, html: SafeString) -> SafeString:
        """Rendered Markdown, with the rules added to its links within the site."""
        query = escape(link("", self.query))
        return mark_safe(_PLAIN_LINK.sub(lambda found: found[1] + query, html)) if query else html


_followed: WeakKeyDictionary[HttpRequest, Rules] = WeakKeyDictionary()


def spelt_out(house: House) -> dict[str, str]:
    """The fields that make a URL mean these rules to anyone who opens it."""
    return house.changes or {"preset": "standard"}


def _saved_in_view(request: HttpRequest) -> list[str]:
    return ADDRESS.findall(" ".join([request.path, *(value for _, values in request.GET.lists() for value in values)]))


def own_house(request: HttpRequest, about: Collection[str] = ()) -> House:
    return read_stored(table_and_cookie.known_table(request).rules, [*about, *_saved_in_view(request)])


def house_in_url(request: HttpRequest) -> House:
    return read_house(fields := request.GET.dict(), priced_games(fields, _saved_in_view(request)))


def rules_for(request: HttpRequest, url_only: bool = False, about: Collection[str] = ()) -> Rules:
    """The rules that this page follows: the URL's if it names any, or else the visitor's own.

    With `url_only`, a URL that names none means the standard rules. `about` holds the slugs of the games on the page,
    where its path does not name one.
    """
    own = own_house(request)
    house = house_in_url(request) if names_rules(request.GET) else STANDARD if url_only else own
    if house == own:
        _followed[request] = Rules(house, from_link=False)
        return _followed[request]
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
        adopt = link(reverse("adopt-rules"), spelt_out(house), {"game": [*about], "next": once_adopted})
        offer = RulesOffer(adopt, leave)
    _followed[request] = Rules(house, from_link=house != own, offer=offer)
    return _followed[request]


def followed(request: HttpRequest) -> Rules:
    """For the frame of any page, even one that does not itself depend on rules or that is refusing bad ones."""
    try:
        return _followed.get(request) or rules_for(request)
    except InputError:
        return Rules(own_house(request), from_link=False)
