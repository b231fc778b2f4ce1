"""Finds the mode that a link names."""

from django import forms
from django.http import QueryDict

from rulebook.web.url_parameter_fields import cleaned

from .chosen_options import NamesField
from .daily_hand import DailyMode
from .lesson_pages import LessonMode
from .mix_review_into_set import MixedMissMode, MixMode
from .mode_base_class import Mode
from .quiz_by_link import QuizMode
from .retry_misses import MissesMode, ReviewMode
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
