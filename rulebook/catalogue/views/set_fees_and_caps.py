"""Setting a variant's own fees, prices and caps."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from rulebook.library.adopting_rules import adopted, with_amounts
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.table_and_cookie import keep_house
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import Rules, follow, own_house, rules_for

from ..game_page_forms import AmountsForm
from . import game_page


@require_POST
def set_amounts(request: HttpRequest, slug: str) -> HttpResponse:
    """Saves the amounts and nothing else. A link's other rules stay on the page, without becoming the visitor's."""
    variant, rules, here = variant_or_404(slug), rules_for(request), reverse("game", args=[slug])
    form, resetting = AmountsForm(request.POST, variant.under(rules.house)), "reset" in request.POST
    if not resetting and not form.is_valid():
        return game_page.show(request, variant, follow(request, rules.house, [slug], here, here), mistyped=form)
    amounts = replace(rules.house, amounts=()) if resetting else form.house
    own, shown = (with_amounts(house, amounts, [slug]) for house in (own_house(request), rules.house))
    onward = Rules(shown, from_link=adopted(own, shown, [slug]) != own)
    keep_house(request, own, [slug])
    return redirect(link(here, onward.query, {"saved": "amounts"}, anchor="house"))
