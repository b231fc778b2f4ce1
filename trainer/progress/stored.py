"""What an attempt keeps of its question, and how the question is rebuilt from that with no game and no dealing.

Every attempt keeps a snapshot: the cards, the prompt and the right answer in words. A miss also keeps, under
`replay`, all that it takes to ask the question again, mark a new answer and explain the right one.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.engine.explain.reasons import Reason
from rulebook.engine.running.view import TableView
from trainer.drills.question import Answer, Explanation, Part, Question
from trainer.drills.tokens import QuestionRef
from trainer.models.attempts import Attempt

from . import plain
from .answers import right_answers


class Replay(NamedTuple):
    question: Question
    game: str
    small_print: str
    point: Reason  # the sentence that answers the mistake or, where that was not kept, explains the right answer


def kept(ref: QuestionRef, answer: Answer) -> dict[str, Any]:
    question = ref.question
    if question.is_right(answer):
        return question.snapshot()
    replay = {
        "game": ref.variant.name,
        "small_print": ref.small_print,
        "question": plain.written(question),
        "also_right": [plain.written(right_answers(part)[1:]) for part in question.parts],
        "explanation": plain.written(question.explain(question.right_answer)),
        "point": plain.written(question.explain(answer).lead),
    }
    return question.snapshot() | {"replay": replay}


def replay_of(attempt: Attempt) -> Replay | None:
    """None for an attempt that kept only a snapshot."""
    try:
        replay = attempt.question["replay"]
        explanation = plain.read(Explanation, replay["explanation"])
        question = plain.read(Question, replay["question"], explain=lambda _: explanation)
        parts = tuple(map(_accepting, question.parts, replay["also_right"]))
        point = plain.read(Reason, replay.get("point")) or explanation.lead
        return Replay(replace(question, parts=parts), replay["game"], replay["small_print"], point)
    except plain.UNREADABLE:
        return None


def _accepting(part: Part, others: list[list[str]]) -> Part:
    return replace(part, also_right=lambda given: any(set(given) == set(other) for other in others))


class StoredQuestion(NamedTuple):
    """A question as it was shown, which is enough to look at but not to answer again."""

    prompt: str
    facts: tuple[str, ...]
    view: TableView
    money: str
    right_answer: str


def record_of(attempt: Attempt) -> StoredQuestion:
    """From the snapshot alone."""
    snapshot = attempt.question
    right_answer = snapshot.get("right_answer", "")
    seats = [_seat(seat) for seat in snapshot.get("seats", ())]
    centre = [{"label": label, "seen": _seen(code, up=code != "??")} for label, code in snapshot.get("centre", ())]
    pot = sum(seat["paid"] for seat in seats)
    view = {"seats": seats, "centre": centre, "notes": [], "street": "", "shown_down": False, "pot": pot, "next_pot": 0}
    facts = tuple(snapshot.get("facts", ()))
    return StoredQuestion(
        snapshot.get("prompt", ""), facts, plain.read(TableView, view), "paid" if pot else "", right_answer
    )


def _seen(code: str, up: bool) -> dict[str, Any]:
    return {"card": code if code in plain.CARDS else None, "up": up}


def _seat(seat: dict[str, Any]) -> dict[str, Any]:
    """A snapshot lists the down cards and then the up ones, and does not say in what order they came."""
    cards = [_seen(code, up=face == "up") for face in ("down", "up") for code in seat.get(face, "").split()]
    pile = seat.get("pile", "").split()
    return {
        "index": seat["seat"],
        "cards": [seen for seen in cards if seen["card"] not in pile],
        "pile": [seen for seen in cards if seen["card"] in pile],
        "live": True,
        "all_in": seat.get("all_in", False),
        "dealer": False,
        "leader": False,
        "declared": seat.get("declared"),
        "stack": 0,
        "paid": seat.get("paid", 0),
        "bet": 0,
    }
