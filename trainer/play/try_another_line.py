"""Goes back to one choice of a finished hand, with the same deck and opponents. It counts for nothing."""

from copy import copy

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from rulebook.library import visitors
from trainer.models.hands import Hand
from trainer.progress.current_learner import locked_learner

from .hand_from_url import at_a_hand
from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import decision_in, play_on


@require_POST
@at_a_hand
def try_again(request: HttpRequest, hand: Hand, position: SeatPosition, number: int) -> HttpResponse:
    """A copy of a hand, stopped at one choice, with the same deck and opponents. It counts for nothing.

    Only a finished hand has one, or it would show the cards to come.
    """
    if not position.played or number >= len(hand.choices):
        raise Http404("There is no such choice to try again. A hand’s choices can be tried again once it is over.")
    line = copy(hand)
    line.key = line.sitting = Hand.new_key()
    line.original_id, line.started_at, line.signed = hand.original_id or hand.key, timezone.now(), ""
    line.answers, line.choices = hand.answers[: hand.choices[number]], hand.choices[:number]
    line.since = line.turned = len(decision_in(hand, number).then.events)
    line.taps, line.net, line.review, line.old_review = 0, None, None, None
    play_on(line)
    with locked_learner(visitors.ensure_cookie(request)) as line.learner:
        line.store_once()
    return visitors.remember(request, redirect(line))
