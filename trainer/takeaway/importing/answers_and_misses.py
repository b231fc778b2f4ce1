"""An export's answers. A miss is shown and asked again from what it holds, so each one is tried out first."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from importlib import import_module

from django.db.models import QuerySet

from rulebook.engine.errors import InputError
from rulebook.engine.money import CENT, MAX_CHIPS, Money
from rulebook.engine.running.table_view_hiding_cards import TableView
from trainer.drills.question import Part
from trainer.models.attempts import Attempt
from trainer.practice.sprint import SprintMode
from trainer.progress.stored_miss import on_show

from .. import skip_duplicates
from ..export_format_and_limits import MOST_ATTEMPTS, ExportedAttempt
from .damaged_files import checking

MOST_NAMES = 1_000  # of games, and of skills, since the progress page lists each one
LONGEST_QUESTION = 40_000  # characters

_only_shown = import_module("trainer.migrations.0010_one_form_of_miss").only_shown  # for a miss with no `replay`


def attempts_in(answers: Sequence[ExportedAttempt], own: QuerySet[Attempt]) -> list[Attempt]:
    """The new ones, unsaved and the oldest first."""
    numbers = {id(answer): number for number, answer in enumerate(answers, 1)}
    new, _ = skip_duplicates.split(answers, own, skip_duplicates.ATTEMPT)
    if new:
        _check_limits(new, own)
    copies: Counter[tuple[str, ...]] = Counter()
    for *question, copy in own.values_list("token", "variant", "drill", "copy").order_by("copy"):
        copies[tuple(question)] = copy + 1
    rows = []
    for answer in sorted(new, key=lambda answer: answer.answered_at):
        with checking(f"Answer {numbers[id(answer)]:,}"):
            rows.append(row := _checked(answer))
        row.copy = copies[key := (row.token, row.variant, row.drill)]
        copies[key] += 1
    return rows


def _check_limits(new: Sequence[ExportedAttempt], own: QuerySet[Attempt]) -> None:
    if len(new) + own.count() > MOST_ATTEMPTS:
        raise InputError(f"With those here, that is more than the limit of {MOST_ATTEMPTS:,} answers.")
    for field in ("variant", "drill", "skill"):
        if len({*(getattr(each, field) for each in new), *own.values_list(field, flat=True).distinct()}) > MOST_NAMES:
            raise InputError(f"Those answers name more than the limit of {MOST_NAMES:,} games or skills.")


def _checked(answer: ExportedAttempt) -> Attempt:
    row = Attempt(**dict(answer))
    identity = str(skip_duplicates.identity(row, skip_duplicates.ATTEMPT))
    row.token = answer.token or hashlib.sha256(identity.encode()).hexdigest()[:32]
    row.run = "" if row.run.startswith(f"{SprintMode.name}:") else row.run
    if len(str(row.question)) > LONGEST_QUESTION:
        raise ValueError
    if row.right:
        row.question.pop("replay", None)
    else:
        row.question = row.question if "replay" in row.question else _only_shown(row.question)
        if not _can_be_shown(row):
            raise ValueError
    return row


def _can_be_shown(attempt: Attempt) -> bool:
    miss = on_show(attempt).stored
    question, told = miss.question, miss.explanation
    views = [question.view, told.view or question.view]
    if not (isinstance(attempt.question.get("right_answer", ""), str) and all(map(_is_a_table, views))):
        return False
    if not all(0 <= hand.seat < 8 and (not hand.made or hand.made.letters.isascii()) for hand in told.hands):
        return False
    if not question.parts:
        return True
    return (
        bool(told.lead)
        and len(question.parts) == len(attempt.question["replay"]["question"]["parts"])
        and len({part.field for part in question.parts}) == len(question.parts)
        and all(_can_be_asked(part, view) for part in question.parts for view in views)
        and all(map(question.could_be, (question.right_answer, attempt.given)))
    )


def _is_a_table(view: TableView) -> bool:
    return len(view.seats) <= 8 and all(0 <= seat.index < 8 for seat in view.seats) and _is_money(view.money)


def _is_money(money: Money) -> bool:
    return CENT <= money.unit <= MAX_CHIPS and len(money.sign) <= 3


def _can_be_asked(part: Part, view: TableView) -> bool:
    live = sum(seat.live for seat in view.seats)
    fits_the_table = {
        "choice": True,
        "cards": bool(view.seats),
        "seats": all(option in map(str, range(8)) for option in part.options),
        "chips": len(part.options) >= live,
    }
    return bool(part.options) and _is_money(part.money) and fits_the_table[part.kind]
