"""Picks between a page and a fragment of it."""

from collections.abc import Collection, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from rulebook.library.cookies_and_clock import DECK_COOKIE, FOUR_COLOUR, four_colours, keep


def from_htmx(request: HttpRequest) -> bool:
    """False too for a request that was refused before it reached htmx's middleware."""
    return bool(getattr(request, "htmx", None))


def fragment_wanted(request: HttpRequest, fragments: Collection[str]) -> str:
    """The partial that htmx is asking for, by its target's id, or nothing for the whole page."""
    htmx = getattr(request, "htmx", None)
    if not htmx or htmx.history_restore_request or not fragments:
        return ""
    return str(htmx.target) if htmx.target in fragments else next(iter(fragments))


def varied(response: HttpResponse) -> HttpResponse:
    patch_vary_headers(response, ("HX-Request", "HX-Target", "Cookie"))
    return response


def page(
    request: HttpRequest, template: str, context: Mapping[str, Any], *fragments: str, status: int = 200
) -> HttpResponse:
    """Renders a template whole, or for htmx one of its named partials."""
    fragment = fragment_wanted(request, fragments)
    name = f"{template}#{fragment}" if fragment else template
    response = render(request, name, {**context, "fragment": fragment}, status=status)
    if not fragment and four_colours(request):  # a browser drops a cookie 400 days after it was last set
        keep(response, DECK_COOKIE, FOUR_COLOUR)
    return varied(response)
