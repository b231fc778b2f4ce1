"""Setting a table's house rules and a variant's own amounts, and adopting a link's."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from rulebook.engine.rules.amounts import amounts_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import PRESETS, STANDARD, House
from rulebook.host.lineup_rules import way_back
from rulebook.library.cookies import DECK_COOKIE, keep
from rulebook.library.games import variant_or_404, variants
from rulebook.library.rescale_fees import game_of
from rulebook.web.forms import cleaned
from rulebook.web.house_rules import (
    Rules,
    adopted,
    follow,
    house_in_url,
    keep_house,
    own_house,
    rounded_in_url,
    rounding,
    rules_for,
    spelt_out,
    with_amounts,
)
from rulebook.web.links import link
from rulebook.web.responses import page, shareable
from rulebook.web.stakes_form import StakesForm

from ..forms import PLAYING_SWITCHES, AmountsForm, HouseForm
from . import game


@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest) -> HttpResponse:
    """Under a link's rules the form starts from those, and saving it makes them the visitor's own."""
    house, here = rules_for(request).house, reverse("house-rules")
    sent = request.POST if request.method == "POST" else None
    form, stakes = HouseForm(sent, house), StakesForm(sent, house)
    if stakes.is_valid():
        deck = cleaned(form)["deck"]
        response = redirect(link(here, {"saved": 1}, rounding(request, stakes.house.money, house)))
        chosen = replace(form.house.at_stakes_of(stakes.house), amounts=stakes.house.amounts)
        keep_house(request, response, adopted(own_house(request), chosen, ()))
        keep(response, DECK_COOKIE, deck)
        return response
    priced = [variants()[slug].under(house) for slug in dict.fromkeys(game_of(name) for name, _ in house.amounts)]
    share, reachable = shareable(request, link(here, spelt_out(house)))
    context = {
        "form": form,
        "stakes": stakes,
        "switches": list(PLAYING_SWITCHES),
        "changed": house.changed_rules(PLAYING_SWITCHES),
        "preset": _preset_of(house),
        "priced": [(each, _changed_amounts(each)) for each in priced],
        "share": share,
        "reachable": reachable,
    }
    if "saved" in request.GET and sent is None:
        context |= {"saved": True, "rounded": rounded_in_url(request), "way_back": way_back(request)}
    return page(request, "catalogue/house.html", context, status=400 if stakes.errors else 200)


def _changed_amounts(variant: Variant) -> list[str]:
    changed = (amount for amount in amounts_of(variant) if amount.name in variant.house.changes)
    return [f"{amount.label}: {amount.told(variant.money)}." for amount in changed]


def _preset_of(house: House) -> str:
    switches = replace(house.at_stakes_of(STANDARD), amounts=())
    return next((name for name, preset in PRESETS.items() if preset == switches), "")


@require_POST
def set_amounts(request: HttpRequest, slug: str) -> HttpResponse:
    """Saves the amounts and nothing else. A link's other rules stay on the page, without becoming the visitor's."""
    variant, rules, here = variant_or_404(slug), rules_for(request), reverse("game", args=[slug])
    form, resetting = AmountsForm(request.POST, variant.under(rules.house)), "reset" in request.POST
    if not resetting and not form.is_valid():
        return game.show(request, variant, follow(request, rules.house, [slug], here, here), mistyped=form)
    amounts = STANDARD if resetting else form.house.at_stakes_of(rules.house)
    own, shown = (with_amounts(house, amounts, [slug]) for house in (own_house(request), rules.house))
    onward = Rules(shown, from_link=adopted(own, shown, [slug]) != own)
    response = redirect(link(here, onward.query, {"saved": "amounts"}, anchor="house"))
    keep_house(request, response, own)
    return response


@require_POST
def adopt(request: HttpRequest) -> HttpResponse:
    """Makes the rules in the URL the visitor's own, and goes back to the page that offered them."""
    back = request.GET.get("next", "")
    within_site = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = HttpResponseRedirect(back if within_site else reverse("house-rules"))
    keep_house(request, response, adopted(own_house(request), house_in_url(request), request.GET.getlist("game")))
    return response
