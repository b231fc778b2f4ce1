"""A learner's whole history as JSON, written a few attempts at a time so that its length costs no memory."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from trainer.models.attempts import Attempt
from trainer.models.hands import Hand
from trainer.models.learners import Learner

FORMAT = 1
BATCH = 50

_FIELDS = (
    "answered_at",
    "utc_offset",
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
    "put_right_on",
)
# A hand's key would let a reader open it, and its seed would show the cards that nobody saw.
_HAND_FIELDS = ("started_at", "variant", "rules", "opponents", "number", "seat", "stacks", "net", "review")


def pieces(learner: Learner | None) -> Iterator[str]:
    """What goes in is settled at once, so a database that is down fails before the download begins."""
    if learner is None:
        return _written([], [], [])
    attempts = learner.attempts.order_by("answered_at", "id").values_list("pk", flat=True)
    sprints = learner.sprints.order_by("id").values("started_at", "level", "answered", "score")
    hands = Hand.objects.filter(learner=learner).finished().order_by("started_at", "pk").values_list("pk", flat=True)
    return _written(list(attempts), list(sprints), list(hands))


def _written(attempts: Sequence[int], sprints: Sequence[Any], hands: Sequence[str]) -> Iterator[str]:
    yield f'{{"format": {FORMAT}, "attempts": ['
    yield from _batches(Attempt.objects.order_by("answered_at", "id").values(*_FIELDS), attempts, _as_answered)
    yield f'], "sprints": {_json(sprints)}, "hands": ['
    yield from _batches(
        Hand.objects.order_by("started_at", "pk").values(*_HAND_FIELDS, "old_review"), hands, _as_played
    )
    yield "]}"


def _as_answered(attempt: dict[str, Any]) -> dict[str, Any]:
    """In the export, a `replay` is a question that can be asked again."""
    if (replay := attempt["question"].get("replay")) and not replay["question"]["parts"]:
        del attempt["question"]["replay"]
    return attempt


def _as_played(hand: dict[str, Any]) -> dict[str, Any]:
    """A review with no grades is exported in its own words."""
    old = hand.pop("old_review")
    return hand if old is None else hand | {"review": old}


def _batches(rows: QuerySet[Any, Any], keys: Sequence[object], each: Callable[[Any], Any] = dict) -> Iterator[str]:
    """Each batch is a query of its own, so a slow download holds nothing open in the database."""
    comma = ""
    for start in range(0, len(keys), BATCH):
        if batch := [each(row) for row in rows.filter(pk__in=keys[start : start + BATCH])]:
            yield comma + _json(batch)[1:-1]
            comma = ", "


def _json(data: Any) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder)
