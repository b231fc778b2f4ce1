"""How long an answer took, and how long it should. The targets are the book's own guide, and not measurements."""

import time

from django.core import signing

from trainer.drills.drills_for_each_game import DRILLS
from trainer.drills.link_tokens import QuestionRef

WITH_WILDS = 1.5  # times as long for each hand
SHORTEST_FLASH = 2
LONGEST_THOUGHT = 300_000  # milliseconds; after that, the learner had put the phone down

_SIGNER = signing.Signer(salt="question shown")


def target(ref: QuestionRef) -> int:
    question, (fixed, each) = ref.question, DRILLS[ref.drill].seconds
    readings = sum(seat.live for seat in question.view.seats) * len(question.parts)
    return round(fixed + each * readings * (WITH_WILDS if ref.variant.has_wilds else 1))


def flash(ref: QuestionRef) -> int:
    """For how many seconds a flash shows the cards."""
    return max(round(target(ref) * 2 / 3), SHORTEST_FLASH)


def stamp_now() -> str:
    """It goes out with a question's form, and comes back with the answer."""
    return _SIGNER.sign(str(time.time_ns() // 10**6))


def milliseconds_since(stamp: str) -> int | None:
    try:
        taken = time.time_ns() // 10**6 - int(_SIGNER.unsign(stamp))
    except signing.BadSignature:
        return None
    return taken if 0 <= taken <= LONGEST_THOUGHT else None
