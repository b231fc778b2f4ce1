"""Counts a variant's fees and caps in the smallest chip of the table that plays it."""

from collections.abc import Iterator
from typing import TypeVar

from rulebook.engine.money import Amount, Money
from rulebook.engine.table.house import House
from rulebook.engine.table.sums import nearest_counts, read_sums, sums_told

from .mechanics.base import Mechanic, Rule
from .mechanics.fields import Setting
from .mechanics.streets import Street

_M = TypeVar("_M", bound=Mechanic)
_R = TypeVar("_R", bound=Rule)


def amount_name(slug: str, mechanic: Mechanic, field: str) -> str:
    return f"{slug}.{mechanic.name}-{field.replace('_', '-')}"


def written_value(setting: Setting) -> str:
    """As in a link: "0,2", "none"."""
    return ",".join(map(str, setting.value)) if isinstance(setting.value, tuple) else str(setting.value).lower()


def _sums(setting: Setting, chip: Money | None) -> list[Amount]:
    """What it is worth, in a file that names its smallest chip."""
    return read_sums(written_value(setting), chip) if chip else []


def _recounted(rule: _R, chip: Money | None, money: Money) -> _R:
    if isinstance(rule, Street) and rule.steps:  # two of its steps may each have a fee
        return Rule.with_value(rule, "steps", tuple(_recounted(step, chip, money) for step in rule.steps))
    for field, setting in rule.settings().items():
        if sums := _sums(setting, chip):
            rule = rule.with_value(field, nearest_counts(sums, money, setting.counts[-1]))
    return rule


def priced(mechanics: tuple[_M, ...], slug: str, chip: Money | None, house: House) -> tuple[_M, ...]:
    """`chip` is the one in which the variant's file counts, if it names one."""
    amounts, result = dict(house.amounts), []
    for mechanic in mechanics:
        if chip and chip != house.money:
            mechanic = _recounted(mechanic, chip, house.money)
        for field, setting in mechanic.settings().items() if amounts else ():
            if text := amounts.get(amount_name(slug, mechanic, field)):
                mechanic = mechanic.with_value(field, counted_in(text, setting, house.money))
        result.append(mechanic)
    return tuple(result)


def counted_in(text: str, setting: Setting, money: Money) -> str:
    """A table's amount, as its setting holds it."""
    sums = read_sums(text, money) if setting.counts else []
    return nearest_counts(sums, money, setting.counts[-1]) if sums else text


def rounded(mechanics: tuple[Mechanic, ...], slug: str, chip: Money | None, house: House) -> Iterator[str]:
    """A sentence for each amount that the table's chips cannot make exactly."""
    amounts, money = dict(house.amounts), house.money
    for mechanic in mechanics if amounts or chip else ():
        for field, setting in mechanic.settings().items():
            text = amounts.get(amount_name(slug, mechanic, field))
            if sums := read_sums(text, money) if text else _sums(setting, chip):
                now = read_sums(nearest_counts(sums, money, setting.counts[-1]), money)
                if sums_told(now) != sums_told(sums) and any(each.value for each in sums):
                    how = "taken as" if [each.value for each in now] == [each.value for each in sums] else "rounded to"
                    yield f"{setting.label}: {sums_told(sums)}, {how} {sums_told(now)} at these stakes."
