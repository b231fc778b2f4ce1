"""Stores an answer. Only the first answer to a question scores, however often and from however many tabs it is sent."""

from datetime import datetime

from trainer.drills.question import Answer
from trainer.drills.tokens import Ticket
from trainer.models import Attempt, Learner

from . import learners, stored

ANSWERS_A_MINUTE = 2000


class TooFast(Exception):
    """The learner has passed the limit on answers a minute."""


def first_answer(learner: Learner, ticket: Ticket) -> Answer | None:
    same = Attempt.objects.filter(learner=learner, token=ticket.token, variant=ticket.variant.slug, drill=ticket.drill)
    for answer in same.order_by("copy").values_list("answer", flat=True):
        return {field: tuple(values) for field, values in answer.items()}
    return None


def attempt_at(ticket: Ticket, answer: Answer, now: datetime) -> Attempt:
    """Marked but not yet saved, so that the work is done before the learner is locked."""
    right = ticket.question.is_right(answer)
    return Attempt(
        variant=ticket.variant.slug,
        drill=ticket.drill,
        token=ticket.token,
        rules=ticket.variant.house.changes,
        skill=ticket.skill.name,
        level=ticket.level,
        question=stored.kept(ticket, right),
        answer=answer,
        answer_text=ticket.question.told(answer),
        right=right,
        answered_at=now,
    )


def store(learner: Learner, attempt: Attempt) -> None:
    """Saves a first answer and adds it to the tally. The learner must be locked. Raises TooFast."""
    _count_towards_limit(learner, attempt.answered_at)
    tally = learners.tally_of(learner)
    tally.add(attempt.variant, attempt.skill, attempt.right, attempt.milliseconds, attempt.answered_at)
    learner.tally, attempt.learner = tally.as_json(), learner
    learner.save()
    attempt.save()


def _count_towards_limit(learner: Learner, now: datetime) -> None:
    minute = int(now.timestamp()) // 60
    learner.answers_this_minute = learner.answers_this_minute + 1 if minute == learner.minute else 1
    learner.minute = minute
    if learner.answers_this_minute > ANSWERS_A_MINUTE:
        raise TooFast
