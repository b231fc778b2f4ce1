"""A maker's list of games, and taking one away or deleting it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.catalogue.registry import catalogue, variant_or_404
from rulebook.catalogue.written_rules import saying
from rulebook.engine.loading.library import MAX_SLUG, slug_of
from rulebook.web.preferences import link, rules_for
from rulebook.web.responses import page

from .. import store


@require_safe
@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    games = [(store.game_in(row), row.saved_at) for row in store.rows_of(request)]
    listed = [(game, saying(game), saved_at) for game, saved_at in games]
    return page(request, "builder/yours.html", {"games": listed, "deleted": "deleted" in request.GET})


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    store.delete(request, slug)
    return redirect(link(reverse("your-games"), {"deleted": 1}, rules_for(request).query))


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    game = variant_or_404(slug)
    return as_download(store.file_of(game), game.name)


def as_download(source: str, name: str) -> HttpResponse:
    """In a data folder the file's name is its slug, so it must not be that of the game that it extends."""
    stem = slug_of(name)[: MAX_SLUG - 5].strip("-") or "game"
    name = f"{stem}-ours.md" if stem in catalogue().variants else f"{stem}.md"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(source, "text/markdown; charset=utf-8", headers=headers)
