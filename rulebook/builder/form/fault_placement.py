"""Puts each fault at the field that it is about. A fault in a file starts with the keys that lead to it."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulebook.engine.words import upper_first

from .game_form import GameForm
from .recipes_and_labels import SECTIONS
from .rule_row import Row

_KEY = re.compile(r"([a-z_]+(?:\.[\w-]+)*): ")


class PlacedFault(NamedTuple):
    place: str  # a field's name, a row's id, a section's group, or nothing
    where: str  # that place in words
    text: str


def placed(form: GameForm, faults: Iterable[str]) -> list[PlacedFault]:
    """While a field is unfinished its entry is left out of the file, so the file's own faults would mislead."""
    places = _places(form)
    if unfinished := form.unfinished():
        return [PlacedFault(place, places[place], text) for place, text in unfinished.items()]
    rows = {f"{row.group}.{name}": row for row, name, _ in form.entries()}
    return [PlacedFault(place, places.get(place, ""), text) for place, text in (_placed(form, rows, f) for f in faults)]


def _places(form: GameForm) -> dict[str, str]:
    places = {section.group: section.title for section in SECTIONS}
    for row in (form.about, form.settings):
        places |= {row.field(key): str(control.label) for key, control in row.controls.items()}
    for row in form.rows:
        where = row.title if row.group == "street" else places[row.section]
        for part in (row, *row.step_rows):
            places |= dict.fromkeys([part.id, *map(part.field, part.controls)], where)
    return places


def _split(fault: str) -> tuple[list[str], str]:
    """The keys, and the sentence."""
    path: list[str] = []
    while key := _KEY.match(fault):
        path, fault = path + key[1].split("."), fault[key.end() :]
    return path, fault.strip()


def as_in_the_file(fault: str) -> str:
    path, text = _split(fault)
    return fault if path else upper_first(text)


def _placed(form: GameForm, rows: Mapping[str, Row], fault: str) -> tuple[str, str]:
    path, text = _split(fault)
    alone = next((row for row in (form.about, form.settings) if path and path[0] in row.controls), None)
    if row := rows.get(".".join(path[:2])):
        keys = [key for key in (".".join(path[2:]), *path[2:]) if key in row.controls]
        place = row.field(keys[0]) if keys else row.id
    else:
        place = alone.field(path[0]) if alone else next(iter(path), "")
    return place, upper_first(text)
