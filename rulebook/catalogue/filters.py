"""The catalogue's filters, and the form that reads them with a search."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rulebook.engine.rules.variant import Variant
from rulebook.host.seating import MOST_SITTING_OUT
from rulebook.search.query import SearchForm
from rulebook.web.forms import OneOf, WholeNumber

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
        _yes_or_no("split", "Split pot", lambda variant: len(variant.shares) > 1 and not variant.shares_needed),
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


class FilterSets:
    """The slugs that pass each option of each filter, among some games and any that are `besides` them."""

    def __init__(self, variants: Mapping[str, Variant], besides: "FilterSets | None" = None) -> None:
        self._passing: dict[tuple[str, str], frozenset[str]] = {
            (name, value): frozenset(slug for slug, variant in variants.items() if each.allows(variant, value))
            for name, each in FILTERS.items()
            for value in each.options
        }
        if besides:
            self._passing = {option: slugs | besides._passing[option] for option, slugs in self._passing.items()}

    def narrowed(self, slugs: Iterable[str], chosen: Chosen, ignoring: str = "") -> frozenset[str]:
        sets = (self._passing.get(option, frozenset()) for option in chosen.items() if option[0] != ignoring)
        return frozenset(slugs).intersection(*sets)

    def sitting_out(self, slugs: Iterable[str], chosen: Chosen) -> dict[int, frozenset[str]]:
        """The games that pass every filter but are a seat or two short, by how many players would sit out."""
        players, found = int(chosen.get("players", 0)), {}
        for short in range(1, MOST_SITTING_OUT + 1):
            roomier = self.narrowed(slugs, {**chosen, "players": str(players - short + 1)})
            if games := self.narrowed(slugs, {**chosen, "players": str(players - short)}) - roomier:
                found[short] = games
        return found

    def counts(self, slugs: Iterable[str], chosen: Chosen) -> dict[str, dict[str, int]]:
        """How many variants each option would leave, given the other filters. The empty option is "any"."""
        result = {}
        for name, each in FILTERS.items():
            rest = self.narrowed(slugs, chosen, ignoring=name)
            result[name] = {"": len(rest)} | {value: len(rest & self._passing[name, value]) for value in each.options}
        return result
