"""Measures a saved game, the first time that someone looks at its figures."""

from statistics import median
from time import thread_time

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine.analysis import play_measured_hands
from rulebook.engine.explain.outline.refusals_for_reworded_rules import FIGURES, declined
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.running.runner import run
from rulebook.library import saved_games
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.saved_games import SavedVariant
from rulebook.web.heavy_work_gate import heavy
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import rules_for
from rulebook.web.url_parameter_fields import cleaned

from .game_page import GamePageForm

MOST_EVENTS = 40_000  # in all the hands played
MOST_SECONDS = 0.6  # of CPU, since one game's events can cost fifty times another's
FEWEST_HANDS = 8


def _hands_in_time(game: SavedVariant, players: int) -> int:
    """It goes by the middle of three hands, so that one slow start does not shrink the sample."""
    seconds = []
    for seed in range(3):
        started = thread_time()
        run(game, quick_bots(players, seed, folds=False), seed, play_measured_hands.DEEP_STACKS)
        seconds.append(thread_time() - started)
    return max(FEWEST_HANDS, int(MOST_SECONDS / max(median(seconds), 1e-6)))


@require_safe
@never_cache
@heavy
def measure(request: HttpRequest, slug: str) -> HttpResponse:
    game, asked = variant_or_404(slug), cleaned(GamePageForm(request.GET))
    if not isinstance(game, SavedVariant):
        raise Http404("Only a saved game is measured on demand.")
    players = min(asked["players"], game.players)
    if not declined(game, FIGURES) and str(players) not in saved_games.figures(slug):
        hands = min(play_measured_hands.affordable_hands(game, players, MOST_EVENTS), _hands_in_time(game, players))
        saved_games.keep_figures(slug, players, play_measured_hands.measure(game, players, hands))
    query = rules_for(request).query
    return redirect(link(reverse("game", args=[slug]), {"players": players}, asked["stakes"], query, anchor="figures"))
