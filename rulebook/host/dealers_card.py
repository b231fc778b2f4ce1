"""A variant's dealer's card: what to say, and how to deal it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.explain.deal_picture import picture
from rulebook.engine.explain.house_rules_that_decide import changed_switches
from rulebook.engine.rules.variant import Variant
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.models import HomeTable
from rulebook.web.night_links_and_rulings import ruling_table
from rulebook.web.responses import page
from rulebook.web.rule_list import said_by, saying
from rulebook.web.rules_from_link_or_table import rules_for


def card_context(variant: Variant, table: HomeTable) -> dict[str, Any]:
    return {
        "variant": variant,
        "spoken_summary": saying(variant),
        "picture": picture(variant),
        "said": said_by(variant),
        "changed": changed_switches(variant),
        "rulings": table.rulings_for(variant),
    }


@require_safe
def dealers_card(request: HttpRequest, slug: str) -> HttpResponse:
    variant = variant_or_404(slug).under(rules_for(request).house)
    card = card_context(variant, ruling_table(request))
    return page(request, "catalogue/dealers_card_page.html", {"variant": variant, "card": card})
