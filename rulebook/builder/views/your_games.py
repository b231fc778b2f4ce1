"""A maker's list of games, and taking one away or deleting it."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.engine.rules.house_rules_from_link import names_rules
from rulebook.library import saved_games
from rulebook.library.game_by_slug import variants
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.rule_list import saying
from rulebook.web.rules_from_link_or_table import own_house, rules_for

GAMES_A_PAGE = 20


@require_safe
@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    listing = Paginator(saved_games.rows_of(request), GAMES_A_PAGE).get_page(request.GET.get("page"))
    house = rules_for(request).house if names_rules(request.GET) else own_house(request, [row.slug for row in listing])
    games = [(saved_games.game_in(row).under(house), row.saved_at) for row in listing]
    context = {
        "listing": listing,
        "games": [(game, saying(game), saved_at) for game, saved_at in games],
        "deleted": request.GET.get("deleted"),
    }
    return page(request, "builder/yours.html", context)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    deleted = saved_games.delete(request, slug)
    if not deleted and slug in variants():
        message = "Nothing was deleted. Only the browser that saved a game, or one joined to it, can delete it."
        return problem(request, 403, "That game is not yours", message)
    return redirect(link(reverse("your-games"), {"deleted": int(deleted)}, rules_for(request).query))
