"""Measures a saved game while its reader watches. Each request does one slice, and asks for the next."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.catalogue.forms import UNSAID, GamePageForm
from rulebook.catalogue.registry import catalogue, variant_or_404
from rulebook.catalogue.saved import SavedVariant
from rulebook.engine.analysis.simulation import PLAYED
from rulebook.web.forms import cleaned
from rulebook.web.heavy import heavy
from rulebook.web.preferences import link, rules_for
from rulebook.web.responses import from_htmx, page

from .. import measuring, store


@require_safe
@never_cache
@heavy
def measure(request: HttpRequest, slug: str) -> HttpResponse:
    game, asked = variant_or_404(slug), cleaned(GamePageForm(request.GET))
    if not isinstance(game, SavedVariant):
        raise Http404("Only a saved game is measured on demand.")
    players = min(asked["players"], game.players)
    stakes = {name: asked[name] for name in ("ante", "small") if asked[name] != UNSAID}
    query = link("", {"players": players}, stakes, rules_for(request).query)
    if not measuring.finished(counts := store.measured(slug, players)):
        # Remembered, since the view runs again once the counts are stored.
        counts = catalogue().derived(measuring.carried_on, game, players, tuple(counts.items()), keep=16)
        store.keep_measured(slug, players, counts)
    if measuring.finished(counts):
        return redirect(f"{reverse('game', args=[slug])}{query}#figures")
    progress = {"hands": counts[PLAYED], "percent": int(100 * measuring.done(counts))}
    context = {"variant": game, "players": players, "asked": query} | progress
    response = page(request, "builder/measuring.html", context, "figures")
    if not from_htmx(request):
        response["Refresh"] = "1"
    return response
