"""The catalogue's filters, and the form that reads them with a search."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulebook.engine.rules.variant import Variant
from rulebook.host.who_sits_out import MOST_SITTING_OUT
from rulebook.host.why_chosen import splits
from rulebook.library.lineup_and_next_deal import MAX_PLAYERS
from rulebook.search.run_search import SearchForm
from rulebook.web.url_parameter_fields import OneOf, WholeNumber

EFFORTS = {"easy": "Easy", "medium": "Takes a minute", "hard": "Takes a practice hand"}

Chosen = Mapping[str, str]


def effort(variant: Variant) -> str:
    return "easy" if variant.difficulty <= 1.5 else "medium" if variant.difficulty <= 3.5 else "hard"


@dataclass(frozen=True, slots=True)
class Filter:
    title: str
    options: Mapping[str, str]
    allows: Callable[[Variant, str], bool]


def _yes_or_no(title: str, has: Callable[[Variant], bool]) -> Filter:
    return Filter(title, {"yes": "Yes", "no": "No"}, lambda variant, value: has(variant) == (value == "yes"))


FILTERS = {
    "players": Filter("Players", {str(n): str(n) for n in range(2, MAX_PLAYERS + 1)}, lambda v, n: v.players >= int(n)),
    "explain": Filter("To explain", {name: name.capitalize() for name in EFFORTS}, lambda v, name: effort(v) == name),
    "wilds": _yes_or_no("Wild cards", lambda variant: variant.has_wilds),
    "split": _yes_or_no("Split pot", splits),
    "declare": _yes_or_no("Declare", lambda variant: variant.declares),
    "no-peek": _yes_or_no("No-peek", lambda variant: variant.no_peek),
    "match-pot": _yes_or_no("Risk of matching the pot", lambda variant: variant.matches_pot),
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
        for name in FILTERS:
            self.fields[name] = OneOf(f"The filter {name}", FILTERS[name].options)
        # A table of twelve is a fair question, to which the answer is "no games".
        self.fields["players"] = WholeNumber("The filter players", 0, 2, 99)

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


def options(games: Sequence[Variant], chosen: Chosen, name: str) -> list[tuple[str, str, int, bool]]:
    """Each of a filter's values, with its label, how many games it would leave, and whether it is chosen."""
    rest, own = passing(games, without(chosen, name)), FILTERS[name]
    return [
        (value, label, sum(not value or own.allows(game, value) for game in rest), value == chosen.get(name, ""))
        for value, label in {"": "Any", **own.options}.items()
    ]
