"""Keeps the value of a fee or a cap whatever the stakes become, and counts it in the table's smallest chip.

"$2.00" and "$0.05,$0.10" are sums of money, and "25.00" is a sum of chips. A bare "20" counts smallest chips.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from rulebook.engine.money import CHIPS, Amount, Money
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.words import listed

from .mechanics.hooks_and_traits import Mechanic, Rule
from .mechanics.key_types import Setting

_M = TypeVar("_M", bound=Mechanic)
_R = TypeVar("_R", bound=Rule)


def amount_name(slug: str, mechanic: Mechanic, field: str) -> str:
    return f"{slug}.{mechanic.name}-{field.replace('_', '-')}"


def _sums(setting: Setting, chip: Money | None) -> list[Amount]:
    """What it is worth, in a file that names its smallest chip."""
    return read_sums(setting.value, chip) if chip else []


def _recounted(rule: _R, chip: Money | None, money: Money) -> _R:
    if steps := getattr(rule, "steps", ()):  # two of a street's steps may each have a fee
        return Rule.with_value(rule, "steps", tuple(_recounted(step, chip, money) for step in steps))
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


def rounded(mechanics: tuple[Mechanic, ...], slug: str, chip: Money | None, house: House) -> Iterator[tuple[str, str]]:
    """The name of, and a sentence for, each amount that the table's chips cannot make exactly."""
    amounts, money = dict(house.amounts), house.money
    for mechanic in mechanics if amounts or chip else ():
        for field, setting in mechanic.settings().items():
            text = amounts.get(name := amount_name(slug, mechanic, field))
            if sums := read_sums(text, money) if text else _sums(setting, chip):
                now = read_sums(nearest_counts(sums, money, setting.counts[-1]), money)
                if sums_told(now) != sums_told(sums) and any(each.value for each in sums):
                    how = "taken as" if [each.value for each in now] == [each.value for each in sums] else "rounded to"
                    yield name, f"{setting.label}: {sums_told(sums)}, {how} {sums_told(now)} at these stakes."


_COUNT = re.compile(r"[0-9]{1,9}")
_SUM = re.compile(r"([$£€]|(?=[0-9]+\.[0-9]{2}$))([0-9]{1,15}(?:\.[0-9]{1,2})?)")


def read_sums(text: str, money: Money) -> list[Amount]:
    """Empty for a setting that holds no sum, such as "none" or "down"."""
    sums = []
    for part in text.replace(",", " ").split():
        if _COUNT.fullmatch(part):
            sums.append(Amount(int(part) * money.unit, money.sign))
        elif found := _SUM.fullmatch(part):
            sums.append(Amount(Decimal(found[2]), found[1]))
        else:
            return []
    return sums


def are_counts(text: str) -> bool:
    return all(map(_COUNT.fullmatch, text.replace(",", " ").split()))


def written_sums(sums: Sequence[Amount], money: Money) -> str:
    if money == CHIPS and not any(each.sign or each.value % 1 for each in sums):
        return ",".join(f"{each.value:.0f}" for each in sums)
    return ",".join(f"{each.sign}{each.value:.2f}" for each in sums)


def sums_told(sums: Sequence[Amount]) -> str:
    return listed(Money(each.value, each.sign).told(1) for each in sums)


def nearest_counts(sums: Sequence[Amount], money: Money, most: int) -> str:
    """In smallest chips, and never rounded to nothing. A sum in another currency is taken at its face value."""
    counts = (int((each.value / money.unit).to_integral_value(ROUND_HALF_UP)) or bool(each.value) for each in sums)
    return ",".join(f"{min(count, most):d}" for count in counts)


def restaked_sums(text: str, old: Money, new: Money) -> str:
    """A sum with no currency takes the table's. If it was in chips, it stays the same number of smallest chips."""

    def restaked(amount: Amount) -> Amount:
        if amount.sign:
            return amount
        if old.in_chips and not new.in_chips:
            return Amount((amount.value / old.unit).to_integral_value(ROUND_HALF_UP) * new.unit, new.sign)
        return Amount(amount.value, new.sign)

    sums = read_sums(text, old)
    return written_sums([*map(restaked, sums)], new) if sums else text
