"""The page for when something has gone wrong."""

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.game_by_slug import unknown_variant, variants
from rulebook.library.markdown_pages import book
from rulebook.library.saved_games import with_yours
from rulebook.library.which_mishaps_apply import mishaps_of
from rulebook.web import markdown_to_html
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import rules_for


@require_safe
def mishaps(request: HttpRequest) -> HttpResponse:
    slug = request.GET.get("game", "").strip()
    variant = variants().get(slug) or variants().get(slug.lower())
    context = {"variant": variant, "families": with_yours(catalogue().families, request, variant)}
    if slug and not variant:
        return page(
            request, "judge/mishaps.html", {**context, "error": unknown_variant(slug, "game called")}, status=404
        )
    rules = rules_for(request, about=[variant.slug] if variant else [])

    def html(text: str) -> SafeString:
        return rules.linked_in(markdown_to_html.render(text))

    chapters = [
        (chapter, html(chapter.text), [(each, html(each.ruling), html(each.detail)) for each in chapter.mishaps])
        for chapter in mishaps_of(variant, rules.house)
    ]
    rounded = variant.under(rules.house).rounded if variant else ()
    found = {"chapters": chapters, "rounded": rounded, "drilled_game": book().first_game}
    return page(request, "judge/mishaps.html", {**context, **found})
