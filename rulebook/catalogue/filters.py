"""The catalogue's filters, and the form that reads them with a search."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulebook.engine.rules.variant import Variant
from rulebook.host.who_sits_out import MOST_SITTING_OUT
from rulebook.host.why_chosen import splits
from rulebook.search.run_search import SearchForm
from rulebook.web.url_parameter_fields import OneOf, WholeNumber

LARGEST_TABLE = 9
EFFORTS = {"easy": "Easy", "medium": "Takes a minute", "hard": "Takes a practice hand"}

Chosen = Mapping[str, str]


def effort(variant: Variant) -> str:
    return "easy" if variant.difficulty <= 1.5 else "medium" if variant.difficulty <= 3.5 else "hard"


@dataclass(frozen=True, slots=True)
class Filter:
    name: str
    title: str
    options: Mapping[str, str]
    allows: Callable[[Variant, str], bool]


def _yes_or_no(name: str, title: str, has: Callable[[Variant], bool]) -> Filter:
    return Filter(name, title, {"yes": "Yes", "no": "No"}, lambda variant, value: has(variant) == (value == "yes"))


FILTERS = {
    each.name: each
    for each in (
        Filter(
            "players",
            "Players",
            {str(n): str(n) for n in range(2, LARGEST_TABLE + 1)},
            lambda variant, n: variant.players >= int(n),
        ),
        Filter(
            "explain", "To explain", {name: name.capitalize() for name in EFFORTS}, lambda v, name: effort(v) == name
        ),
        _yes_or_no("wilds", "Wild cards", lambda variant: variant.has_wilds),
        _yes_or_no("split", "Split pot", splits),
        _yes_or_no("declare", "Declare", lambda variant: variant.declares),
        _yes_or_no("no-peek", "No-peek", lambda variant: variant.no_peek),
        _yes_or_no("match-pot", "Risk of matching the pot", lambda variant: variant.matches_pot),
    )
}

# The options that are offered at one tap, with their labels.
COMMONEST = {
    ("explain", "easy"): "Easy",
    ("wilds", "yes"): "Wilds",
    ("wilds", "no"): "No wilds",
    ("split", "yes"): "Split pot",
    ("players", "8"): "Seats 8",
}


class CatalogueForm(SearchForm):
    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        for name in filter(data.get, FILTERS):
            # A table of twelve is a fair question, to which the answer is "no games".
            label = f"The filter {name}"
            self.fields[name] = (
                WholeNumber(label, 0, 2, 99) if name == "players" else OneOf(label, FILTERS[name].options)
            )

    @property
    def chosen(self) -> dict[str, str]:
        return {name: str(value) for name in FILTERS if (value := self.cleaned_data.get(name))}


def passing(games: Sequence[Variant], chosen: Chosen) -> list[Variant]:
    return [game for game in games if all(FILTERS[name].allows(game, value) for name, value in chosen.items())]


def without(chosen: Chosen, name: str) -> dict[str, str]:
    return {other: value for other, value in chosen.items() if other != name}


def sitting_out(games: Sequence[Variant], chosen: Chosen) -> dict[int, list[Variant]]:
    """The games that pass every filter but are a seat or two short, by how many players would sit out."""
    players, rest = int(chosen.get("players", 0)), passing(games, without(chosen, "players"))
    groups = {n: [game for game in rest if game.players == players - n] for n in range(1, MOST_SITTING_OUT + 1)}
    return {short: group for short, group in groups.items() if group}


def options(games: Sequence[Variant], chosen: Chosen, name: str) -> list[tuple[str, str, int]]:
    """Each of a filter's values, with its label and how many games it would leave, given the other filters."""
    rest, own = passing(games, without(chosen, name)), FILTERS[name]
    counted = [(value, label, sum(own.allows(game, value) for game in rest)) for value, label in own.options.items()]
    return [("", "Any", len(rest)), *counted]
