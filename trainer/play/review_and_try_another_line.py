"""The review of a finished hand, and trying a choice again."""

from collections import Counter
from contextlib import nullcontext
from copy import copy
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.histories.replay_and_infer_rules import Decision
from rulebook.engine.histories.write_phh import CODES
from rulebook.engine.players.deciding.costs_and_grades import Grade
from rulebook.engine.words import counted, listed, number, upper_first
from rulebook.library import visitors
from rulebook.library.game_by_slug import variants
from rulebook.web.heavy_work_gate import turn
from rulebook.web.responses import from_htmx, page
from rulebook.web.rule_citations import Cited, cited
from rulebook.web.rules_from_link_or_table import Rules
from trainer.models.hands import Hand
from trainer.progress.current_learner import locked_learner

from .coach_effort_and_cache import price_one_more
from .drawing_the_table import table_then
from .grading_and_saving_reviews import Remark, assessments_of
from .hand_from_url import at_a_hand, frame_of
from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import decision_in, decisions_in, play_on
from .saved_games_wait_their_turn import may_be_slow


@require_safe
@at_a_hand
def show(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    if not position.played:
        return redirect(hand)
    context, decisions = frame_of(request, hand, position), decisions_in(hand)
    context["can_try_again"] = not context["watching"]
    context["has_phh"] = position.variant.slug in CODES
    if hand.old_review:
        mistakes = counted(sum(bool(remark["mistake"]) for remark in hand.old_review), "clear mistake")
        context["summary"] = f"This review is from before choices were graded. It found {mistakes}."
        context["entries"] = [
            {"place": place, "remark": remark, "table": table_then(position, then)}
            for place, (remark, (then, _)) in enumerate(zip(hand.old_review, decisions, strict=False))
        ]
        context["reasons"] = _showdown(position, context["rules"])
        return page(request, "play/review.html", context, "review")
    start = int(asked) if (asked := request.GET.get("choice", "")[:4]).isdecimal() else 0
    # A review that is stored is only read, and a saved game's hand has its turn already.
    with turn() if hand.review is None and not may_be_slow(hand.variant) else nullcontext():
        # The table's page asks for a new review a choice at a time, so that no one request is long.
        if hand.review is None and from_htmx(request) and (following := price_one_more(hand, decisions, start)):
            return page(request, "play/hand.html", context | {"following": following}, "awaited")
        assessments = assessments_of(hand, decisions)
    remarks = [Remark(position, *each) for each in zip(decisions, assessments, strict=True)]
    context |= review_context(position, decisions, remarks, context["rules"])
    context["queued"] = not (context["watching"] or hand.original_id) and any(remark.leak for remark in remarks)
    return page(request, "play/review.html", context, "review")


def review_context(
    position: SeatPosition, decisions: list[Decision], remarks: list[Remark], rules: Rules
) -> dict[str, Any]:
    """For play/graded_choices.html. The hand need not be stored, or finished. There is a remark for each decision."""
    entries = [
        {"place": place, "remark": remark, "table": table_then(position, then, remark.advice.cards)}
        for place, (remark, (then, _)) in enumerate(zip(remarks, decisions, strict=False))
    ]
    faulted = [place for place, remark in enumerate(remarks) if remark.grade is not Grade.GOOD]
    worst = max(faulted, key=lambda place: (bool(remarks[place].leak), remarks[place].cost), default=None)
    return {
        "summary": summary([remark.grade for remark in remarks]),
        "costliest": None if worst is None else entries[worst],
        "entries": [entry for place, entry in enumerate(entries) if place != worst],
        "reasons": _showdown(position, rules),
    }


def _showdown(position: SeatPosition, rules: Rules) -> list[Cited]:
    if not (position.played and position.table.shown_down):
        return []
    explainer = Explainer(position.played.showdown, position.names)
    with_a_page = position.variant if position.variant.slug in variants() else None
    return list(cited(with_a_page, [*explainer.reasons(), *explainer.payout()], rules.query))


def summary(grades: list[Grade]) -> str:
    if not grades:
        return "You had no choice to make in this hand."
    counts = Counter(grades)
    if counts[Grade.GOOD] == len(grades):
        return {1: "Your one choice was good.", 2: "Both your choices were good."}.get(
            len(grades), f"All {number(len(grades))} of your choices were good."
        )
    nouns = {Grade.GOOD: "good choice", Grade.DOUBTFUL: "doubtful choice"}
    return upper_first(listed(counted(counts[each], nouns.get(each, each)) for each in Grade if counts[each])) + "."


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
