"""A maker's list of games, and taking one away or deleting it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.engine.loading.library import MAX_SLUG, slug_of
from rulebook.library import saved_games
from rulebook.library.games import variant_or_404
from rulebook.library.registry import catalogue
from rulebook.library.written_rules import saying
from rulebook.web.house_rules import rules_for
from rulebook.web.links import link
from rulebook.web.responses import page


@require_safe
@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    games = [(saved_games.game_in(row), row.saved_at) for row in saved_games.rows_of(request)]
    listed = [(game, saying(game), saved_at) for game, saved_at in games]
    return page(request, "builder/yours.html", {"games": listed, "deleted": "deleted" in request.GET})


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    saved_games.delete(request, slug)
    return redirect(link(reverse("your-games"), {"deleted": 1}, rules_for(request).query))


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    game = variant_or_404(slug)
    return as_download(saved_games.file_of(game), game.name)


def as_download(source: str, name: str) -> HttpResponse:
    """In a data folder the file's name is its slug, so it must not be that of the game that it extends."""
    stem = slug_of(name)[: MAX_SLUG - 5].strip("-") or "game"
    name = f"{stem}-ours.md" if stem in catalogue().variants else f"{stem}.md"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(source, "text/markdown; charset=utf-8", headers=headers)
