"""Puts a table's own amounts into a variant's mechanics."""

from typing import TypeVar

from rulebook.engine.table.house import House

from .mechanics.base import Mechanic

_M = TypeVar("_M", bound=Mechanic)


def amount_name(slug: str, mechanic: Mechanic, field: str) -> str:
    return f"{slug}.{mechanic.name}-{field.replace('_', '-')}"


def priced(mechanics: tuple[_M, ...], slug: str, house: House) -> tuple[_M, ...]:
    amounts, result = dict(house.amounts), []
    for mechanic in mechanics:
        for setting in mechanic.settings() if amounts else ():
            if (name := amount_name(slug, mechanic, setting)) in amounts:
                mechanic = mechanic.with_value(setting, amounts[name])
        result.append(mechanic)
    return tuple(result)
