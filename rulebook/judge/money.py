"""Reads amounts as people type them, in chips or in money, and counts them in the table's smallest chip."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from rulebook.engine.cards.notation import MAX_CHIPS
from rulebook.engine.errors import InputError
from rulebook.engine.words import chips, listed, quoted

CENT = Decimal("0.01")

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


@dataclass(frozen=True, slots=True)
class Money:
    """How a table counts. The engine sees only whole numbers of `unit`."""

    unit: Decimal = Decimal(1)
    sign: str = ""

    def chips(self, amount: Amount, what: str) -> int:
        count, left_over = divmod(amount.value, self.unit)
        if left_over:
            raise InputError(
                f"{what}, {self.sign}{amount.value}, cannot be made when the smallest chip is {self.spoken(1)}."
            )
        if count > MAX_CHIPS:
            raise InputError(f"{what} is more than the limit of {MAX_CHIPS:,} smallest chips.")
        return int(count)

    def text(self, count: int) -> str:
        return f"{count * self.unit:.{self._places}f}"

    def spoken(self, count: int) -> str:
        return f"{self.sign}{count * self.unit:,.{self._places}f}"

    def told(self, count: int) -> str:
        """With the word "chips", where that is all that they are."""
        return chips(count) if self == Money() else self.spoken(count)

    @property
    def _places(self) -> int:
        return 2 if self.unit % 1 else 0


def read_amount(text: str, what: str) -> Amount:
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found or (found["cents"] and (found["fraction"] or found["sign"])):
        raise InputError(f"{what} must be chips or money, such as 120 or $8.25, not {quoted(text)}.")
    value = Decimal(f"{found['whole'].replace(',', '') or 0}.{found['fraction'] or ''}")
    word = (found["sign"] or found["after"] or found["cents"] or "").lower()
    if found["cents"]:
        return Amount(value * CENT, _SIGNS.get(word, ""))
    return Amount(value, _SIGNS.get(word, word))


def read_amounts(text: str, what: str) -> list[Amount]:
    return [read_amount(part, what) for part in _BETWEEN.split(text) if part.strip()]


def money_for(amounts: Sequence[Amount], unit: Amount | None) -> Money:
    """Unless it is given, the smallest chip is a cent where any amount has cents, and otherwise 1."""
    signs = sorted({amount.sign for amount in (*amounts, unit) if amount and amount.sign})
    if len(signs) > 1:
        raise InputError(f"The amounts are in {listed(signs)}. Give them all in one currency.")
    if unit and not unit.value:
        raise InputError("The smallest chip must be more than 0.")
    usual = CENT if any(amount.value % 1 for amount in amounts) else Decimal(1)
    return Money(unit.value if unit else usual, "".join(signs))
