"""A miss as it is shown: its cards, both answers, and the sentence that answers the mistake."""

from typing import NamedTuple

from rulebook.web.card_table import Drawn, drawn
from trainer.models.attempts import Attempt

from .stored_miss import StoredMiss, read_miss


class ShownMiss(NamedTuple):
    attempt: Attempt
    stored: StoredMiss
    table: Drawn


def on_show(attempt: Attempt) -> ShownMiss:
    miss = read_miss(attempt)
    question, told = miss.question, miss.explanation
    by_seat = [part for part in question.parts if part.kind == "seats"]
    at_issue = {int(seat) for part in by_seat for seat in (*part.right, *attempt.answer[part.field])}
    table = drawn(
        told.view or question.view,
        told.lifted,
        focus=[question.focus],
        money=question.money,
        hands=[hand for hand in told.hands if hand.wins or hand.seat in at_issue],
        deciding=miss.point.cards if miss.point else (),
        key=str(attempt.pk),
        rows_only=True,
    )
    return ShownMiss(attempt, miss, table)
