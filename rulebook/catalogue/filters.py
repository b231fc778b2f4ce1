"""The catalogue's filters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, quoted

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
            "players", "Players", {str(n): str(n) for n in range(2, 9)}, lambda variant, n: variant.players >= int(n)
        ),
        Filter(
            "explain", "To explain", {name: name.capitalize() for name in EFFORTS}, lambda v, name: effort(v) == name
        ),
        _yes_or_no("wilds", "Wild cards", lambda variant: variant.has_wilds),
        _yes_or_no("split", "Split pot", lambda variant: len(variant.shares) > 1),
        _yes_or_no("declare", "Declare", lambda variant: variant.declares),
        _yes_or_no("no-peek", "No-peek", lambda variant: variant.no_peek),
        _yes_or_no("match-pot", "Risk of matching the pot", lambda variant: variant.matches_pot),
    )
}


def read_filters(fields: Mapping[str, object]) -> dict[str, str]:
    chosen = {name: value for name in FILTERS if (value := str(fields.get(name, "")).strip().lower())}
    for name, value in chosen.items():
        beyond_any_table = name == "players" and value.isascii() and value.isdigit() and 8 < int(value[:4]) < 100
        if value not in FILTERS[name].options and not beyond_any_table:
            raise InputError(f"The filter {name} can be {listed(FILTERS[name].options, 'or')}, not {quoted(value)}.")
    return chosen


class FilterSets:
    """The slugs that pass each option of each filter."""

    def __init__(self, variants: Mapping[str, Variant]) -> None:
        self._passing = {
            (name, value): frozenset(slug for slug, variant in variants.items() if each.allows(variant, value))
            for name, each in FILTERS.items()
            for value in each.options
        }

    def narrowed(self, slugs: Iterable[str], chosen: Chosen, ignoring: str = "") -> frozenset[str]:
        sets = (self._passing.get(option, frozenset()) for option in chosen.items() if option[0] != ignoring)
        return frozenset(slugs).intersection(*sets)

    def counts(self, slugs: Iterable[str], chosen: Chosen) -> dict[str, dict[str, int]]:
        """How many variants each option would leave, given the other filters. The empty option is "any"."""
        result = {}
        for name, each in FILTERS.items():
            rest = self.narrowed(slugs, chosen, ignoring=name)
            result[name] = {"": len(rest)} | {value: len(rest & self._passing[name, value]) for value in each.options}
        return result
