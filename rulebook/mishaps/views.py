"""The page for when something has gone wrong."""

from functools import cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rulebook.web import markup
from rulebook.web.responses import page

from .rulings import Mishap, Moment, moments


class Entry(NamedTuple):
    mishap: Mishap
    ruling: SafeString
    detail: SafeString


@cache
def _rendered() -> list[tuple[Moment, list[Entry]]]:
    return [
        (moment, [Entry(each, markup.render(each.ruling), markup.render(each.detail)) for each in moment.mishaps])
        for moment in moments()
    ]


@require_safe
def mishaps(request: HttpRequest) -> HttpResponse:
    return page(request, "mishaps/mishaps.html", {"moments": _rendered()})
