"""Any game's file, as a download."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from rulebook.engine.loading.slugs_parents_and_folders import MAX_SLUG, slug_of
from rulebook.library import saved_games
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.game_by_slug import variant_or_404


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
