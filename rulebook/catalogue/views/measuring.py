"""Measures a saved game, the first time that someone looks at its figures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine.analysis import simulation
from rulebook.library import saved_games
from rulebook.library.games import variant_or_404
from rulebook.library.saved import SavedVariant
from rulebook.web.forms import cleaned
from rulebook.web.heavy import heavy
from rulebook.web.house_rules import rules_for
from rulebook.web.links import link

from ..forms import UNSAID, GamePageForm

MOST_EVENTS = 40_000  # in all the hands played, which keeps the work to about a second


@require_safe
@never_cache
@heavy
def measure(request: HttpRequest, slug: str) -> HttpResponse:
    game, asked = variant_or_404(slug), cleaned(GamePageForm(request.GET))
    if not isinstance(game, SavedVariant):
        raise Http404("Only a saved game is measured on demand.")
    players = min(asked["players"], game.players)
    if str(players) not in saved_games.figures(slug):
        hands = simulation.affordable_hands(game, players, MOST_EVENTS)
        saved_games.keep_figures(slug, players, simulation.measure(game, players, hands))
    stakes = {name: asked[name] for name in ("ante", "small") if asked[name] != UNSAID}
    query = rules_for(request).query
    return redirect(link(reverse("game", args=[slug]), {"players": players}, stakes, query, anchor="figures"))
