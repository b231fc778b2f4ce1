"""The switches that hide your hand's name and the folded up cards, for practice."""

from typing import NamedTuple, Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from rulebook.library.cookies_and_clock import keep


class Aids(NamedTuple):
    """What the table does for a player, who can turn each off for practice. Each has a cookie of its name."""

    naming: bool = True  # it names their best hand so far
    folded: bool = True  # it keeps folded up cards in view

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(*(request.COOKIES.get(aid) != "off" for aid in cls._fields))


@require_POST
def switch_aid(request: HttpRequest, slug: str, address: str) -> HttpResponse:
    response = redirect("play-hand", slug, address)
    for aid in request.POST.keys() & Aids._fields:
        keep(response, aid, "off" if request.POST[aid] == "off" else "")
    return response
