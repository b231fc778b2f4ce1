"""Finds the hand that a URL names, and what every page about it needs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from rulebook.engine.money import Money
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.library.game_by_slug import variants
from rulebook.library.storing_and_adopting_rules import adopted
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx, page
from rulebook.web.rules_from_link_or_table import Rules, own_house
from trainer.models.hands import Hand
from trainer.progress.current_learner import Visit

from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import Lost
from .saved_games_wait_their_turn import turn_if_slow
from .signed_first_hand import hand_at, opened


def at_a_hand(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view the Hand and its SeatPosition, from the URL. No browser may keep it as it once stood."""

    @wraps(view)
    def found(request: HttpRequest, slug: str, address: str, **others: Any) -> HttpResponse:
        hand = hand_at(slug, address)
        if hand is None:
            raise Http404("There is no such hand. The link may be cut short, or the hand may have been deleted.")
        try:
            with turn_if_slow(slug):
                response = view(request, hand, opened(hand), **others)
        except Lost:
            response = _lost(request, hand)
        response["X-Robots-Tag"] = "noindex"
        return response

    return never_cache(found)


def _lost(request: HttpRequest, hand: Hand) -> HttpResponse:
    if from_htmx(request):
        return HttpResponseClientRedirect(hand.get_absolute_url())
    result = hand.net is not None and result_told(hand.net, read_kept_house(hand.rules, {}).money)
    return page(request, "play/hand_of_a_lost_game.html", {"hand": hand, "result": result})


def result_told(net: int, money: Money) -> str:
    return f"You {'gain' if net > 0 else 'lose'} {money.told(abs(net))}." if net else "You break even."


def is_anothers(request: HttpRequest, hand: Hand) -> bool:
    return hand.learner_id is not None and hand.learner_id != getattr(Visit(request).learner, "pk", None)


def frame_of(request: HttpRequest, hand: Hand, position: SeatPosition) -> dict[str, Any]:
    """A hand keeps the rules that it began under, and so does the link to its game."""
    variant, own = position.variant, own_house(request)
    rules = Rules(variant.house, from_link=adopted(own, variant.house, [variant.slug]) != own)
    return {
        "hand": hand,
        "watching": is_anothers(request, hand),
        "variant": variant,
        "has_page": variant.slug in variants(),
        "rules": rules,
        "rules_query": link("", rules.query),
    }
