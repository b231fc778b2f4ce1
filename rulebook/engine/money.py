"""Reads and writes amounts as people do, in chips or in money. Everything else counts the table's smallest chip."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import gcd
from typing import NamedTuple

from rulebook.engine.errors import InputError
from rulebook.engine.words import listed, quoted

CENT = Decimal("0.01")
MAX_CHIPS = 1_000_000_000

_HALF = Decimal("0.5")
_CENTS = {"$": "¢", "£": "p"}
_SIGNS = {"dollar": "$", "buck": "$", "pound": "£", "euro": "€", "p": "£", "pence": "£"}
_AMOUNT = re.compile(
    r"""(?P<sign>[$£€])?\s*
    (?P<whole>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}|[0-9]{1,15}|(?=\.[0-9]))(?:[.,](?P<fraction>[0-9]{1,2}))?
    \s*(?:(?P<cents>¢|c|cents?|p|pence)|(?P<after>[$£€]|dollar|buck|pound|euro)s?|chips?)?""",
    re.VERBOSE | re.IGNORECASE,
)
# Amounts in a list part at a space, or at a comma that does not mark thousands.
_BETWEEN = re.compile(r"[,;]\s+|;|(?<![$£€\s])\s+(?=[$£€]\s*[0-9.]|[0-9.])|,(?![0-9]{3}\b)")


class Amount(NamedTuple):
    value: Decimal
    sign: str  # of its currency, if it has one
    in_cents: bool = False  # as in "25c", which may be of a dollar or of a euro

    @property
    def bare(self) -> bool:
        """A whole number over 0, with nothing to say whether it counts dollars or cents."""
        return bool(self.value) and not (self.sign or self.in_cents or self.value.as_tuple().exponent)

    def doubt(self, sign: str) -> str:
        cents, whole = (Money(value, sign).spoken(1) for value in (self.value * CENT, self.value))
        return f"Is that {cents} or {whole}? Type its sign, or a decimal point."


@dataclass(frozen=True, slots=True)
class Money:
    """How a table counts. The engine sees only whole numbers of `unit`."""

    unit: Decimal = Decimal(1)
    sign: str = ""

    def chips(self, amount: Amount, what: str) -> int:
        count, left_over = divmod(amount.value, self.unit)
        if left_over:
            typed = Money(amount.value, self.sign).spoken(1)
            raise InputError(f"{what}, {typed}, cannot be made when the smallest chip is {self.spoken(1)}.")
        if count > MAX_CHIPS:
            raise InputError(f"{what} is more than the limit of {MAX_CHIPS:,} smallest chips.")
        return int(count)

    def typed(self, amount: Amount, what: str, most: int) -> int:
        """`chips`, for someone who types at this table. If it has small change, a bare 25 may mean 25¢.

        A reading that its chips cannot make, or that comes to more than `most`, is not what was meant.
        """
        if self.sign and amount.sign not in ("", self.sign):
            raise InputError(f"{what} is in {amount.sign}, but the table plays in {self.sign}.")
        cents = amount.value * CENT
        if self.sign and self.unit < 1 and amount.bare and not cents % self.unit:
            if amount.value <= most * self.unit:
                raise InputError(f"{what} is unclear. {amount.doubt(self.sign)}")
            amount = amount._replace(value=cents)
        return self.chips(amount, what)

    def text(self, count: int) -> str:
        """For a program to read: "1204.50"."""
        return f"{count * self.unit:.{2 if self.unit % 1 else 0}f}"

    def spoken(self, count: int) -> str:
        """Where the words around it say that it is an amount, as in "bets 5": "5", "25¢", "$4", "$8.25"."""
        value = count * self.unit
        if self.in_chips:
            return f"{value:,.{1 if value % 1 else 0}f}"
        if 0 < value < 1 and self.sign in _CENTS:
            return f"{value / CENT:.0f}{_CENTS[self.sign]}"
        return f"{self.sign}{value:,.{2 if value % 1 or not self.sign else 0}f}"

    def told(self, count: int) -> str:
        """Where a bare number would be unclear, as in "pay 1 chip". Money is as it is spoken."""
        return self.told_each([count])

    def told_each(self, counts: Sequence[int], conjunction: str = "and") -> str:
        """Several amounts with the word said once: "1, 2 or 3 chips"."""
        amounts = listed(map(self.spoken, counts), conjunction)
        return f"{amounts} chip{'' if amounts == '1' else 's'}" if self.in_chips else amounts

    def costs(self, price: int) -> str:
        return f"costs {self.told(price)}" if price else "is free"

    def at_a_price(self, action: str, price: int) -> str:
        """ "pay 2 chips to push it", or "push it, free"."""
        return f"pay {self.told(price)} to {action}" if price else f"{action}, free"

    def on_average(self, count: float) -> str:
        """An estimate, which need not come to whole chips."""
        value = Decimal(count) * self.unit
        return f"{value:,.1f} chips" if self.in_chips else Money(CENT, self.sign).spoken(round(value / CENT))

    @property
    def in_chips(self) -> bool:
        """Chips come whole or in halves. Anything finer is money, even with no sign."""
        return not self.sign and not self.unit % _HALF

    @property
    def written(self) -> str:
        """The smallest chip, as a link or a file gives it."""
        return f"{self.sign}{self.text(1)}"


CHIPS = Money()


def read_amount(text: str, what: str) -> Amount:
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if found and found["cents"] and found["fraction"] and not found["whole"].strip("0"):
        meant = f"{int(found['fraction'].ljust(2, '0'))}{'p' if found['cents'].lower() in _SIGNS else '¢'}"
        raise InputError(f"{what} cannot be {quoted(text)}. If you mean {meant}, type that.")
    if not found or (found["cents"] and (found["fraction"] or found["sign"])):
        raise InputError(f"{what} must be chips or money, such as 120 or $8.25, not {quoted(text)}.")
    value = Decimal(f"{found['whole'].replace(',', '') or 0}.{found['fraction'] or ''}")
    word = (found["sign"] or found["after"] or found["cents"] or "").lower()
    if found["cents"]:
        return Amount(value * CENT, _SIGNS.get(word, ""), in_cents=True)
    return Amount(value, _SIGNS.get(word, word))


def read_amounts(text: str, what: str) -> list[Amount]:
    return [read_amount(part, what) for part in _BETWEEN.split(text) if part.strip()]


def read_money(text: str) -> Money:
    """The money whose smallest chip this is."""
    unit = read_amount(text, "The smallest chip")
    return Money(as_a_chip(unit), unit.sign or ("$" if unit.in_cents else ""))


def as_a_chip(unit: Amount) -> Decimal:
    if not unit.value:
        raise InputError("The smallest chip must be more than 0.")
    return unit.value


def largest_unit(values: Iterable[Decimal]) -> Decimal:
    """The largest chip, up to a whole one, that makes all of these amounts."""
    return gcd(100, *(int(value / CENT) for value in values)) * CENT
