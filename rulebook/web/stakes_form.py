"""The form on which a table sets its stakes, in chips or in money."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms

from rulebook.engine.errors import InputError
from rulebook.engine.money import Amount, Money, largest_unit, read_amount
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.table.stakes import Stakes, usual_bring_in
from rulebook.library.storing_and_adopting_rules import restaked

from .url_parameter_fields import OneOf

_AMOUNTS = ("small", "big", "ante", "bring_in")
_LARGE_CHIPS = (5, 10, 25, 50, 100, 500, 1000, 5000, 10_000, 100_000, 1_000_000)
_FEWEST_IN_A_SMALL_BET = 4
_FEWEST_TO_ROUND = 50  # chips in a small bet; with fewer, any bring-in is easily counted out
_BOTH_LIMITS = re.compile(
    r"(?P<small>\S.*?)\s*(?P<between>[/–-]|\bto\b)\s*(?P<big>\S.*?)(?:\s+(?P<betting>fixed|spread)(?:[ -]limit)?)?"
)
_BETTING_WRITTEN_WITH = {"/": "fixed", "to": "spread", "–": "spread"}  # people write both kinds with a hyphen


class MoneyField(forms.CharField):
    """An amount as people type it, or None if it is left blank."""

    def __init__(self, label: str, placeholder: str = "", needed: bool = False) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "none", "size": 8, "placeholder": placeholder}
        super().__init__(label=label, required=False, widget=forms.TextInput(attrs))
        self.what, self.needed = f"The {label.lower()}", needed

    def clean(self, value: Any) -> Amount | None:
        text = super().clean(value)
        if not text and self.needed:
            raise forms.ValidationError(f"{self.what} is needed: an amount such as 5, 25¢ or $4.")
        try:
            return read_amount(text, self.what) if text else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class StakesForm(forms.Form):
    """Starts from a house's stakes. Once valid, `house` is that house at the stakes typed.

    The bring-in and the smallest chip are blank wherever they follow from the rest, so that they go on following.
    """

    betting = OneOf("Betting", {"fixed": "Fixed limit", "spread": "Spread limit"}, "fixed")
    small = MoneyField("Small bet", needed=True)
    big = MoneyField("Big bet", needed=True)
    ante = MoneyField("Ante", "None")
    bring_in = MoneyField("Bring-in", "Automatic")
    smallest = MoneyField("Smallest chip", "Automatic")

    def __init__(self, data: Mapping[str, Any] | None, house: House) -> None:
        initial = _typed(house)
        super().__init__(None if data is None else _filled(data, initial), initial=initial)
        self.house = house
        if self.errors:
            self.fields[next(name for name in self.fields if name in self.errors)].widget.attrs["autofocus"] = True

    def clean(self) -> None:
        typed = self.cleaned_data
        spread = typed.get("betting") == "spread"
        amounts = {name: typed[name] for name in (*_AMOUNTS, "smallest") if typed.get(name)}
        if spread:
            amounts.pop("bring_in", None)
        left_behind = self._ante_left_behind(amounts)
        if left_behind:
            del amounts["ante"]
        money = self._money(amounts)
        counts = {} if self.errors else self._counts(amounts, money)
        if self.errors:
            return
        stakes = Stakes(
            **{"ante": 1 if left_behind else 0, "bring_in": _automatic_bring_in(counts["small"], money)} | counts
        )
        for name, fault in stakes.faults(money).items():
            self.add_error(name, fault)
        if spread and stakes.big == stakes.small:
            self.add_error("big", "In spread limit, the big bet must be more than the small bet.")
        if not self.errors:
            self.house = restaked(self.house, House(betting=typed["betting"], stakes=stakes, money=money))

    def _ante_left_behind(self, amounts: dict[str, Amount]) -> bool:
        """Whether the ante is untouched, and makes no sense beside the new bets. It is then one smallest chip."""
        ante, small = amounts.get("ante"), amounts.get("small")
        touched = {name for name in ("ante", "small", "big") if self.data[name].strip() != self.initial[name]}
        if not (ante and ante.value and small and touched) or "ante" in touched:
            return False
        unclear = ante.bare and any(each.in_cents for each in amounts.values())
        signs = {each.sign for name, each in amounts.items() if name != "ante"} - {""}
        foreign = bool(signs) and self.house.money.sign not in ("", *signs)
        return unclear or foreign or ante.value > small.value

    def _money(self, amounts: dict[str, Amount]) -> Money:
        """One sign does for every amount, except that beside cents a bare 25 could be 25¢ or $25."""
        in_cents = any(amount.in_cents for amount in amounts.values())
        sign = next((amount.sign for amount in amounts.values() if amount.sign), "$" if in_cents else "")
        for name, amount in amounts.items():
            if amount.sign not in ("", sign):
                self.add_error(name, f"This is in {amount.sign} and another amount is in {sign}. Use one currency.")
            elif in_cents and amount.bare:
                self.add_error(name, amount.doubt(sign))
        smallest = amounts.get("smallest")
        if smallest and not smallest.value:
            self.add_error("smallest", "The smallest chip must be more than 0.")
        values = {name: amount.value for name, amount in amounts.items()}
        return Money(smallest.value if smallest else _automatic_chip(values), sign)

    def _counts(self, amounts: dict[str, Amount], money: Money) -> dict[str, int]:
        counts = {}
        for name in filter(amounts.__contains__, _AMOUNTS):
            try:
                counts[name] = money.chips(amounts[name], f"The {self[name].label.lower()}")
            except InputError as error:
                self.add_error(name, str(error))
        return counts


def _automatic_chip(values: Mapping[str, Decimal]) -> Decimal:
    """A chip over 1 must leave room under the small bet for a bring-in and for fees."""
    for chip in reversed(_LARGE_CHIPS):
        if values.get("small", 0) >= _FEWEST_IN_A_SMALL_BET * chip and not any(v % chip for v in values.values()):
            return Decimal(chip)
    return largest_unit(values.values())


def _automatic_bring_in(small: int, money: Money) -> int:
    """The usual one, raised to a round amount where chips can make one within half the small bet: 334 becomes 350."""
    usual = usual_bring_in(small)
    if small < _FEWEST_TO_ROUND:
        return usual
    round_amount = Fraction(10) ** (usual * money.unit).adjusted() / 2
    step = (round_amount / Fraction(money.unit)).numerator  # the fewest chips that make a multiple of it
    rounded = usual + -usual % step
    return rounded if 2 * rounded <= small else usual


def _typed(house: House) -> dict[str, str]:
    money, counts = house.money, asdict(house.stakes)
    if house.stakes.bring_in == _automatic_bring_in(house.stakes.small, money) or house.spread:
        del counts["bring_in"]
    follows = money.unit == _automatic_chip({name: count * money.unit for name, count in counts.items()})
    typed = {"betting": house.betting, "bring_in": "", "smallest": "" if follows else money.spoken(1)}
    return typed | {name: money.spoken(count) for name, count in counts.items()}


def _filled(data: Mapping[str, Any], initial: dict[str, str]) -> dict[str, str]:
    """A field that was not sent keeps its value.

    Both limits may be typed in the first. "$4/$8" is fixed limit and "5¢ to 25¢" is spread, unless the switch has just
    been set the other way.
    """
    fields = {name: str(data.get(name, value))[:100] for name, value in initial.items()}
    if limits := _BOTH_LIMITS.fullmatch(fields["small"].strip().lower()):
        fields["small"], fields["big"] = limits["small"], limits["big"]
        implied = _BETTING_WRITTEN_WITH.get(limits["between"]) if fields["betting"] == initial["betting"] else None
        fields["betting"] = limits["betting"] or implied or fields["betting"]
    return fields
