"""Keeps the fees and caps that a table has set at their value in money when its smallest chip changes."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_HALF_UP
from typing import NamedTuple

from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.amounts import Amount, amounts_of
from rulebook.engine.rules.mechanics.fields import MAX_CAP
from rulebook.engine.table.house import House

from .games import variants
from .saved_games import OutOfReach

Amounts = tuple[tuple[str, str], ...]


class Recount(NamedTuple):
    amounts: Amounts
    rounded: list[str]  # the names of those that are not worth what they were


def game_of(amount_name: str) -> str:
    return amount_name.partition(".")[0]


def _usual(name: str) -> Amount | None:
    with suppress(OutOfReach, KeyError):
        return next((each for each in amounts_of(variants()[game_of(name)]) if each.name == name), None)
    return None


def recounted(amounts: Iterable[tuple[str, str]], old: Money, new: Money) -> Recount:
    """To the nearest chip within each amount's limit, and never to nothing. Across currencies the counts stay."""
    if old.sign != new.sign or old.unit == new.unit:
        return Recount(tuple(amounts), [])
    kept, rounded = [], []
    for name, value in amounts:
        parts, usual = value.split(","), _usual(name)
        if all(part.isdecimal() and len(part) < 10 for part in parts):
            most = usual.most if usual else MAX_CAP
            exact = [int(part) * old.unit / new.unit for part in parts]
            counts = [min(max(int(each.to_integral_value(ROUND_HALF_UP)), 1), most) if each else 0 for each in exact]
            if counts != exact:
                rounded.append(name)
            value = ",".join(map(str, counts))
        if not (usual and new == CHIPS and value == usual.value):
            kept.append((name, value))
    return Recount(tuple(kept), rounded)


def restaked(house: House, other: House) -> House:
    """A house's rules and amounts, at another's stakes."""
    return replace(house.at_stakes_of(other), amounts=recounted(house.amounts, house.money, other.money).amounts)


def rounded_told(names: Iterable[str], house: House) -> list[str]:
    """What each of these amounts now is."""
    said = []
    for name in dict.fromkeys(names):
        if usual := _usual(name):
            now = usual.set_to(house.changes.get(name, usual.value))
            said.append(f"{variants()[game_of(name)].name}. {now.label}: {now.told(house.money)}.")
    return said
