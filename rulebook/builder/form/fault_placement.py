"""Puts each fault at the field that it is about."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulebook.engine.errors import KeyFault
from rulebook.engine.words import upper_first

from .game_form import GameForm
from .rule_row import Row
from .section_titles_and_recipes import SECTIONS


class PlacedFault(NamedTuple):
    place: str  # a field's name, a row's id, a section's group, or nothing
    where: str  # that place in words
    text: str


def placed(form: GameForm, faults: Iterable[str]) -> list[PlacedFault]:
    """While a field is unfinished its entry is left out of the file, so the file's own faults would mislead."""
    places = _places(form)
    if unfinished := form.unfinished():
        return [PlacedFault(place, places[place], text) for place, text in unfinished.items()]
    rows: dict[tuple[str, ...], Row] = {(row.group, name): row for row, name, _ in form.entries()}
    found = []
    for fault in faults:
        place, text = (_place(form, rows, fault.path), fault.text) if isinstance(fault, KeyFault) else ("", fault)
        found.append(PlacedFault(place, places.get(place, ""), upper_first(text.strip())))
    return found


def _places(form: GameForm) -> dict[str, str]:
    places = {section.group: section.title for section in SECTIONS}
    for row in (form.about, form.settings):
        places |= {row.field(key): str(control.label) for key, control in row.controls.items()}
    for row in form.rows:
        where = row.title if row.group == "street" else places[row.section]
        for part in (row, *row.step_rows):
            places[part.id] = where
            places |= {part.field(key): f"{where}, “{control.label}”" for key, control in part.controls.items()}
    return places


def _place(form: GameForm, rows: Mapping[tuple[str, ...], Row], path: tuple[str, ...]) -> str:
    if row := rows.get(path[:2]):
        keys = [key for key in (".".join(path[2:]), *path[2:]) if key in row.controls]
        return row.field(keys[0]) if keys else row.id
    return next((row.field(path[0]) for row in (form.about, form.settings) if path[0] in row.controls), path[0])
