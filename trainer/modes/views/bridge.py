"""Draws a frame with either form of the panel."""

from typing import Any
from urllib.parse import urlsplit

from django.http import QueryDict

from rulebook.web.preferences import Rules
from trainer.drills.tokens import read_ticket
from trainer.models import Sprint

from ..practice import Practice
from . import panel
from .panel import milliseconds_since

__all__ = ["Panel", "milliseconds_since"]


def Panel(frame: Any) -> Any:
    kind: Any = panel.Panel
    if "frame" in kind.__dataclass_fields__:
        return kind(frame)
    url = urlsplit(frame.action)
    query, (drill, token) = QueryDict(url.query, mutable=True), url.path.split("/")[3:5]
    of = query.pop("of", [""])[0]
    practice = Practice.read(query) if query.get("mode") != "lesson" else Practice("lesson", n=int(str(query["n"])))
    learner = Sprint.objects.get(pk=practice.n).learner if frame.clock else None
    rules = Rules(frame.variant.house, bool(frame.carried))
    return kind(read_ticket(frame.variant, drill, token), practice.at(of=of), rules, learner, frame.streak)
