"""Reads what someone is practising from a query."""

from collections.abc import Callable, Collection
from typing import Any

from django import forms
from django.http import QueryDict

from rulebook.catalogue.registry import variants
from rulebook.engine.words import did_you_mean, quoted
from rulebook.web.forms import WholeNumber, cleaned
from trainer.drills.registry import DRILLS, SKILLS
from trainer.drills.skill import LEVELS

from .scope import DEFAULT_LEVEL, Scope

LARGEST_ID = 2**62


class NamesField(forms.Field):
    """Names from a known list, given by repeating the field or with commas between them."""

    widget = forms.MultipleHiddenInput

    def __init__(self, noun: str, known: Callable[[], Collection[str]]) -> None:
        super().__init__(required=False)
        self.noun, self.known = noun, known

    def to_python(self, value: Any) -> tuple[str, ...]:
        names = (name.strip() for each in value or () for name in each.split(","))
        return tuple(dict.fromkeys(filter(None, names)))

    def validate(self, value: tuple[str, ...]) -> None:
        for name in value:
            if name not in (known := self.known()):
                raise forms.ValidationError(
                    f"There is no {self.noun} named {quoted(name)}. {did_you_mean(name, known)}"
                )


class ScopeForm(forms.Form):
    game = NamesField("game", variants)
    drill = NamesField("drill", DRILLS.keys)
    skill = NamesField("skill", SKILLS.keys)
    level = WholeNumber("Level", DEFAULT_LEVEL, min(LEVELS), max(LEVELS))


class PlaceForm(forms.Form):
    """How far along a mode is. Each mode gives these two its own meaning."""

    of = forms.CharField(required=False)
    n = WholeNumber("The question’s number", 0, 0, LARGEST_ID)


def read_scope(query: QueryDict) -> Scope:
    if query.keys().isdisjoint(ScopeForm.base_fields):  # the usual case, and building a form takes a while
        return Scope()
    given = cleaned(ScopeForm(query))
    return Scope(given["game"], given["drill"], given["level"], next(iter(given["skill"]), ""))
