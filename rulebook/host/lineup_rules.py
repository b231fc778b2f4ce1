"""Has a page follow a line-up's rules, and offers its host an update when their own have changed."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from rulebook.engine.table.house import SWITCHES, House
from rulebook.library.rescale_fees import restaked
from rulebook.web.house_rules import follow, own_house
from rulebook.web.links import link

from . import lineup_cookies
from .evening import amounts_told
from .lineup import Lineup


def differences(lineup: Lineup, own: House) -> list[str]:
    """A visitor's own stakes, rules and amounts, where they are not the line-up's."""
    house, games = lineup.house, lineup.games
    said = [] if house.at_stakes_of(own) == house else [own.stakes_told(any(game.bring_in for game in games))]
    said += [own.rule(name) for name in SWITCHES if own[name] != house[name] and name != "betting"]
    at_own_stakes = restaked(house, own)
    for game in games:
        if amounts_told(game.under(own)) != amounts_told(game.under(at_own_stakes)):
            said.append(f"{game.name}. {amounts_told(game.under(own))}")
    return said


def _update_url(lineup: Lineup) -> str:
    return link(reverse("lineup-change", args=[lineup.token]), {"rules": "mine"})


class WayBack(NamedTuple):
    lineup: Lineup
    update: str  # empty if it already has the visitor's rules


def way_back(request: HttpRequest) -> WayBack | None:
    """The context for tonight/way_back.html."""
    if not (lineup := lineup_cookies.last_lineup(request)):
        return None
    return WayBack(lineup, _update_url(lineup) if differences(lineup, own_house(request, lineup.slugs)) else "")


def follow_lineup(request: HttpRequest, lineup: Lineup, here: str, host: bool = False) -> dict[str, Any]:
    """The context for tonight/offer.html."""
    mine = _update_url(lineup)
    follow(request, lineup.house, [game.slug for game in lineup.games], here, mine)
    if host or lineup_cookies.is_host(request, lineup):
        return {"host": True, "differences": differences(lineup, own_house(request, lineup.slugs)), "update": mine}
    return {}
