"""The host's page for a line-up: its title, names, time and buy-in, its games, and its link to share."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, replace_url

from rulebook.engine.money import Money
from rulebook.engine.rules.variant import Variant
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.cookies_and_clock import today
from rulebook.library.game_by_slug import games_named
from rulebook.library.lineup_and_next_deal import MAX_MINUTES, MAX_PLAYERS, UNTITLED, Lineup, seat_names
from rulebook.library.models import Night
from rulebook.library.saved_games import with_yours
from rulebook.library.table_and_lineup_limits import MAX_GAMES, MAX_TITLE
from rulebook.web.links_and_qr_codes import qr_code, shareable
from rulebook.web.responses import from_htmx, page
from rulebook.web.stakes_form import MoneyField
from rulebook.web.url_parameter_fields import GameSlug, OneOf, WholeNumber, cleaned

from .choosing_games import Planner, taste_of
from .host_or_guest import changing, night_context, onward
from .lineup_rows_and_totals import Evening, PlannedGame
from .stale_taps import action, is_behind
from .time_and_cost_estimates import SECONDS, duration
from .typed_names import Line, PeopleField
from .who_sits_out import seats_short

_LENGTHS = range(30, 6 * 60 + 1, 30)


class EditForm(forms.Form):
    """The page sends the title and the table with every edit, so that nothing typed is lost."""

    title = Line("The title", MAX_TITLE, if_blank=UNTITLED)
    players = WholeNumber("Players", 0, 2, MAX_PLAYERS)
    minutes = WholeNumber("The minutes", 0, 0, MAX_MINUTES)
    names = PeopleField(fewest=2)
    buy_in = MoneyField("Buy-in")
    rules = OneOf("The rules", {"mine": "The table’s"})
    add = GameSlug(required=False)
    remove = forms.CharField(required=False)
    restore = Line("That game’s address", 100)
    at = WholeNumber("The place", MAX_GAMES, 0, MAX_GAMES)  # where a game is put back
    swap = forms.CharField(required=False)
    up = forms.CharField(required=False)
    down = forms.CharField(required=False)

    def __init__(self, data: Mapping[str, Any], lineup: Lineup, money: Money) -> None:
        super().__init__(data)
        self._before, self._money = lineup, money

    def clean_names(self) -> tuple[str, ...]:
        names, players = self.cleaned_data["names"], self.cleaned_data.get("players") or self._before.players
        return tuple(names or seat_names(() if "names" in self.data else self._before.names, players))

    def clean_buy_in(self) -> str:
        """With no sign, it is in the table's money."""
        if not (amount := self.cleaned_data["buy_in"]) or not amount.value:
            return ""
        sign = amount.sign or self._money.sign or ("$" if amount.in_cents else "")
        return Money(amount.value, sign).told(1)

    @property
    def lineup(self) -> Lineup:
        """With those of its details that were sent, and any game removed, moved or added."""
        edit = self.cleaned_data
        slugs = [slug for slug in self._before.slugs if slug != edit["remove"]]
        for slug, places in ((edit["up"], -1), (edit["down"], 1)):
            if slug in slugs:
                place = slugs.index(slug)
                slugs.insert(max(place + places, 0), slugs.pop(place))
        for slug, place in ((edit["restore"], edit["at"]), (edit["add"], MAX_GAMES)):
            if slug and slug not in slugs:
                slugs.insert(place, slug)
        sent = {name: edit[name] for name in ("title", "minutes", "buy_in") if name in self.data}
        return self._before.having(**sent).seated(edit["names"]).with_games(slugs)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, address: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("lineup", address)
    removed = None
    with changing(request, address) as night:
        if not (behind := is_behind(request, night) or night.lineup.over):
            removed = _edit(request, night)
    if not from_htmx(request):
        return onward("lineup", night, "behind" if behind else "", "" if behind else "games")
    here = reverse("lineup", args=[night.key])
    if night.lineup.over:
        return HttpResponseClientRedirect(here)
    return replace_url(editor(request, night, removed, "behind" if behind else ""), here)


def _edit(request: HttpRequest, night: Night) -> tuple[int, PlannedGame] | None:
    """Gives the place and the row of any game that it removes."""
    before = Evening(night)
    form = EditForm(request.POST, before.lineup, before.house.money)
    edit, lineup = cleaned(form), form.lineup
    if edit["swap"] in lineup.slugs:
        taste = taste_of(night.table.favourites, night.table.latest_nights(), today(request))
        if new := Planner(lineup, before.house, taste, Random()).substitute(edit["swap"]):
            swapped = [new.slug if slug == edit["swap"] else slug for slug in lineup.slugs]
            lineup = lineup.with_games(swapped).having(at=lineup.at)
    night.take_step(lineup, today(request), follow_table=bool(edit["rules"]))
    if edit["remove"] not in before.lineup.slugs:
        return None
    place = before.lineup.slugs.index(edit["remove"])
    return place, replace(before.rows[place], removed=True)


def _addable(request: HttpRequest, night: Night, lineup: Lineup) -> dict[str, list[Variant]]:
    """By family. Those that seat fewer than the table follow, under their number of seats."""
    groups: dict[tuple[int, str], list[Variant]] = {}
    favourites = {"Favourites": games_named(night.table.favourites)}
    for name, family in (favourites | with_yours(catalogue().families, request)).items():
        for game in family:
            if game.slug not in lineup.slugs:
                short = seats_short(game, lineup.players)
                groups.setdefault((short, f"{name} (seats {game.players})" if short else name), []).append(game)
    return {name: groups[short, name] for short, name in sorted(groups, key=lambda group: group[0])}


def editor(
    request: HttpRequest, night: Night, removed: tuple[int, PlannedGame] | None = None, note: str = ""
) -> HttpResponse:
    context = night_context(request, night)
    evening, lineup = context["evening"], context["lineup"]
    address, reachable = shareable(request, reverse("lineup", args=[night.key]))
    rows = list(evening.rows)
    if removed:
        rows.insert(*removed)
    context |= {
        "note": note or context["note"],
        "rows": rows,
        "change": action(request, "lineup-change", night),
        "share": address,
        "reachable": reachable,
        "qr": reachable and qr_code(address),
        "text": evening.as_text(address),
        "families": _addable(request, night, lineup),
        "full": len(lineup.slugs) >= MAX_GAMES,
        "max_title": MAX_TITLE,
        "table_sizes": range(2, MAX_PLAYERS + 1),
        "lengths": {minutes: duration(minutes) for minutes in sorted({*_LENGTHS, lineup.minutes} - {0})},
        "seconds": SECONDS,
    }
    return page(request, "host/lineup_editor.html", context, "lineup")
