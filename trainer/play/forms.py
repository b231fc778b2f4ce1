"""The parameters of a new table."""

from typing import Any

from django import forms

from rulebook.web.forms import OneOf, WholeNumber

USUAL_PLAYERS = 5
OPPONENTS = {"easy": "Easy", "loose": "Loose", "good": "Good"}


class TableForm(forms.Form):
    opponents = OneOf("Opponents", OPPONENTS, "good")
    coach = OneOf("The coach", {"off": "When I ask", "on": "Before every choice"}, "off")

    def __init__(self, *arguments: Any, seats: int, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["players"] = WholeNumber("Players", min(USUAL_PLAYERS, seats), 2, seats)
