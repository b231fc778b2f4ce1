"""What the planner asks, and the edits that can be made to a line-up."""

import re
from collections import Counter
from typing import Any

from django import forms

from rulebook.engine.words import counted, one_line, quoted
from rulebook.web.forms import OneOf, WholeNumber

from .lineup import MAX_GAMES, MAX_MINUTES, MAX_NAME, MAX_PLAYERS, MAX_TITLE, UNTITLED, Lineup
from .planning import EXPERIENCE, MOODS, USUAL_MINUTES

_BETWEEN_NAMES = re.compile(r"[,;\n，、]| and | & ")


class Title(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            max_length=MAX_TITLE,
            error_messages={"max_length": f"The title is too long: the limit is {MAX_TITLE} characters."},
            widget=forms.TextInput({"placeholder": UNTITLED, "autocomplete": "off"}),
        )

    def to_python(self, value: Any) -> str:
        return one_line(str(value or "")) or UNTITLED


def names_field() -> forms.CharField:
    return forms.CharField(
        required=False,
        max_length=400,
        error_messages={"max_length": "That list of names is too long: the limit is 400 characters."},
        widget=forms.TextInput({"placeholder": "Ann, Bo, Cy…", "autocomplete": "off", "autocapitalize": "words"}),
    )


def read_names(text: str, players: int) -> tuple[str, ...]:
    """Commas part the names. With none, spaces do too, if that gives each player one."""
    names = list(filter(None, map(one_line, _BETWEEN_NAMES.split(text))))
    if len(names) == 1 and len(names[0].split()) == players:
        names = names[0].split()
    if len(names) > players:
        raise forms.ValidationError(f"That is {counted(len(names), 'name')} for {counted(players, 'player')}.")
    uses = Counter(name.casefold() for name in names)
    for name in names:
        if len(name) > MAX_NAME:
            raise forms.ValidationError(
                f"The name {quoted(name)} is longer than the limit of {MAX_NAME} characters. Put commas between names."
            )
        if uses[name.casefold()] > 1:
            raise forms.ValidationError(f"Two players are called {quoted(name)}. Add an initial to tell them apart.")
    return tuple(names)


class PlanForm(forms.Form):
    players = WholeNumber("Players", 6, 2, MAX_PLAYERS)
    minutes = WholeNumber("The minutes", USUAL_MINUTES, 15, MAX_MINUTES)
    experience = OneOf("The experience", {key: each.label for key, each in EXPERIENCE.items()}, "some")
    mood = OneOf("The mood", {key: each.label for key, each in MOODS.items()}, "classic")
    title = Title()
    names = names_field()

    def clean_names(self) -> tuple[str, ...]:
        return read_names(self.cleaned_data["names"], self.cleaned_data.get("players", MAX_PLAYERS))


class EditForm(forms.Form):
    """An edit names its game, never its place, so the same edit sent twice does no more than once.

    The page sends the title and the table with every edit, so that nothing typed is lost.
    """

    title = Title()
    players = WholeNumber("Players", 0, 2, MAX_PLAYERS)
    minutes = WholeNumber("The minutes", 0, 0, MAX_MINUTES)
    names = names_field()
    rules = OneOf("The rules", {"mine": "The visitor’s own"})
    add = forms.CharField(required=False)
    remove = forms.CharField(required=False)
    restore = forms.CharField(required=False, max_length=100)
    at = WholeNumber("The place", MAX_GAMES, 0, MAX_GAMES)  # where a game is put back
    swap = forms.CharField(required=False)
    up = forms.CharField(required=False)
    down = forms.CharField(required=False)

    def __init__(self, data: Any, lineup: Lineup) -> None:
        super().__init__(data)
        self.lineup = lineup

    def clean_players(self) -> int:
        return int(self.cleaned_data["players"] or self.lineup.players)

    def clean_names(self) -> tuple[str, ...]:
        return read_names(self.cleaned_data["names"], self.cleaned_data.get("players", MAX_PLAYERS))

    @property
    def settings(self) -> dict[str, Any]:
        """Those that were sent."""
        return {name: self.cleaned_data[name] for name in ("title", "players", "minutes", "names") if name in self.data}
