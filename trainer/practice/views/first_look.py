"""A table to be remembered. It has a page of its own, so that the question's page need not hold it."""

from dataclasses import replace
from typing import Any

from rulebook.web.links import link

from ..frame import Frame
from .panel import Panel

LOOKED = "folded"  # in a question's query, once the look is over


def opening(frame: Frame, looked: bool = False) -> dict[str, Any]:
    """The context of a question that has no answer yet: its first look, or else the asking."""
    question = frame.question
    if looked or not frame.first_look:
        return Panel(frame).asking()
    shown = replace(question, view=question.explain(question.right_answer).view or question.view)
    path, _, query = frame.action.partition("?")
    onward = link(path, {LOOKED: 1}) + (f"&{query}" if query else "")
    return Panel(replace(frame, question=shown)).asking() | {"after_look": onward}
