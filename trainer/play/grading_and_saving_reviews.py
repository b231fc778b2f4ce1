"""The coach's assessment of each choice of a finished hand. It is worked out once, and kept as data."""

import secrets
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.utils import timezone
from pydantic import TypeAdapter

from rulebook.engine.errors import InputError
from rulebook.engine.explain.coach import Advice, Assessment, Priced, assess, graded
from rulebook.engine.histories.replay_and_infer_rules import Decision
from rulebook.engine.players.deciding.grades import Grade
from rulebook.engine.rules.choices import Wager
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.table.events import Action
from rulebook.engine.words import Names
from rulebook.library.database_busy_or_down import queued_write
from trainer.drills.skills.what_would_you_do import answer_for, question_about
from trainer.models.attempts import AT_THE_TABLE, Attempt
from trainer.models.hands import Hand, Mistake
from trainer.progress.stored_miss import kept_miss

from .choice_buttons import Controls
from .drawing_the_table import seen_from_seat
from .hand_from_your_seat import SeatPosition
from .resume_and_run_bots import LOOSE, decisions_in, position_of
from .stored_rules_and_shuffles import answer_as_json, answer_from_json, file_of

FULL_CHOICES = 12
REMEMBERED = 3600  # seconds
VERDICTS = {Grade.GOOD: "Good.", Grade.DOUBTFUL: "Doubtful.", Grade.MISTAKE: "A mistake.", Grade.BLUNDER: "A blunder."}

_JSON = TypeAdapter(Assessment)


class Remark:
    """What the coach says of one choice, for play/verdict.html."""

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


def _memory_of(then: PausedHand, loose: bool) -> str:
    spot = file_of(then.variant).digest, then.variant.house, then.setup, then.events, then.choice, loose
    return sha256(repr(spot).encode()).hexdigest()


def _remembered(key: str, effort: float) -> Any:
    """A finer price serves, so that a long hand's review agrees with the advice given in it. A rougher one does not."""
    spent, stored = cache.get(key, (0, None))
    return stored if spent >= effort else None


def assessed(then: PausedHand, made: Any = None, loose: bool = False, effort: float = 1) -> Assessment:
    """A worker remembers what it has priced, so advice, "Do as the coach says" and the review share the work."""
    known = _remembered(key := _memory_of(then, loose), effort)
    assessment = known and _read(known, then)
    if not assessment or made not in (None, *(option.answer for option in assessment.options)):
        assessment = replace(assess(then.choice, then.seen, made, loose=loose, effort=effort), made=None, leak=None)
        cache.set(key, (effort, _stored(assessment)), REMEMBERED)
    return graded(then.choice, then.seen, assessment, made)


def advice_at(then: PausedHand, names: Names, loose: bool = False) -> Advice:
    return Advice(then.choice, then.seen, names, assessed(then, loose=loose))


def effort_for(choices: int) -> float:
    """A long hand shares out the work of FULL_CHOICES."""
    return min(FULL_CHOICES / max(choices, 1), 1)


def price_one_more(hand: Hand, decisions: list[Decision], start: int) -> int | None:
    """Prices the first choice from `start` that needs it, and gives the place of the next such, if there is one."""
    loose, effort = hand.opponents == LOOSE, effort_for(len(decisions))
    waiting = [
        at for at in range(start, len(decisions)) if not _remembered(_memory_of(decisions[at].then, loose), effort)
    ]
    if waiting:
        assessed(*decisions[waiting[0]], loose, effort)
    return waiting[1] if len(waiting) > 1 else None


def assessments_of(hand: Hand, decisions: list[Decision]) -> list[Assessment]:
    """The first time, it also counts the mistakes and puts them in the review queue."""
    if hand.review is not None:
        return [_read(stored, then) for stored, (then, _) in zip(hand.review, decisions, strict=True)]
    loose, effort = hand.opponents == LOOSE, effort_for(len(decisions))
    assessments = [assessed(then, answer, loose, effort) for then, answer in decisions]
    mistakes = _mistakes(hand, decisions, assessments)
    misses = [_miss(hand, decisions[each.choice], assessments[each.choice]) for each in mistakes]
    with queued_write():
        if Hand.objects.filter(pk=hand.pk, review__isnull=True).update(review=list(map(_stored, assessments))):
            Mistake.objects.bulk_create(mistakes)
            Attempt.objects.bulk_create(misses)
    return assessments


def adopt_review(hand: Hand, stored: Any) -> list[Mistake]:
    """Gives a hand that is yet to be saved the review from an export, and returns its mistakes to save with it.

    Raises Lost if the hand cannot be dealt again, and InputError if the review does not fit it.
    """
    position, decisions = position_of(hand), decisions_in(hand)
    try:
        assessments = [_read(each, then) for each, (then, _) in zip(stored, decisions, strict=True)]
        remarks = [Remark(position, *each) for each in zip(decisions, assessments, strict=True)]
        fits = all(remark.advice.text for remark in remarks)
    except (ArithmeticError, AssertionError, LookupError, StopIteration, TypeError, ValueError):
        fits = False
    if not fits:
        raise InputError("A hand’s review does not fit its choices.")
    hand.review = list(map(_stored, assessments))
    return _mistakes(hand, decisions, assessments)


def _with_answers(assessment: Assessment, convert: Any) -> Assessment:
    def converted(option: Priced) -> Priced:
        return replace(option, answer=convert(option.answer))

    made = assessment.made and converted(assessment.made)
    return replace(assessment, options=tuple(map(converted, assessment.options)), made=made)


def _stored(assessment: Assessment) -> Any:
    return _JSON.dump_python(_with_answers(assessment, answer_as_json), mode="json", exclude_defaults=True)


def _read(stored: Any, then: PausedHand) -> Assessment:
    checked = then.choice.checked
    return _with_answers(_JSON.validate_python(stored), lambda answer: checked(answer_from_json(answer)))


def _mistakes(hand: Hand, decisions: list[Decision], assessments: list[Assessment]) -> list[Mistake]:
    """Those of another line count for nothing."""
    return [
        Mistake(hand=hand, choice=at, key=str(each.leak), cost=own_cost(decisions[at].then, each))
        for at, each in enumerate(assessments)
        if each.leak and not hand.original_id
    ]


def own_cost(then: PausedHand, assessment: Assessment) -> float:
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
