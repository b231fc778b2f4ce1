"""A miss as it is shown: its cards, both answers, and the sentence that answers the mistake."""

from collections.abc import Collection
from typing import NamedTuple

from rulebook.web.tables import Drawn, drawn
from trainer.drills.question import Question
from trainer.models.attempts import Attempt

from . import stored, titles


class Miss(NamedTuple):
    attempt: Attempt
    game: str
    record: stored.StoredQuestion
    table: Drawn
    point: str = ""


def on_show(miss: Attempt) -> Miss:
    key = str(miss.pk)
    if not (replay := stored.replay_of(miss)):
        record = stored.record_of(miss)
        table = drawn(record.view, money=record.money, key=key, rows_only=True)
        return Miss(miss, titles.of_game(miss.variant), record, table)
    question = replay.question
    told = question.explain(question.right_answer)
    seats = _seats_at_issue(question, miss)
    table = drawn(
        told.view or question.view,
        told.lifted,
        focus=[question.focus],
        money=question.money,
        hands=[hand for hand in told.hands if hand.wins or str(hand.seat) in seats],
        deciding=replay.point.cards,
        key=key,
        rows_only=True,
    )
    record = stored.StoredQuestion(
        question.prompt, question.facts, question.view, question.money, question.told(question.right_answer)
    )
    return Miss(miss, replay.game, record, table, replay.point.text)


def _seats_at_issue(question: Question, miss: Attempt) -> Collection[str]:
    parts = [part for part in question.parts if part.kind == "seats"]
    return {seat for part in parts for seat in (*part.right, *miss.answer.get(part.field, ()))}
