"""A learner's whole history as JSON, written a few attempts at a time so that its length costs no memory."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from trainer.models import Attempt, Learner

FORMAT = 1
BATCH = 50

_FIELDS = (
    "answered_at",
    "variant",
    "drill",
    "skill",
    "level",
    "rules",
    "question",
    "answer",
    "answer_text",
    "right",
    "milliseconds",
)


def pieces(learner: Learner | None) -> Iterator[str]:
    """Which attempts go in is settled at once, so a database that is down fails before the download begins."""
    if learner is None:
        return _written([], [])
    ids = list(learner.attempts.order_by("answered_at", "id").values_list("id", flat=True))
    return _written(ids, list(learner.sprints.order_by("id").values("started_at", "level", "answered", "score")))


def _written(ids: Sequence[int], sprints: Sequence[Any]) -> Iterator[str]:
    """Each batch is a query of its own, so a slow download holds nothing open in the database."""
    yield f'{{"format": {FORMAT}, "attempts": ['
    comma = ""
    for start in range(0, len(ids), BATCH):
        batch = Attempt.objects.filter(pk__in=ids[start : start + BATCH]).order_by("answered_at", "id")
        if attempts := list(batch.values(*_FIELDS)):
            yield comma + _json(attempts)[1:-1]
            comma = ", "
    yield f'], "sprints": {_json(sprints)}}}'


def _json(data: Any) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder)
