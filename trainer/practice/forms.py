"""Reads what someone is practising from a query."""

from collections.abc import Callable, Collection
from typing import Any

from django import forms
from django.http import QueryDict

from rulebook.engine.words import did_you_mean, quoted
from rulebook.library.game_by_slug import variants
from rulebook.web.forms import OneOf, WholeNumber, cleaned
from trainer.drills.registry import DRILLS, SKILLS
from trainer.drills.skill import LEVELS

from .scope import FOLLOWS, SET_LENGTH, Scope

LARGEST_ID = 2**62
LONGEST_SET = 100

_SWITCH = {"on": "On", "off": "Off"}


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
    drill = NamesField("kind of question", DRILLS.keys)
    skill = NamesField("skill", SKILLS.keys)
    level = WholeNumber("Level", FOLLOWS, min(LEVELS), max(LEVELS))
    games = OneOf("Games", {"all": "Every game"})
    length = WholeNumber("A set’s length", SET_LENGTH, 1, LONGEST_SET)
    speed = OneOf("Speed", _SWITCH)
    flash = OneOf("Flash", _SWITCH)


class PositionForm(forms.Form):
    """How far along a mode is. Each mode gives these its own meaning."""

    of = forms.CharField(required=False)
    n = WholeNumber("The question’s number", 0, 0, LARGEST_ID)


class SetForm(PositionForm):
    of = forms.RegexField(
        r"^[0-9a-f]{1,8}\Z", required=False, error_messages={"invalid": "That is not the name of a set."}
    )


def read_scope(query: QueryDict) -> Scope:
    given = cleaned(ScopeForm(query))
    return Scope(
        games=() if given["games"] else given["game"],
        drills=given["drill"],
        level=given["level"],
        skill=next(iter(given["skill"]), ""),
        every_game=bool(given["games"]),
        length=given["length"],
        speed=given["speed"] == "on",
        flash=given["flash"] == "on",
    )
