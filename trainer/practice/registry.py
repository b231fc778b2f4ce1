"""The modes that a query can name."""

from django import forms
from django.http import QueryDict

from .daily import Daily
from .forms import NamesField, given_in
from .lesson import Lesson
from .misses import Misses
from .mix import Mix
from .mode import Mode
from .quiz import Quiz
from .review import Review
from .sprint import Sprint

MODES: dict[str, type[Mode]] = {mode.name: mode for mode in (Mix, Review, Misses, Sprint, Quiz, Lesson, Daily)}


class _ModeForm(forms.Form):
    mode = NamesField("mode", MODES.keys)


def named_mode(query: QueryDict) -> Mode | None:
    names = given_in(_ModeForm, query).get("mode")
    return MODES[names[0]].read(query) if names else None
