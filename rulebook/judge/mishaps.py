"""The page for when something has gone wrong."""

from functools import cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.library.book import book
from rulebook.library.mishaps import Chapter, Mishap, chapters
from rulebook.web import markup
from rulebook.web.responses import page


class Entry(NamedTuple):
    mishap: Mishap
    ruling: SafeString
    detail: SafeString


def _entry(mishap: Mishap) -> Entry:
    return Entry(mishap, markup.render(mishap.ruling), markup.render(mishap.detail))


@cache
def _rendered() -> list[tuple[Chapter, SafeString, list[Entry]]]:
    return [(chapter, markup.render(chapter.text), list(map(_entry, chapter.mishaps))) for chapter in chapters()]


@require_safe
def mishaps(request: HttpRequest) -> HttpResponse:
    return page(request, "judge/mishaps.html", {"chapters": _rendered(), "drilled_game": book().first_game})
