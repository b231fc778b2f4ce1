"""What a miss keeps under `replay`, so that it can be drawn and asked again with no game and no dealing.

Fields go by name, so a stored miss still reads after a class loses a field, or gains one with a default. Any other
change to the classes that it holds needs a migration.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from rulebook.engine.explain import Reason
from rulebook.web.card_table import Drawn, drawn
from trainer.drills.question import Answer, Explanation, Part, Question
from trainer.models.attempts import Attempt

from . import display_names


@dataclass(frozen=True, slots=True)
class StoredMiss:
    question: Question  # with no parts, where too little was kept to ask it again
    explanation: Explanation  # of the right answer
    game: str = ""  # its name
    small_print: str = ""
    also_right: tuple[list[tuple[str, ...]], ...] = ()  # for each part
    point: Reason | None = None  # the sentence that answers the mistake


_JSON = TypeAdapter(StoredMiss)
_FUNCTIONS: Any = {"question": {"explain": True, "parts": {"__all__": {"also_right"}}}}


def kept_miss(question: Question, answer: Answer, game: str, small_print: str = "") -> dict[str, Any]:
    """A miss's `question`."""
    miss = StoredMiss(
        question,
        question.explain(question.right_answer),
        game,
        small_print,
        tuple(part.alternatives for part in question.parts),
        question.explain(answer).lead,
    )
    replay = _JSON.dump_python(miss, mode="json", exclude=_FUNCTIONS, exclude_defaults=True)
    return question.snapshot() | {"replay": replay}


def read_miss(attempt: Attempt) -> StoredMiss:
    def explain(answer: Answer) -> Explanation:
        return replace(miss.explanation, point=miss.point) if answer == attempt.given else miss.explanation

    replay = attempt.question["replay"]
    miss: StoredMiss = _JSON.validate_python(replay | {"question": replay["question"] | {"explain": explain}})
    question = replace(miss.question, parts=tuple(map(_accepting, miss.question.parts, miss.also_right)))
    return replace(miss, question=question, game=miss.game or display_names.of_game(attempt.variant))


def _accepting(part: Part, others: list[tuple[str, ...]]) -> Part:
    return replace(part, also_right=lambda given: any(set(given) == set(other) for other in others))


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
