"""How long a question of each kind should take. The targets are the book's own guide, and not measurements."""

from trainer.drills.drills_for_each_game import DRILLS
from trainer.drills.question_links import QuestionRef

WITH_WILDS = 1.5  # times as long for each hand
SHORTEST_FLASH = 2


def target(ref: QuestionRef) -> int:
    question, (fixed, each) = ref.question, DRILLS[ref.drill].seconds
    readings = sum(seat.live for seat in question.view.seats) * len(question.parts)
    return round(fixed + each * readings * (WITH_WILDS if ref.variant.has_wilds else 1))


def flash(ref: QuestionRef) -> int:
    """For how many seconds a flash shows the cards."""
    return max(round(target(ref) * 2 / 3), SHORTEST_FLASH)
