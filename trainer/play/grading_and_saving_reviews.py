"""The coach's assessment of each choice of a finished hand, and what each mistake cost. They are worked out once."""

import secrets
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from rulebook.engine.explain.coach import Advice, Assessment
from rulebook.engine.histories.replay_and_infer_rules import Decision
from rulebook.engine.players.deciding.costs_and_grades import Grade
from rulebook.engine.rules.choices import Wager
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.table.events import Action
from rulebook.library.database_busy_or_down import queued_write
from rulebook.web.heavy_work_gate import Busy, turn
from trainer.drills.skills.what_would_you_do import answer_for, question_about
from trainer.models.attempts import AT_THE_TABLE, Attempt
from trainer.models.hands import Hand, Mistake
from trainer.progress.stored_miss import kept_miss

from .choice_form import Controls
from .coach_effort_and_cache import assessed, assessment_as_json, assessment_from_json, effort_for
from .drawing_the_table import seen_from_seat
from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import LOOSE, Lost, decisions_in, position_of

CAUGHT_UP = 3  # hands reviewed on a visit. A browser with JavaScript leaves none, as it asks when each hand ends.
VERDICTS = {Grade.GOOD: "Good.", Grade.DOUBTFUL: "Doubtful.", Grade.MISTAKE: "A mistake.", Grade.BLUNDER: "A blunder."}


class Remark:
    """What the coach says of one choice, for play/one_grade.html."""

    def __init__(self, position: SeatPosition, decision: Decision, assessment: Assessment | None = None) -> None:
        then, answer = decision
        assessment = assessment or assessed(then, answer)
        made = assessment.made
        assert made
        self.street = seen_from_seat(position, then.table, then.events).street
        self.chose = Controls(then, position.names).label(answer)
        self.advice = Advice(then.choice, then.seen, position.names, assessment)
        self.grade, self.cost, self.leak = made.grade, made.cost, assessment.leak
        self.in_money = self.advice.in_money(made)
        self.agrees = made.answer == self.advice.answer
        self.verdict = "Good enough." if made.grade is Grade.GOOD and not self.agrees else VERDICTS[made.grade]


def assessments_of(hand: Hand, decisions: list[Decision]) -> list[Assessment]:
    """The first time, it also counts the mistakes and puts them in the review queue."""
    if hand.review is not None:
        return [assessment_from_json(stored, then) for stored, (then, _) in zip(hand.review, decisions, strict=True)]
    loose, effort = hand.opponents == LOOSE, effort_for(len(decisions))
    assessments = [assessed(then, answer, loose, effort) for then, answer in decisions]
    mistakes = _mistakes(hand, decisions, assessments)
    misses = [_miss(hand, decisions[each.choice], assessments[each.choice]) for each in mistakes]
    with queued_write():
        unreviewed = Hand.objects.filter(pk=hand.pk, review__isnull=True)
        if unreviewed.update(review=list(map(assessment_as_json, assessments))):
            Mistake.objects.bulk_create(mistakes)
            Attempt.objects.bulk_create(misses)
    return assessments


def adopt_review(hand: Hand, stored: Any) -> list[Mistake]:
    """Gives a hand that is yet to be saved the review from an export, and returns its mistakes to save with it.

    Each choice is put into words as a trial, so a review that does not fit raises some error here, and on no page.
    """
    position, decisions = position_of(hand), decisions_in(hand)
    assessments = [assessment_from_json(each, then) for each, (then, _) in zip(stored, decisions, strict=True)]
    if not all(Remark(position, *each).advice.text for each in zip(decisions, assessments, strict=True)):
        raise ValueError
    hand.review = list(map(assessment_as_json, assessments))
    return _mistakes(hand, decisions, assessments)


def _mistakes(hand: Hand, decisions: list[Decision], assessments: list[Assessment]) -> list[Mistake]:
    """Those of another line count for nothing."""
    return [
        Mistake(hand=hand, choice=at, key=str(each.leak), cost=cost_of_a_mistake(decisions[at].then, each))
        for at, each in enumerate(assessments)
        if each.leak and not hand.original_id
    ]


def _miss(hand: Hand, decision: Decision, assessment: Assessment) -> Attempt:
    variant, question = decision.then.variant, question_about(decision.then, assessment)
    answer = answer_for(decision.then.choice, assessment, decision.answer)
    return Attempt(
        learner_id=hand.learner_id,
        variant=variant.slug,
        drill=AT_THE_TABLE,
        token=secrets.token_hex(10),
        rules=variant.house.changes,
        question=kept_miss(question, answer, variant.name),
        answer=answer,
        answer_text=question.told(answer),
        right=False,
        answered_at=timezone.now(),
    )


def cost_of_a_mistake(then: PausedHand, assessment: Assessment) -> float:
    """What a choice cost by itself, so that a hand's mistakes can be added up.

    The coach's price includes the later bets that a choice leads to, and those are graded in their turn. A player
    can always fold at their next turn, so a wager costs at most its own chips more than folding now would.
    """
    made = assessment.made
    assert made
    if not isinstance(made.answer, Wager):
        return made.cost
    fold = next((option for option in assessment.options if option.answer.action is Action.FOLD), None)
    paid = max(made.answer.total - then.table.seats[then.choice.seat].bet, 0)
    return min(made.cost, fold.cost + paid / then.seen.stakes.big) if fold else made.cost


def catch_up(waiting: QuerySet[Hand]) -> None:
    """Reviews the latest few. A busy server leaves them for the next visit."""
    with suppress(Busy):
        for hand in waiting.order_by("-started_at")[:CAUGHT_UP]:
            with turn():
                try:
                    position_of(hand)
                    assessments_of(hand, decisions_in(hand))
                except Lost:
                    Hand.objects.filter(pk=hand.pk).update(old_review=[])
