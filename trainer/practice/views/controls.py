"""The ways to give an answer. Most questions share theirs with many others, so each is rendered once."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rulebook.web.tables import SeatRow
from trainer.drills.question import Question

SHORT_CHOICE = 34  # characters; choices up to this long stand two abreast

Typed = Mapping[str, Sequence[str]]


@lru_cache(maxsize=512)
def _rendered(template: str, **context: Any) -> SafeString:
    return render_to_string(template, context)


def taps(question: Question) -> str:
    """Whether one tap for each part sends the answer: always ("one"), unless hands tie ("ties"), or never."""
    parts = question.parts
    if parts[0].kind != "seats":
        return ""
    return "one" if not parts[0].many else "ties" if all(part.ties for part in parts) else ""


def has_long_choices(question: Question) -> bool:
    part = question.parts[0]
    return part.kind == "choice" and max(map(len, part.options.values())) > SHORT_CHOICE


def marks(question: Question, row: SeatRow, typed: Typed) -> SafeString:
    """A seat's control for each part."""
    each = tuple((part.field, part.label, row.index in typed.get(part.field, ())) for part in question.parts)
    context = {"seat": row.index, "name": row.name, "described": row.described, "many": question.parts[0].many}
    return _rendered("drills/answer_marks.html", marks=each, **context)


def aside(question: Question, small_print: str, typed: Typed, error: str) -> SafeString:
    """All that stands beside the table: Check or the choices, any refusal, and the small print."""
    parts, first = question.parts, question.parts[0]
    return _rendered(
        "drills/answer_aside.html",
        kind=first.kind,
        field=first.field,
        many=first.many,
        count=first.count,
        split=len(parts) > 1,
        taps=taps(question),
        tied=any(len(typed.get(part.field, ())) > 1 for part in parts),
        nobodies=tuple(
            (part.field, part.nobody, part.field in typed.get("nobody", ())) for part in parts if part.nobody
        ),
        choices=tuple(first.options.items()) if first.kind == "choice" else (),
        long_choices=has_long_choices(question),
        small_print=small_print,
        error=error,
    )
