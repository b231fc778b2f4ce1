"""Stores an answer. Only the first answer to a question scores, however often and from however many tabs it is sent."""

import json
from dataclasses import dataclass
from datetime import datetime

from django.db import connection, transaction

from trainer.drills.question import Answer
from trainer.drills.tokens import Ticket
from trainer.models import Attempt, Learner, Sprint

from . import learners

ANSWERS_A_MINUTE = 2000


class TooFast(Exception):
    """The learner has passed the limit on answers a minute."""


@dataclass(frozen=True, slots=True)
class Scored:
    learner: Learner
    answer: Answer  # the first that was given
    repeated: bool


def first_answer(learner: Learner, ticket: Ticket) -> Answer | None:
    """In SQL for speed, like the look-up of the learner."""
    sql = "SELECT answer FROM trainer_attempt WHERE learner_id = %s AND token = %s AND variant = %s AND drill = %s"
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} ORDER BY copy", [learner.pk, ticket.token, ticket.variant.slug, ticket.drill])
        row = cursor.fetchone()
    return {field: tuple(values) for field, values in json.loads(row[0]).items()} if row else None


def score(
    cookie: str,
    ticket: Ticket,
    answer: Answer,
    now: datetime,
    milliseconds: int | None = None,
    run: str = "",
    sprint: int = 0,
) -> Scored:
    question = ticket.question
    right, snapshot = question.is_right(answer), question.snapshot()
    with transaction.atomic():
        learner = learners.lock(cookie)
        if (earlier := first_answer(learner, ticket)) is not None:
            return Scored(learner, earlier, repeated=True)
        _count_towards_limit(learner, now)
        tally = learners.tally_of(learner)
        tally.add(ticket.variant.slug, ticket.skill.name, right, milliseconds, now, run)
        learner.tally = tally.as_json()
        learner.save()
        Attempt.objects.create(
            learner=learner,
            variant=ticket.variant.slug,
            drill=ticket.drill,
            token=ticket.token,
            rules=ticket.variant.house.changes,
            skill=ticket.skill.name,
            level=ticket.level,
            question=snapshot,
            answer=answer,
            answer_text=question.told(answer),
            right=right,
            milliseconds=milliseconds,
            answered_at=now,
            run=run,
        )
        running = Sprint.objects.filter(pk=sprint, learner=learner, level=ticket.level).first() if sprint else None
        if running and running.seconds_left(now):
            running.answered, running.score = running.answered + 1, running.score + right
            running.save()
    return Scored(learner, answer, repeated=False)


def _count_towards_limit(learner: Learner, now: datetime) -> None:
    minute = int(now.timestamp()) // 60
    learner.answers_this_minute = learner.answers_this_minute + 1 if minute == learner.minute else 1
    learner.minute = minute
    if learner.answers_this_minute > ANSWERS_A_MINUTE:
        raise TooFast
