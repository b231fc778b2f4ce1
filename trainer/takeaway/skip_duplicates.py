"""Tells which of another history's answers, sprints and hands a learner has already, for a file or a transfer code."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import QuerySet

# The fields that every export has, and that make two rows the same. The first is the row's time.
ATTEMPT = ("answered_at", "variant", "drill", "answer_text")
SPRINT = ("started_at", "level")
HAND = ("started_at", "variant", "number", "net")

_T = TypeVar("_T")


def identity(row: object, fields: Sequence[str]) -> tuple[Any, ...]:
    """An export gives times to the millisecond."""
    moment: datetime = getattr(row, fields[0])
    rounded = moment.replace(microsecond=moment.microsecond // 1000 * 1000)
    return (rounded, *(getattr(row, field) for field in fields[1:]))


def split(theirs: Iterable[_T], ours: QuerySet[Any], fields: Sequence[str]) -> tuple[list[_T], list[_T]]:
    """Their new rows, and those that we have. Each row of ours stands for only one of theirs."""
    held = Counter(identity(row, fields) for row in ours.values_list(*fields, named=True))
    new: list[_T] = []
    known: list[_T] = []
    for row in theirs:
        held[key := identity(row, fields)] -= 1
        (new if held[key] < 0 else known).append(row)
    return new, known
