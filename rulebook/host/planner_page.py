"""The planner, which starts from the visitor's table."""

import secrets
from collections.abc import Mapping
from random import Random
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.engine.table.house_rule_switches import House
from rulebook.library import table_and_cookie, visitors
from rulebook.library.cookies_and_clock import today
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.lineup_and_next_deal import MAX_MINUTES, MAX_PLAYERS, UNTITLED, Lineup, seat_names, seatable
from rulebook.library.lineup_links import token_of
from rulebook.library.models import HomeTable, Night
from rulebook.library.storing_and_adopting_rules import read_stored, restaked, stored
from rulebook.library.table_and_cookie import keep_house
from rulebook.library.table_and_lineup_limits import MAX_TITLE
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import own_house, rules_for
from rulebook.web.stakes_form import StakesForm
from rulebook.web.url_parameter_fields import OneOf, WholeNumber

from .choosing_games import EXPERIENCE, MOODS, Planner, taste_of
from .host_or_guest import onward
from .typed_names import Line, PeopleField

_HOURS = {60: "1", 90: "1½", 120: "2", 180: "3", 240: "4", 300: "5"}


class PlanForm(forms.Form):
    """Its values are a Lineup's."""

    players = WholeNumber("Players", 6, 2, MAX_PLAYERS)
    minutes = WholeNumber("The minutes", 180, 15, MAX_MINUTES)
    experience = OneOf("The experience", {key: each.label for key, each in EXPERIENCE.items()}, "some")
    mood = OneOf("The mood", {key: each.label for key, each in MOODS.items()}, "classic")
    title = Line("The title", MAX_TITLE, UNTITLED, if_blank=UNTITLED)
    names = PeopleField(fewest=2)

    def __init__(self, data: Mapping[str, Any] | None, initial: dict[str, Any], posted: bool) -> None:
        super().__init__(data, initial=initial)
        self.posted = posted

    def clean_names(self) -> tuple[str, ...]:
        """On the form, any names give the count. A link may name only some of its players."""
        names, players = self.cleaned_data["names"], self.cleaned_data.get("players", 2)
        try:
            return seatable(names if names and self.posted else seat_names(names, max(players, len(names))))
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def planner(request: HttpRequest) -> HttpResponse:
    """A link can ask for a plan too, but only the form keeps the night and sets the stakes."""
    table, past = HomeTable(), list[Night]()
    with if_reachable():
        past = (table := table_and_cookie.table_of(request)).latest_nights()
    rules, posted = rules_for(request), request.method == "POST"
    sent = request.POST if posted else request.GET if "players" in request.GET else None
    form = PlanForm(sent, _as_last_time(table, past), posted)
    stakes = StakesForm(request.POST if posted else None, rules.house)
    if form.is_valid() and not stakes.errors:
        lineup, taste = Lineup(**form.cleaned_data), taste_of(table.favourites, past, today(request))
        games = Planner(lineup, stakes.house, taste, Random()).plan()
        lineup = lineup.having(slugs=tuple(game.slug for game in games))
        if past and past[0].house.limits == stakes.house.limits:
            lineup = lineup.having(buy_in=past[0].lineup.buy_in)
        if stakes.house != rules.house:
            keep_house(request, restaked(own_house(request), stakes.house))
        if posted:
            with if_reachable():
                return onward("lineup", _keep(request, lineup, stakes.house))
        return redirect("lineup", token_of(lineup, stored(stakes.house)))
    listed = form.initial.get("names", "").split(", ")
    context = {
        "form": form,
        "stakes": stakes,
        "once": secrets.token_hex(8),
        "table_sizes": range(2, MAX_PLAYERS + 1),
        "hours": _HOURS,
        "experience": EXPERIENCE,
        "moods": MOODS,
        "night": next((night for night in past[:1] if not night.lineup.over), None),
        "other_regulars": [name for name in table.regulars if name not in listed],
    }
    return page(request, "host/planner.html", context, status=400 if form.errors or stakes.errors else 200)


def _as_last_time(table: HomeTable, past: list[Night]) -> dict[str, Any]:
    """Last time's regulars keep their order, and any others follow if the table can seat them all."""
    last = past[0].lineup if past else None
    names = [name for name in last.names if name in table.regulars] if last else []
    if len(table.regulars) <= MAX_PLAYERS:
        names = list(dict.fromkeys([*names, *table.regulars]))
    initial: dict[str, Any] = {"names": ", ".join(names)} if len(names) > 1 else {}
    if last:
        initial |= {"players": last.players, "experience": last.experience, "mood": last.mood}
        initial |= {"minutes": last.minutes} if last.minutes in _HOURS else {}
    return initial


def _keep(request: HttpRequest, lineup: Lineup, house: House) -> Night:
    """The same answers from the same page are the same night, so a double tap plans one."""
    origin = visitors.hashed(request.POST.urlencode() if request.POST.get("once") else secrets.token_hex())
    with table_and_cookie.changing(request) as table:
        own_rules = None if house == read_stored(table.rules) else stored(house)
        night = Night(origin=origin, day=today(request), own_rules=own_rules, state=lineup.model_dump())
        table.add_players(lineup.names)
        return night.keep_in(table)
