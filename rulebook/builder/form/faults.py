"""Puts each fault at the field that it is about, in the form's words rather than the file's."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulebook.engine.words import lower_first, quoted, upper_first

from .layout import SECTIONS
from .rows import Row
from .sheet import Sheet

_KEY = re.compile(r"([a-z_]+(?:\.[\w-]+)*): ")
_NAMED = re.compile(r"\b[a-z]+\.[a-z0-9][a-z0-9_-]*|\b[a-z]+(?:_[a-z]+)+")


class Fault(NamedTuple):
    place: str  # a field's name, a row's id, a section's group, or nothing
    where: str  # that place in words
    text: str


def placed(sheet: Sheet, faults: Iterable[str]) -> list[Fault]:
    """While a field is unfinished its entry is left out of the file, so the file's own faults would mislead."""
    places = _places(sheet)
    if unfinished := sheet.unfinished():
        return [Fault(place, places[place], text) for place, text in unfinished.items()]
    rows = {f"{row.group}.{name}": row for row, name, _ in sheet.entries()}
    return [Fault(place, places.get(place, ""), text) for place, text in (_placed(sheet, rows, f) for f in faults)]


def _places(sheet: Sheet) -> dict[str, str]:
    places = {section.group: section.title for section in SECTIONS}
    for row in (sheet.about, sheet.settings):
        places |= {row.field(key): str(control.label) for key, control in row.controls.items()}
    for row in sheet.rows:
        where = row.title if row.group == "street" else places[row.group]
        for part in (row, *row.step_rows):
            places |= dict.fromkeys([part.id, *map(part.field, part.controls)], where)
    return places


def _placed(sheet: Sheet, rows: Mapping[str, Row], fault: str) -> tuple[str, str]:
    path: list[str] = []
    while key := _KEY.match(fault):
        path, fault = path + key[1].split("."), fault[key.end() :]
    alone = next((row for row in (sheet.about, sheet.settings) if path and path[0] in row.controls), None)
    if row := rows.get(".".join(path[:2])):
        keys = [key for key in (".".join(path[2:]), *path[2:]) if key in row.controls]
        place = row.field(keys[0]) if keys else row.id
    else:
        place = alone.field(path[0]) if alone else next(iter(path), "")

    def in_words(named: re.Match[str]) -> str:
        if named[0] in rows and rows[named[0]].group == "street":
            return lower_first(rows[named[0]].title)
        owners = (each for each in (row, *(row.step_rows if row else ()), sheet.settings) if each)
        return next((quoted(each.controls[named[0]].label) for each in owners if named[0] in each.controls), named[0])

    return place, upper_first(_NAMED.sub(in_words, fault).strip())
