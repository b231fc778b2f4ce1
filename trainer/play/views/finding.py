"""Finds the hand that a URL names, and what every page about it needs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

from rulebook.library.games import variants
from rulebook.web.errors import problem
from rulebook.web.house_rules import Rules, adopted, own_house, read_stored, spelt_out
from rulebook.web.links import link
from rulebook.web.responses import from_htmx
from trainer.models.hands import Hand

from ..opening import hand_at, opened
from ..position import Changed, Position


def at_a_hand(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view the Position in place of the slug and the address. No browser may keep a hand as it once stood."""

    @wraps(view)
    def found(request: HttpRequest, slug: str, address: str, **others: Any) -> HttpResponse:
        hand = hand_at(slug, address)
        if hand is None:
            raise Http404("There is no such hand. The link may be cut short, or the hand may have been deleted.")
        try:
            response = view(request, opened(hand), **others)
        except Changed:
            response = _changed(request, hand)
        add_never_cache_headers(response)
        response["X-Robots-Tag"] = "noindex"
        return response

    return found


def _changed(request: HttpRequest, hand: Hand) -> HttpResponse:
    if from_htmx(request):
        return HttpResponseClientRedirect(hand.get_absolute_url())
    variant, url = variants().get(hand.variant), reverse("play-lobby")
    if variant:
        table = table_of(hand) | {"players": min(len(hand.stacks), variant.players)}
        url = link(reverse("play", args=[variant.slug]), table, spelt_out(read_stored(hand.rules)))
    message = "This game, or the way that it is dealt, has changed since the hand began, so the hand cannot be shown."
    return problem(request, 410, "That hand is out of date", message, (url, "Deal a new hand"))


def table_of(hand: Hand) -> dict[str, object]:
    """The parameters that ask for another table like this one."""
    return {"players": len(hand.stacks), "opponents": hand.opponents, "coach": "on" if hand.coached else "off"}


def frame_of(request: HttpRequest, position: Position) -> dict[str, Any]:
    """A hand keeps the rules that it began under, and so do the links that leave it."""
    variant, own = position.variant, own_house(request)
    rules = Rules(variant.house, from_link=adopted(own, variant.house, [variant.slug]) != own)
    return {"hand": position.hand, "variant": variant, "rules": rules, "rules_query": link("", rules.query)}
