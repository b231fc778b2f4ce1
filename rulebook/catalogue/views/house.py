"""Setting a table's house rules, and a variant's own amounts."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from rulebook.engine.rules.amounts import amounts_of, read_house
from rulebook.engine.table.house import PRESETS, SWITCHES
from rulebook.web.preferences import DECK_COOKIE, adopted, house_in_url, keep, keep_house, own_house
from rulebook.web.responses import page

from ..registry import variant_or_404, variants


@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest) -> HttpResponse:
    house = own_house(request)
    if request.method == "POST":
        preset = request.POST.get("preset", "")
        fields = {"preset": preset} if preset else {name: request.POST.get(name, "") for name in SWITCHES}
        response = redirect("/house-rules/?saved=1")
        keep_house(response, replace(read_house(fields, variants()), amounts=house.amounts))
        keep(response, DECK_COOKIE, "four-colour" if request.POST.get("deck") == "four-colour" else "")
        return response
    priced = dict.fromkeys(variants()[name.partition(".")[0]] for name, _ in house.amounts)
    context = {
        "switches": [(switch, house[name]) for name, switch in SWITCHES.items()],
        "preset": next((name for name, preset in PRESETS.items() if preset == replace(house, amounts=())), ""),
        "priced": priced,
        "saved": "saved" in request.GET,
    }
    return page(request, "catalogue/house.html", context)


@require_POST
def set_amounts(request: HttpRequest, slug: str) -> HttpResponse:
    variant, fields = variant_or_404(slug), dict(own_house(request).changes)
    for amount in amounts_of(variant):
        fields[amount.name] = amount.value if "reset" in request.POST else request.POST.get(amount.name, amount.value)
    response = redirect(f"/variants/{slug}/#house")
    keep_house(response, read_house(fields, variants()))
    return response


@require_POST
def adopt(request: HttpRequest) -> HttpResponse:
    """Makes the rules in the URL the visitor's own, and goes back to the page that offered them."""
    back = request.GET.get("next", "")
    within_site = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = HttpResponseRedirect(back if within_site else reverse("house-rules"))
    keep_house(response, adopted(own_house(request), house_in_url(request), request.GET.getlist("game")))
    return response
