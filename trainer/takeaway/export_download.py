"""All that a visitor has made, as JSON. It is written a few rows at a time, so that its length costs no memory.

It holds no cookie, and no address of a hand or a night, so its reader can neither act as the visitor nor open those.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic import BaseModel

from rulebook.library import merge_two_tables, table_and_cookie, visitors
from rulebook.library.models import SavedGame, Visitor
from trainer.models.attempts import Attempt, Sprint
from trainer.models.hands import GameFile, Hand
from trainer.models.replays import KeptHand
from trainer.practice.sprint import SprintMode

from .export_format_and_limits import (
    FORMAT,
    ExportedAttempt,
    ExportedFile,
    ExportedGame,
    ExportedHand,
    ExportedKeptHand,
    ExportedSprint,
)

BATCH = 50

_Row = dict[str, Any]


@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    """What goes in is settled at once, so a database that is down fails before the download begins."""
    table = merge_two_tables.contents(table_and_cookie.table_of(request)).model_dump(mode="json")
    own = Visitor.objects.filter(devices__key=visitors.device_key(request))
    hands = Hand.objects.filter(learner__visitor__in=own).finished()
    attempts, sprints = (model.objects.filter(learner__visitor__in=own) for model in (Attempt, Sprint))
    lists = {
        "saved_games": _rows(SavedGame.objects.filter(visitor__in=own), "saved_at", ExportedGame),
        "attempts": _rows(attempts, "answered_at", ExportedAttempt, each=_as_answered),
        "sprints": _rows(sprints, "started_at", ExportedSprint),
        "hands": _rows(hands, "started_at", ExportedHand, "old_review", each=_as_played),
        "game_files": _rows(GameFile.objects.filter(pk__in=hands.values("game_file")), "digest", ExportedFile),
        "kept_hands": _rows(KeptHand.objects.filter(visitor__in=own), "kept_at", ExportedKeptHand),
    }
    headers = {"Content-Disposition": 'attachment; filename="studbook-progress.json"'}
    return StreamingHttpResponse(_written(table, lists), content_type="application/json", headers=headers)


def _written(table: _Row, lists: dict[str, Iterator[str]]) -> Iterator[str]:
    yield f'{{"format": {FORMAT}, "table": {_json(table)}'
    for name, rows in lists.items():
        yield f', "{name}": ['
        yield from rows
        yield "]"
    yield "}"


def _as_answered(attempt: _Row) -> _Row:
    """In the export, a `replay` is a question that can be asked again. A sprint's number is this server's alone."""
    if (replay := attempt["question"].get("replay")) and not replay["question"]["parts"]:
        del attempt["question"]["replay"]
    if attempt["run"].startswith(f"{SprintMode.name}:"):
        attempt["run"] = ""
    return attempt


def _as_played(hand: _Row) -> _Row:
    if (sentences := hand.pop("old_review")) is not None:
        hand["review"] = sentences
    return hand


def _rows(
    rows: QuerySet[Any], order: str, shape: type[BaseModel], *more: str, each: Callable[[_Row], _Row] = dict
) -> Iterator[str]:
    keys = list(rows.order_by(order, "pk").values_list("pk", flat=True))
    return _batches(rows.model.objects.order_by(order, "pk").values(*shape.model_fields, *more), keys, each)


def _batches(rows: QuerySet[Any, Any], keys: Sequence[object], each: Callable[[_Row], _Row]) -> Iterator[str]:
    """Each batch is a query of its own, so a slow download holds nothing open in the database."""
    comma = ""
    for start in range(0, len(keys), BATCH):
        if batch := [each(row) for row in rows.filter(pk__in=keys[start : start + BATCH])]:
            yield comma + _json(batch)[1:-1]
            comma = ", "


def _iso(when: date) -> str:
    """Django's encoder leaves the milliseconds off a whole second, so an imported time could be written differently."""
    if isinstance(when, datetime):
        return when.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return when.isoformat()


def _json(data: Any) -> str:
    return json.dumps(data, default=_iso, separators=(",", ":"))
