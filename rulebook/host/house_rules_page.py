"""Setting a table's stakes and house rules, and adopting a link's. Both work with the database down."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.http import require_http_methods, require_POST

from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.table.house_rule_switches import PRESETS, STANDARD, SWITCHES, House
from rulebook.library import table_and_cookie
from rulebook.library.cookies_and_clock import DECK_COOKIE, FOUR_COLOUR, keep
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.game_by_slug import games_named
from rulebook.library.storing_and_adopting_rules import games_priced_in
from rulebook.library.table_and_cookie import keep_house
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import house_in_url, rules_for, spelt_out
from rulebook.web.stakes_form import StakesForm
from rulebook.web.url_parameter_fields import OneOf, cleaned

from .lineup_rows_and_totals import amounts_told

PLAYING_SWITCHES = {name: switch for name, switch in SWITCHES.items() if name not in StakesForm.base_fields}


class HouseForm(forms.Form):
    """A preset's button overrides the switches, which the browser sends along with it. Stakes have their own form."""

    preset = OneOf("The preset", {name: name.capitalize() for name in PRESETS})
    deck = OneOf("The deck", {FOUR_COLOUR: "Four colours"})

    def __init__(self, data: Mapping[str, Any] | None, house: House) -> None:
        super().__init__(data, initial={name: house[name] for name in PLAYING_SWITCHES})
        for name, switch in PLAYING_SWITCHES.items():
            self.fields[name] = OneOf(switch.title, switch.values, switch.default)

    @property
    def house(self) -> House:
        names = ["preset"] if self.cleaned_data["preset"] else PLAYING_SWITCHES
        return read_house({name: self.cleaned_data[name] for name in names}, {})


def rules_context(house: House, sent: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """For host/rules_form.html and host/game_fees.html."""
    switches = replace(house.at_stakes_of(STANDARD), amounts=())
    priced = [game.under(house) for game in games_named(games_priced_in(house))]
    return {
        "form": HouseForm(sent, house),
        "stakes": StakesForm(sent, house),
        "ante_is_a_bet": house.stakes.ante == house.stakes.small == 1,  # for want of a smaller chip
        "switches": list(PLAYING_SWITCHES),
        "changed": house.changed_rules(PLAYING_SWITCHES),
        "preset": next((name for name, preset in PRESETS.items() if preset == switches), ""),
        "priced": [(game, amounts_told(game, only_changed=True)) for game in priced],
    }


@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest) -> HttpResponse:
    """Under a link's rules the form starts from those, and saving it makes them the visitor's own."""
    with if_reachable():
        table_and_cookie.table_of(request)
    rules, here = rules_for(request, about=games_priced_in(house_in_url(request))), reverse("house-rules")
    context = rules_context(rules.house, request.POST if request.method == "POST" else None)
    form, stakes = context["form"], context["stakes"]
    if stakes.is_valid():
        back = link(reverse("table"), {"saved": 1}, anchor="rules") if request.POST.get("back") else f"{here}?saved=1"
        response, deck = redirect(back), cleaned(form)["deck"]
        chosen = replace(form.house.at_stakes_of(stakes.house), amounts=stakes.house.amounts)
        keep_house(request, chosen, games_priced_in(chosen) if rules.from_link else ())
        keep(response, DECK_COOKIE, deck)
        return response
    share, reachable = shareable(request, link(here, spelt_out(rules.house)))
    context |= {"share": share, "reachable": reachable, "saved": "saved" in request.GET and not stakes.is_bound}
    return page(request, "host/house_rules.html", context, status=400 if stakes.errors else 200)


@require_POST
def adopt(request: HttpRequest) -> HttpResponse:
    """Makes the rules in the URL the visitor's own, with the amounts of only those games that the page showed."""
    keep_house(request, house_in_url(request), request.GET.getlist("game"))
    back = request.GET.get("next", "")
    try:
        resolve(back.partition("?")[0])  # only one of our own paths, so never another site
    except Resolver404:
        return redirect("house-rules")
    return HttpResponseRedirect(back)
