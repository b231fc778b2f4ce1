"""Stores an answer. Only the first answer to a question scores, however often and from however many tabs it is sent."""

from datetime import date
from typing import Any

from django.db import IntegrityError

from trainer.drills.link_tokens import QuestionRef
from trainer.drills.question import Answer
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner

from . import stored_miss, timing_and_flash
from .current_learner import locked_learner
from .running_totals import Tally, tally_of

ANSWERS_A_MINUTE = 2000


class Repeated(Exception):
    """The learner has answered this question before."""


class TooFast(Exception):
    """The learner has passed the limit on answers a minute."""


def question_fields(ref: QuestionRef) -> dict[str, Any]:
    """Those that every attempt at a question shares."""
    return {
        "variant": ref.variant.slug,
        "drill": ref.drill,
        "token": ref.token,
        "rules": ref.variant.house.changes,
        "skill": ref.skill.name,
        "level": ref.level,
        "target": timing_and_flash.target(ref),
    }


def attempt_at(ref: QuestionRef, answer: Answer, **when: Any) -> Attempt:
    """Marked but not yet saved, so that the work is done before the learner is locked."""
    question, right = ref.question, ref.question.is_right(answer)
    kept = question.snapshot() if right else stored_miss.kept_miss(question, answer, ref.variant.name, ref.small_print)
    told = question.told(answer)
    return Attempt(**question_fields(ref), question=kept, answer=answer, answer_text=told, right=right, **when)


def store(learner: Learner, attempt: Attempt) -> Tally:
    """Saves an answer and adds it to the locked learner's tally. Repeated and TooFast must undo the transaction."""
    tally, attempt.learner = tally_of(learner), learner
    try:
        attempt.save()
    except IntegrityError:
        raise Repeated from None
    minute = int(attempt.answered_at.timestamp()) // 60
    learner.answers_this_minute = learner.answers_this_minute + 1 if minute == learner.minute else 1
    learner.minute = minute
    if learner.answers_this_minute > ANSWERS_A_MINUTE:
        raise TooFast
    tally.add(attempt)
    _save(learner, tally, attempt.day)
    return tally


def put_right(cookie: str, miss_id: int, today: date) -> None:
    """Takes a miss out of the queue. That counts as a day's practice, but not as an answer."""
    with locked_learner(cookie) as learner:
        if Attempt.objects.filter(pk=miss_id, learner=learner).waiting().update(put_right_on=today):
            _save(learner, tally_of(learner), today)


def _save(learner: Learner, tally: Tally, practised: date) -> None:
    tally.practised_on(practised)
    learner.tally = vars(tally)
    learner.save()
