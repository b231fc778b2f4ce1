"""Finds the mode that a link names."""

from django import forms
from django.http import QueryDict

from rulebook.web.forms import cleaned

from .daily import DailyMode
from .forms import NamesField
from .lesson import LessonMode
from .mix import MixedMissMode, MixMode
from .mode import Mode
from .quiz import QuizMode
from .review import MissesMode, ReviewMode
from .sprint import SprintMode

MODES: dict[str, type[Mode]] = {
    mode.name: mode
    for mode in (MixMode, MixedMissMode, ReviewMode, MissesMode, SprintMode, QuizMode, LessonMode, DailyMode)
}


class _ModeForm(forms.Form):
    mode = NamesField("mode", MODES.keys)


def named_mode(query: QueryDict) -> Mode | None:
    names = cleaned(_ModeForm(query))["mode"]
    return MODES[names[0]].read(query) if names else None
