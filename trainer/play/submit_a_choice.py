"""Takes a tap at the table, and stores it exactly once, however often and from however many tabs it is sent."""

from copy import copy
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.library import visitors
from rulebook.web.responses import from_htmx
from trainer.models.hands import Hand
from trainer.progress.current_learner import locked_learner

from .choice_form import AUTO, Controls, refusal
from .coach_effort_and_cache import assessed
from .hand_from_url import at_a_hand, is_anothers
from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import LOOSE, play_on, position_of
from .stored_rules_and_shuffles import answer_as_json
from .table_page import NOT_YOURS, TURN_PROMPT, show_table

_STALE = "That choice had already been made, so nothing changed. This is the hand as it stands."
_CHANGED_BY_A_TAP = ("answers", "choices", "taps", "since", "turned", "shuffles", "net", "played_at")


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_hand
def choose(request: HttpRequest, hand: Hand, position: SeatPosition, taps: int) -> HttpResponse:
    """A refusal leaves this address in the browser, so asking for it leads back to the hand."""
    if request.method != "POST":
        return redirect(hand)
    if is_anothers(request, hand):
        return show_table(request, hand, position, NOT_YOURS, 403)
    if taps != hand.taps or position.played:
        return show_table(request, hand, position, _STALE, 409)
    try:
        tapped = tap(hand, position, _answer(request, hand, position), visitors.ensure_cookie(request))
    except InputError as fault:
        if from_htmx(request):
            raise  # the message goes into the form, which keeps what was ticked or typed
        return show_table(request, hand, position, str(fault), 400)
    if not tapped:
        hand.refresh_from_db()
        return show_table(request, hand, position_of(hand), _STALE, 409)
    return show_table(request, *tapped) if from_htmx(request) else visitors.remember(request, redirect(hand))


def _answer(request: HttpRequest, hand: Hand, position: SeatPosition) -> object:
    value, paused = request.POST.get("choice", ""), position.paused
    if value == AUTO:
        return paused and assessed(paused, loose=hand.opponents == LOOSE).best.answer
    if not paused:
        raise refusal(value, TURN_PROMPT)
    return Controls(paused, position.names).answer(request.POST)


def tap(before: Hand, position: SeatPosition, answer: Any, cookie: str) -> tuple[Hand, SeatPosition] | None:
    """Answers the choice or turns a card, unless another tap got there first. The bots think with nothing locked."""
    hand = copy(before)
    hand.taps, hand.since, hand.turned = before.taps + 1, position.cut, position.cut + position.turning
    hand.answers, hand.choices = before.answers.copy(), before.choices.copy()
    hand.played_at = timezone.now()
    if position.paused:
        hand.choices.append(len(hand.answers))
        hand.answers.append(answer_as_json(answer))
    after = play_on(hand)
    changes = {field: getattr(hand, field) for field in _CHANGED_BY_A_TAP}
    with locked_learner(cookie) as hand.learner:
        as_it_was = Hand.objects.filter(pk=hand.pk, taps=before.taps)
        stored = as_it_was.update(**changes) if before.learner_id else hand.store_once()
    return (hand, after) if stored else None
