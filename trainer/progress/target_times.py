"""How long a question of each kind should take. The targets are the book's own guide, and not measurements."""

from trainer.drills.question_links import QuestionRef

# By drill: seconds to take in the question, and more for each live hand, once for each share that it is read for.
SECONDS = {
    "winners": (2, 1.5),
    "first": (1.5, 0.5),
    "low": (2, 1.5),
    "hand": (6, 0),
    "wild": (3, 1),
    "ruling": (8, 0),
    "bet": (8, 0),
    "pot": (6, 4),
    "deal": (4, 1),
    "mishap": (20, 0),
    "favourite": (8, 0),
    "outs": (20, 0),
    "call": (25, 0),
    "board": (15, 0),
    "dead": (6, 0),
    "decide": (20, 0),
}
WITH_WILDS = 1.5  # times as long for each hand
SHORTEST_FLASH = 2


def target(ref: QuestionRef) -> int:
    question, (fixed, each) = ref.question, SECONDS[ref.drill]
    readings = sum(seat.live for seat in question.view.seats) * len(question.parts)
    return round(fixed + each * readings * (WITH_WILDS if ref.variant.has_wilds else 1))


def flash(ref: QuestionRef) -> int:
    """For how many seconds a flash shows the cards."""
    return max(round(target(ref) * 2 / 3), SHORTEST_FLASH)
