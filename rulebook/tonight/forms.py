"""What the planner asks, and the edits that can be made to a line-up."""

from typing import Any

from django import forms

from rulebook.web.forms import OneOf, WholeNumber

from .lineup import MAX_TITLE, UNTITLED
from .planning import EXPERIENCE, MOODS


class Title(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            max_length=MAX_TITLE,
            error_messages={"max_length": f"The title is too long: the limit is {MAX_TITLE} characters."},
            widget=forms.TextInput({"placeholder": UNTITLED, "autocomplete": "off"}),
        )

    def to_python(self, value: Any) -> str:
        return " ".join(str(value or "").split()) or UNTITLED


class PlanForm(forms.Form):
    players = WholeNumber("Players", 6, 2, 8)
    experience = OneOf("The experience", {key: each.label for key, each in EXPERIENCE.items()}, "some")
    mood = OneOf("The mood", {key: each.label for key, each in MOODS.items()}, "classic")
    title = Title()


class EditForm(forms.Form):
    """An edit names its game, never its place, so the same edit sent twice does no more than once."""

    title = Title()
    rules = OneOf("The rules", {"mine": "The visitor’s own"})
    add = forms.CharField(required=False)
    remove = forms.CharField(required=False)
    swap = forms.CharField(required=False)
    up = forms.CharField(required=False)
    down = forms.CharField(required=False)
