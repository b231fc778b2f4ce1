"""The coach's word on each choice of a finished hand. It is worked out once, and kept."""

from typing import NotRequired, TypedDict

from django.db import transaction

from rulebook.engine.explain.coach import Coach
from rulebook.engine.rules.choices import Wager
from rulebook.engine.table.events import Action
from trainer.models.hands import Hand, Mistake

from .controls import Controls
from .position import Decision, Position
from .replay import decisions_in
from .table import seen_from_seat


class Remark(TypedDict):
    """It is stored and exported as it stands."""

    street: str
    cards: list[str]  # those of the visitor's own that they could see
    cut: int  # how many events had happened
    chose: str
    agrees: bool
    timid: NotRequired[bool]  # a check or a call, where the coach would bet or raise
    mistake: str | None  # its key
    verdict: str
    action: str  # the coach's own
    reason: str
    assumes: str


def reviewed(hand: Hand, position: Position) -> list[Remark]:
    if hand.review is not None:
        return list(hand.review)
    remarks = [remark_on(position, decision) for decision in decisions_in(hand)]
    with transaction.atomic():
        if Hand.objects.filter(pk=hand.pk, review__isnull=True).update(review=remarks) and not hand.original_id:
            Mistake.objects.bulk_create(Mistake(hand=hand, key=key) for each in remarks if (key := each["mistake"]))
    return remarks


def remark_on(position: Position, decision: Decision) -> Remark:
    then, answer = decision
    review = Coach(position.names).review(then.choice, then.seen, answer)
    return Remark(
        street=seen_from_seat(position, then.table, then.events).street,
        cards=[card.code for card in then.seen.own.cards],
        cut=len(then.events),
        chose=Controls(then, position.names).label(answer),
        agrees=review.agrees,
        timid=_is_timid(answer, review.advice.answer),
        mistake=review.mistake.key if review.mistake else None,
        verdict=review.text,
        action=review.advice.action,
        reason=review.advice.reason,
        assumes=review.advice.assumes,
    )


def _is_timid(answer: object, advised: object) -> bool:
    if not (isinstance(answer, Wager) and isinstance(advised, Wager)):
        return False
    return answer.action in (Action.CHECK, Action.CALL) and advised.action.aggressive
