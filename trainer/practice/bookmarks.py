"""Where a learner last practised, kept as the link that would carry on from there."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from rulebook.engine.errors import InputError

from .frame import Place
from .mode import Mode
from .registry import named_mode
from .visit import Visit


def of(mode: Mode, rules_query: Mapping[str, str]) -> dict[str, Any]:
    return {"query": urlencode(mode.fields), "rules": dict(rules_query)}


def place(visit: Visit) -> Place | None:
    """None where there is nothing to go back to, as when its game has been deleted."""
    bookmark = visit.learner.bookmark if visit.learner else None
    try:
        mode = named_mode(QueryDict(bookmark["query"])) if bookmark else None
    except InputError:
        return None
    return mode.resumed(visit, bookmark["rules"]) if bookmark and mode else None
