"""A fee or a cap that a table has set, written so that it keeps its value whatever the stakes become.

"$2.00" and "$0.05,$0.10" are sums of money, and "25.00" is a sum of chips. A bare "20" counts smallest chips.
"""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from rulebook.engine.money import CHIPS, Amount, Money
from rulebook.engine.words import listed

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
