"""Prepares a question, before or after its answer, for the template."""

import time
from dataclasses import dataclass, replace
from typing import Any

from django.core import signing
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.safestring import mark_safe

from rulebook.engine.running.view import Seen
from rulebook.engine.words import SEAT_NAMES
from rulebook.web.drawing import card_html
from rulebook.web.preferences import Rules, link
from rulebook.web.tables import cited, drawn
from trainer.drills.question import Answer, Question
from trainer.drills.registry import DRILLS
from trainer.drills.skill import LEVELS
from trainer.drills.tokens import Ticket
from trainer.lessons.course import lessons
from trainer.models import Attempt, Learner, Sprint

from .. import quizzes
from ..practice import Practice
from .dealing import quiz_url, sprint_url

LONGEST_THOUGHT = 300_000  # milliseconds; after that, the learner had put the phone down

_SIGNER = signing.Signer(salt="question shown")


def milliseconds_since(stamp: str) -> int | None:
    try:
        taken = time.time_ns() // 10**6 - int(_SIGNER.unsign(stamp))
    except signing.BadSignature:
        return None
    return taken if 0 <= taken <= LONGEST_THOUGHT else None


@dataclass(frozen=True, slots=True)
class Panel:
    ticket: Ticket
    practice: Practice
    rules: Rules
    learner: Learner | None = None
    streak: int = 0

    def asking(self, typed: dict[str, list[str]] | None = None, error: str = "") -> dict[str, Any]:
        """`typed` is an answer that could not be taken, to put back in the form."""
        question, typed = self.ticket.question, typed or {}
        kind = question.parts[0].kind
        view = replace(question.view, centre=()) if kind == "cards" else question.view  # shared cards join the choices
        table = drawn(view, question.lifted, focus=[question.focus], money=question.money)
        live = [row for row in table.rows if row.live]
        for place, row in enumerate(live):
            value = str(row.seat.index)
            if kind == "seats":
                row.extra["toggles"] = [(part, value in typed.get(part.field, ())) for part in question.parts]
            elif kind == "chips":
                row.extra["chips"] = "".join(typed.get("chips", [])[place : place + 1])
        return self._common() | {
            "table": table,
            "kind": kind,
            "part": question.parts[0],
            "split": len(question.parts) > 1,
            "nobodies": [(part, part.field in typed.get("nobody", ())) for part in question.parts if part.nobody],
            "pickable": _pickable(question, typed) if kind == "cards" else None,
            "shown": _SIGNER.sign(str(time.time_ns() // 10**6)),
            "error": error,
        }

    def verdict(self, answer: Answer, repeated: bool = False) -> dict[str, Any]:
        question = self.ticket.question
        told, right = question.explain(answer), question.is_right(answer)
        by_seat = [part for part in question.parts if part.kind == "seats"]
        table = drawn(
            told.view or question.view,
            told.lifted,
            focus=[int(seat) for part in by_seat for seat in part.right] if by_seat else [question.focus],
            money=question.money,
            hands=told.hands,
            tags={int(seat): "Your pick" for part in by_seat for seat in answer[part.field]},
        )
        fives = [
            (SEAT_NAMES[h.seat], h)
            for h in told.hands
            if h.made and (h.wins or _picked(question, answer, h.seat, h.label))
        ]
        return self._common() | {
            "table": table,
            "verdict": "right" if right else "wrong",
            "given": question.told(answer),
            "answer": question.told(question.right_answer),
            "reasons": cited(self.ticket.variant, told.reasons, self.rules.carried),
            "fives": sorted(fives, key=lambda five: (five[1].label, not five[1].wins))[:6],
            "skill": self.ticket.skill,
            "repeated": repeated,
            "hand_score": self._hand_score(),
            "onward": self._onward(),
        }

    def _common(self) -> dict[str, Any]:
        ticket, practice, question = self.ticket, self.practice, self.ticket.question
        return {
            "question": question,
            "variant": ticket.variant,
            "variant_url": link(f"/variants/{ticket.variant.slug}/", self.rules.carried),
            "drill": DRILLS[ticket.drill],
            "action": practice.url_of(ticket),
            "mode": practice.mode,
            "where": self._where(),
            "streak": self.streak,
            "switches": ticket.small_print,
            "levels": [(level, LEVELS[level], self._fresh(level=level), level == ticket.level) for level in LEVELS]
            if practice.mode in ("", "mix")
            else [],
            "sprint": self._sprint(),
        }

    def _where(self) -> str:
        practice, ticket = self.practice, self.ticket
        if practice.mode == "lesson":
            return f"Question {practice.n} of {len(lessons()[practice.of].exercises)}"
        if ticket.question.steps > 1 and practice.mode != "misses":
            return f"Call {ticket.step + 1} of {ticket.question.steps}"
        places = {
            "quiz": f"Question {practice.n} of {quizzes.LENGTH}",
            "review": "Review",
            "misses": "Replay, not scored",
        }
        return places.get(practice.mode, "")

    def _fresh(self, **changes: Any) -> str:
        path = "/train/next/" if self.practice.mode else f"/train/{self.ticket.variant.slug}/{self.ticket.drill}/"
        return link(path, self.practice.at(**changes).fields, self.rules.carried)

    def _onward(self) -> tuple[str, str, bool]:
        """The next link, its label, and whether it leads to another question."""
        practice, ticket = self.practice, self.ticket
        if practice.mode == "lesson" and practice.n == len((lesson := lessons()[practice.of]).exercises):
            following = lesson.following
            return (following.url, "Next lesson", False) if following else ("/learn/", "Finish the course", False)
        if practice.mode == "quiz" and practice.n >= quizzes.LENGTH:
            return quiz_url(practice, ticket.variant.house), "See your score", False
        if practice.mode in ("lesson", "quiz"):
            return self._fresh(n=practice.n + 1), "Next question", True
        if practice.mode != "misses" and (call := ticket.following):
            return practice.url_of(call), "Carry on", True
        swaps = practice.mode != "misses"  # the last miss leads to the progress page
        return self._fresh(), "Deal another hand" if ticket.drill == "deal" and swaps else "Next question", swaps

    def _hand_score(self) -> dict[str, int] | None:
        if self.ticket.drill != "deal" or self.ticket.following or not self.learner:
            return None
        calls = Attempt.objects.filter(learner=self.learner, run=self.practice.run(self.ticket))
        return calls.aggregate(calls=Count("id"), correct=Count("id", filter=Q(right=True)))

    def _sprint(self) -> dict[str, Any] | None:
        if self.practice.mode != "sprint" or not self.learner:
            return None
        sprint = Sprint.objects.filter(pk=self.practice.n, learner=self.learner).first()
        if not sprint:
            return None
        left = round(sprint.seconds_left(timezone.now()))
        return {
            "left": left,
            "clock": f"{left // 60}:{left % 60:02}",
            "score": sprint.score,
            "url": sprint_url(self.practice),
        }


def _picked(question: Question, answer: Answer, seat: int, label: str) -> bool:
    parts = (part for part in question.parts if part.kind == "seats" and label in ("", part.label))
    return any(str(seat) in answer[part.field] for part in parts)


def _pickable(question: Question, typed: dict[str, list[str]]) -> list[dict[str, Any]]:
    """The seat's cards and then the shared ones, each as a control if it can be chosen."""
    part, view = question.parts[0], question.view
    cards: list[Seen] = [*view.seats[0].cards, *(spot.seen for spot in view.centre)]
    keys = iter("1234567890")
    return [
        {"html": mark_safe(card_html(seen)), "shared": place >= len(view.seats[0].cards)}
        | (
            {"code": seen.card.code, "key": next(keys, ""), "checked": seen.card.code in typed.get(part.field, ())}
            if seen.card
            else {}
        )
        for place, seen in enumerate(cards)
    ]
