"""A hand has one URL from its deal to its end, so going back never reaches an earlier choice."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.library.cookies import keep
from rulebook.web.responses import from_htmx, page
from trainer.models.hands import Hand
from trainer.progress import learners

from .. import sitting
from ..controls import AUTO, Controls, refusal
from ..position import Position, position_of
from .finding import at_a_hand
from .scene import NAMING_COOKIE, TURN_PROMPT, scene

_STALE = "That choice had already been made, so nothing changed. This is the hand as it stands."
_NOT_YOURS = "This hand is being played in another browser, so nothing changed. You can watch it, or start your own."


def _shown(request: HttpRequest, position: Position, notice: str = "", status: int = 200) -> HttpResponse:
    advise, swapped = "advice" in request.GET, from_htmx(request)
    context = scene(request, position, advise=advise, stills=swapped and not advise and not notice)
    context |= {"notice": notice, "asked": advise}
    # htmx swaps only a success, and a stale table must give way to the true one.
    response = page(request, "play/hand.html", context, "play", status=200 if swapped else status)
    return visitors.remember(request, response)


def _back_to(hand: Hand) -> HttpResponse:
    return HttpResponseRedirect(hand.get_absolute_url())


def _is_anothers(request: HttpRequest, hand: Hand) -> bool:
    return hand.learner_id is not None and hand.learner_id != getattr(learners.find(request), "pk", None)


@require_safe
@at_a_hand
def show(request: HttpRequest, position: Position) -> HttpResponse:
    return _shown(request, position)


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_hand
def choose(request: HttpRequest, position: Position, taps: int) -> HttpResponse:
    """A refusal leaves this address in the browser, so asking for it leads back to the hand."""
    hand = position.hand
    if request.method != "POST":
        return _back_to(hand)
    if _is_anothers(request, hand):
        return _shown(request, position, _NOT_YOURS, 403)
    if taps != hand.taps or position.played:
        return _shown(request, position, _STALE, 409)
    try:
        after = sitting.tap(position, _answer(request, position), visitors.ensure_cookie(request))
    except InputError as fault:
        if from_htmx(request):
            raise  # the message goes into the form, which keeps what was ticked or typed
        return _shown(request, position, str(fault), 400)
    except sitting.Stale:
        return _shown(request, position_of(Hand.objects.get(pk=hand.pk)), _STALE, 409)
    return _shown(request, after) if from_htmx(request) else visitors.remember(request, _back_to(hand))


def _answer(request: HttpRequest, position: Position) -> object:
    if position.paused:
        return Controls(position.paused, position.names).answer(request.POST)
    if (value := request.POST.get("choice", "")) != AUTO:
        raise refusal(value, TURN_PROMPT)
    return None


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_hand
def deal_next(request: HttpRequest, position: Position) -> HttpResponse:
    hand = position.hand
    if request.method != "POST" or not position.played or hand.original_id:
        return _back_to(hand)
    if _is_anothers(request, hand):
        return _shown(request, position, _NOT_YOURS, 403)
    return visitors.remember(request, _back_to(sitting.next_hand(position, visitors.ensure_cookie(request))))


@require_POST
@at_a_hand
def switch_naming(request: HttpRequest, position: Position) -> HttpResponse:
    response = _back_to(position.hand)
    keep(response, NAMING_COOKIE, "off" if request.POST.get("naming") == "off" else "")
    return response
