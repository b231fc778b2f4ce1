"""What the planner asks, and the changes that can be made to a night and to a table."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from rulebook.engine.money import CHIPS, Money
from rulebook.engine.words import one_line, quoted
from rulebook.library.game_by_slug import unknown_variant, variants
from rulebook.library.models.home_table import MAX_RULING
from rulebook.library.night_state import (
    MAX_GAMES,
    MAX_MINUTES,
    MAX_NAME,
    MAX_PLAYERS,
    MAX_TITLE,
    UNTITLED,
    Lineup,
    seat_names,
)
from rulebook.web.stakes_form import MoneyField
from rulebook.web.url_parameter_fields import GameSlug, OneOf, WholeNumber

from .choosing_games import EXPERIENCE, MOODS

USUAL_MINUTES = 180
_BETWEEN_NAMES = re.compile(r"[,;\n，、]| and | & ")
_SPACE_BETWEEN_NAMES = re.compile(r" (?!\w\.?(?: |$)|\d)")  # an initial or a number stays with its name
_LONGEST_LIST = 1000


class Line(forms.CharField):
    def __init__(self, what: str, longest: int, placeholder: str = "") -> None:
        super().__init__(
            required=False,
            max_length=longest,
            error_messages={"max_length": f"{what} is too long: the limit is {longest:,} characters."},
            widget=forms.TextInput({"placeholder": placeholder, "autocomplete": "off"}),
        )

    def to_python(self, value: Any) -> str:
        return one_line(str(value or ""))


class PeopleField(Line):
    """Commas part the names. With none, spaces do, if that gives at least `fewest`: two words may be one name."""

    def __init__(self, fewest: int) -> None:
        super().__init__("That list of names", _LONGEST_LIST, "Ann, Bo, Cy…")
        self.widget.attrs["autocapitalize"] = "words"
        self.fewest = fewest

    def clean(self, value: Any) -> tuple[str, ...]:
        text = super().clean(str(value or "").replace("\n", ","))
        parts = _BETWEEN_NAMES.split(text)
        if not re.search("[,;，、]", text) and len(words := _SPACE_BETWEEN_NAMES.split(" ".join(parts))) >= (
            self.fewest if len(parts) == 1 else 5
        ):
            parts = words
        names = tuple(filter(None, map(one_line, parts)))
        for name in names:
            if len(name) > MAX_NAME:
                raise forms.ValidationError(
                    f"The name {quoted(name)} is longer than the limit of {MAX_NAME} characters. "
                    "Put commas between names."
                )
        return names


def _seatable(names: Sequence[str]) -> tuple[str, ...]:
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise forms.ValidationError(f"A night needs from 2 to {MAX_PLAYERS} players, and that makes {len(names)}.")
    uses = Counter(name.casefold() for name in names)
    for name in names:
        if uses[name.casefold()] > 1:
            raise forms.ValidationError(f"Two players are called {quoted(name)}. Add an initial to tell them apart.")
    return tuple(names)


class PlanForm(forms.Form):
    """Its values are a Lineup's. A link may name only some of its players."""

    players = WholeNumber("Players", 6, 2, MAX_PLAYERS)
    minutes = WholeNumber("The minutes", USUAL_MINUTES, 15, MAX_MINUTES)
    experience = OneOf("The experience", {key: each.label for key, each in EXPERIENCE.items()}, "some")
    mood = OneOf("The mood", {key: each.label for key, each in MOODS.items()}, "classic")
    title = Line("The title", MAX_TITLE, UNTITLED)
    names = PeopleField(fewest=2)

    def __init__(self, data: Mapping[str, Any] | None, initial: dict[str, Any], count_follows_names: bool) -> None:
        super().__init__(data, initial=initial)
        self._count_follows_names = count_follows_names

    def clean_title(self) -> str:
        return str(self.cleaned_data["title"] or UNTITLED)

    def clean_names(self) -> tuple[str, ...]:
        names, players = self.cleaned_data["names"], self.cleaned_data.get("players", 2)
        return _seatable(names if names and self._count_follows_names else seat_names(names, max(players, len(names))))


class EditForm(forms.Form):
    """The page sends the title and the table with every edit, so that nothing typed is lost."""

    title = Line("The title", MAX_TITLE)
    players = WholeNumber("Players", 0, 2, MAX_PLAYERS)
    minutes = WholeNumber("The minutes", 0, 0, MAX_MINUTES)
    names = PeopleField(fewest=2)
    buy_in = MoneyField("Buy-in")
    rules = OneOf("The rules", {"mine": "The table’s"})
    add = forms.CharField(required=False)
    remove = forms.CharField(required=False)
    restore = Line("That game’s address", 100)
    at = WholeNumber("The place", MAX_GAMES, 0, MAX_GAMES)  # where a game is put back
    swap = forms.CharField(required=False)
    up = forms.CharField(required=False)
    down = forms.CharField(required=False)

    def __init__(self, data: Mapping[str, Any], lineup: Lineup, money: Money = CHIPS) -> None:
        super().__init__(data)
        self._before, self._money = lineup, money

    def clean_title(self) -> str:
        return str(self.cleaned_data["title"] or UNTITLED)

    def clean_names(self) -> tuple[str, ...]:
        names, players = self.cleaned_data["names"], self.cleaned_data.get("players") or self._before.players
        return _seatable(names or seat_names(() if "names" in self.data else self._before.names, players))

    def clean_buy_in(self) -> str:
        """With no sign, it is in the table's money."""
        if not (amount := self.cleaned_data["buy_in"]) or not amount.value:
            return ""
        sign = amount.sign or self._money.sign or ("$" if amount.in_cents else "")
        return Money(amount.value, sign).told(1)

    @property
    def lineup(self) -> Lineup:
        """With those of its details that were sent."""
        sent = {name: self.cleaned_data[name] for name in ("title", "minutes", "buy_in") if name in self.data}
        return self._before.having(**sent).seated(self.cleaned_data["names"])


class StepForm(forms.Form):
    """One tap on the dealing view."""

    do = forms.CharField(required=False)
    game = forms.CharField(required=False)
    leave = forms.CharField(required=False)
    joining = PeopleField(fewest=3)
    after = forms.CharField(required=False)

    def __init__(self, data: Mapping[str, Any], lineup: Lineup) -> None:
        super().__init__(data)
        self._names = lineup.names

    def clean_joining(self) -> tuple[str, ...]:
        if self.data.get("do") != "join":
            return ()
        if not (joining := self.cleaned_data["joining"]):
            raise forms.ValidationError("Type the name of whoever is joining.")
        return _seatable([*self._names, *joining])[len(self._names) :]


class TableForm(forms.Form):
    """All of the small forms on a table's page."""

    names = PeopleField(fewest=3)
    drop_regular = forms.CharField(required=False)
    game = forms.CharField(required=False)
    ruling = Line("That ruling", MAX_RULING, "No check-raise.")
    drop_ruling = forms.CharField(required=False)
    favourite = GameSlug(required=False)
    drop_favourite = forms.CharField(required=False)
    settle = forms.BooleanField(required=False)
    back_to = GameSlug(required=False)  # the game's page that sent it

    def clean(self) -> None:
        game = self.cleaned_data.get("game")
        if game and self.cleaned_data.get("ruling") and game not in variants():
            self.add_error("game", unknown_variant(game))
