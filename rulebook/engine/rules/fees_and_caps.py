"""The fees, prices and caps that a table may set. Each keeps its value whatever the stakes become, to the nearest chip.

"$2.00" and "$0.05,$0.10" are sums of money, and "25.00" is a sum of chips. A bare "20" counts smallest chips.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from pydantic import ValidationError

from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, Amount, Money, read_amounts
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.words import counted, listed, quoted

from .mechanics.hooks_and_traits import Mechanic
from .mechanics.key_types import Setting

if TYPE_CHECKING:
    from .variant import Variant

_COUNT = re.compile(r"[0-9]{1,9}")
_SUM = re.compile(r"([$£€]|(?=[0-9]+\.[0-9]{2}$))([0-9]{1,15}(?:\.[0-9]{1,2})?)")
_M = TypeVar("_M", bound=Mechanic)


def amount_name(slug: str, mechanic: Mechanic, field: str) -> str:
    return f"{slug}.{mechanic.name}-{field.replace('_', '-')}"


def priced(mechanics: tuple[_M, ...], slug: str, chip: Money | None, house: House) -> tuple[_M, ...]:
    """`chip` is the one in which the variant's file counts, if it names one."""
    amounts, money = dict(house.amounts), house.money

    def price(mechanic: Mechanic, field: str, setting: Setting) -> str | None:
        if text := amounts.get(amount_name(slug, mechanic, field)):
            return counted_in(text, setting, money)
        sums = read_sums(setting.value, chip) if chip and chip != money else []
        return nearest_counts(sums, money, setting.counts[-1]) if sums else None

    return tuple(each.with_settings(partial(price, each)) for each in mechanics) if amounts or chip else mechanics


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
            if sums := read_sums(text, money) if text else read_sums(setting.value, chip) if chip else []:
                now = read_sums(nearest_counts(sums, money, setting.counts[-1]), money)
                if sums_told(now) != sums_told(sums) and any(each.value for each in sums):
                    how = "taken as" if [each.value for each in now] == [each.value for each in sums] else "rounded to"
                    yield name, f"{setting.label}: {sums_told(sums)}, {how} {sums_told(now)} at these stakes."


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


@dataclass(frozen=True, kw_only=True)
class SettableFee(Setting):
    """One thing that a table may set in one variant: a fee, a price, a cap, or which way up a bonus card comes."""

    name: str
    mechanic: Mechanic
    field: str

    @property
    def chips(self) -> tuple[int, ...]:
        """The numbers of chips that it holds now. There are none in "none" or a way up, which suit any stakes."""
        return self.held if isinstance(self.held, tuple) else (self.held,) if isinstance(self.held, int) else ()

    def spoken(self, money: Money) -> str:
        return ", ".join(map(money.spoken, self.chips)) or self.value

    def told(self, money: Money) -> str:
        return money.told_each(self.chips) if self.chips else self.value

    def hint_in(self, money: Money) -> str:
        if money == CHIPS or not (counts := self.counts):
            return self.hint
        amounts = counted(len(self.chips), "amount") if len(self.chips) > 1 else "an amount"
        span = f"from {money.spoken(counts[0])} to {money.spoken(counts[-1])}, in steps of {money.spoken(1)}"
        return f"{amounts} {span}{', or none' if self.or_none else ''}"

    def typed(self, text: str, money: Money) -> str:
        """`kept_as`, for text in a table's money. Raises InputError with a message that stands at its field."""
        counts, wrong = self.counts, InputError(f"This must be {self.hint_in(money)}, not {quoted(text)}.")
        if counts and text.lower() != "none":
            try:
                amounts = read_amounts(text, self.label)
            except InputError:
                raise wrong from None
            if not money.sign and (signs := [each.sign or "$" for each in amounts if each.sign or each.in_cents]):
                if len(set(signs)) > 1 or any(each.bare for each in amounts):
                    raise InputError("Give every amount in one currency, each with its sign.")
                text = written_sums([each._replace(sign=signs[0]) for each in amounts], money)
            else:
                text = ",".join(str(money.typed(amount, "This amount", counts[-1])) for amount in amounts)
        try:
            return self.kept_as(text, money)
        except InputError:
            raise wrong from None

    def kept_as(self, text: str, money: Money) -> str:
        """A value for it in a link, as a house keeps it: a count of smallest chips becomes the sum that it is worth."""
        if read_sums(text, money) and any(map(_SUM.fullmatch, text.replace(",", " ").split())):
            self.set_to(counted_in(text, self, money))
        else:
            text = self.set_to(text)
        return restaked_sums(text, money, money)

    def set_to(self, text: str) -> str:
        """Its value, once set. A table may change what things cost, but not how many there are."""
        try:
            mechanic = self.mechanic.with_settings(lambda field, _: text.strip() if field == self.field else None)
            changed = mechanic.settings()[self.field]
            if changed.value.count(",") == self.value.count(","):
                return changed.value
        except ValidationError:
            pass
        raise InputError(f"{self.label} must be {self.hint}, not {quoted(text)}.")


def amounts_of(variant: "Variant") -> list[SettableFee]:
    return [
        SettableFee(**vars(setting), name=amount_name(variant.slug, mechanic, field), mechanic=mechanic, field=field)
        for mechanic in variant.mechanics
        for field, setting in mechanic.settings().items()
    ]
