"""A hand has one URL from its deal to its end, so going back never reaches an earlier choice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.web.responses import from_htmx, page
from trainer.models.hands import Hand

from .. import sitting
from ..choice_buttons import AUTO, Controls, refusal
from ..grading_and_saving_reviews import assessed
from ..hand_from_your_seat import SeatPosition
from ..resume_and_run_bots import LOOSE, position_of
from ..show_or_hide_aids import keep_aids
from .hand_from_url import at_a_hand, is_anothers
from .table_page_contents import TURN_PROMPT, scene

_STALE = "That choice had already been made, so nothing changed. This is the hand as it stands."
_NOT_YOURS = "This hand is being played in another browser, so nothing changed. You can watch it, or start your own."


def _shown(
    request: HttpRequest, hand: Hand, position: SeatPosition, notice: str = "", status: int = 200
) -> HttpResponse:
    advise, swapped = "advice" in request.GET, from_htmx(request)
    context = scene(request, hand, position, advise=advise, stills=swapped and not advise and not notice)
    context |= {"notice": notice, "asked": advise}
    # htmx swaps only a success, and a stale table must give way to the true one.
    response = page(request, "play/hand.html", context, "play", status=200 if swapped else status)
    return visitors.remember(request, response)


@require_safe
@at_a_hand
def show(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    return _shown(request, hand, position)


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_hand
def choose(request: HttpRequest, hand: Hand, position: SeatPosition, taps: int) -> HttpResponse:
    """A refusal leaves this address in the browser, so asking for it leads back to the hand."""
    if request.method != "POST":
        return redirect(hand)
    if is_anothers(request, hand):
        return _shown(request, hand, position, _NOT_YOURS, 403)
    if taps != hand.taps or position.played:
        return _shown(request, hand, position, _STALE, 409)
    try:
        hand, after = sitting.tap(hand, position, _answer(request, hand, position), visitors.ensure_cookie(request))
    except InputError as fault:
        if from_htmx(request):
            raise  # the message goes into the form, which keeps what was ticked or typed
        return _shown(request, hand, position, str(fault), 400)
    except sitting.Stale:
        hand.refresh_from_db()
        return _shown(request, hand, position_of(hand), _STALE, 409)
    return _shown(request, hand, after) if from_htmx(request) else visitors.remember(request, redirect(hand))


def _answer(request: HttpRequest, hand: Hand, position: SeatPosition) -> object:
    value, paused = request.POST.get("choice", ""), position.paused
    if value == AUTO:
        return paused and assessed(paused, loose=hand.opponents == LOOSE).best.answer
    if not paused:
        raise refusal(value, TURN_PROMPT)
    return Controls(paused, position.names).answer(request.POST)


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_hand
def deal_next(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    """Asking for it leads to the sitting's latest hand, which tells a page whether a lost request arrived."""
    if request.method != "POST":
        return redirect(sitting.later_hands(hand).first() or hand)
    if not position.played or hand.original_id:
        return redirect(hand)
    if is_anothers(request, hand):
        return _shown(request, hand, position, _NOT_YOURS, 403)
    return visitors.remember(request, redirect(sitting.next_hand(hand, position, visitors.ensure_cookie(request))))


@require_POST
@at_a_hand
def switch_aid(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    return keep_aids(request, redirect(hand))
