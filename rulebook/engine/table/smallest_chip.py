"""Settles a table's smallest chip: the one that it names, or else one that suits its amounts."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import gcd

from rulebook.engine.errors import InputError
from rulebook.engine.money import CENT, CHIPS, Amount, Money, read_amount
from rulebook.engine.words import listed


def read_money(text: str) -> Money:
    """The money whose smallest chip this is."""
    unit = read_amount(text, "The smallest chip")
    return money_for([], unit._replace(sign=unit.sign or "$") if unit.in_cents else unit)


def largest_unit(values: Iterable[Decimal]) -> Decimal:
    """The largest chip, up to a whole one, that makes all of these amounts."""
    return gcd(100, *(int(value / CENT) for value in values)) * CENT


def money_for(amounts: Sequence[Amount], unit: Amount | None, table: Money = CHIPS) -> Money:
    """Unless it is given, the smallest chip is the table's, or else a cent where any amount has cents, or else 1.

    Amounts in another currency than the table's owe nothing to it.
    """
    signs = sorted({amount.sign for amount in (*amounts, unit) if amount and amount.sign})
    if len(signs) > 1:
        raise InputError(f"The amounts are in {listed(signs)}. Give them all in one currency.")
    if unit and not unit.value:
        raise InputError("The smallest chip must be more than 0.")
    if table != CHIPS and signs in ([], [table.sign]):
        return Money(unit.value if unit else table.unit, table.sign)
    usual = CENT if any(amount.value % 1 for amount in amounts) else Decimal(1)
    return Money(unit.value if unit else usual, "".join(signs))
