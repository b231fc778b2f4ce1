"""The forms of a game's page: which example and figures to show, and its fees and caps."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rulebook.engine.errors import InputError
from rulebook.engine.money import Money
from rulebook.engine.rules.fees_and_caps import SettableFee, amounts_of, read_sums
from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import CHIP, House
from rulebook.library.game_by_slug import variants
from rulebook.web.example_hand import LAST_EXAMPLE
from rulebook.web.url_parameter_fields import WholeNumber

MAX_STAKE = 1_000_000
UNSAID = -1  # a stake that a link leaves to the house rules


class GamePageForm(forms.Form):
    """Which step of which example hand to show, and for what table to give the figures."""

    hand = WholeNumber("Hand", 0, 0, LAST_EXAMPLE)
    step = WholeNumber("Step", 2, 1, 9999)
    whole = WholeNumber("The whole hand", 0, 0, 1)
    players = WholeNumber("Players", 6, 2, 8)
    ante = WholeNumber("The ante", UNSAID, 0, MAX_STAKE)
    small = WholeNumber("The small bet", UNSAID, 1, MAX_STAKE)


class AmountField(forms.CharField):
    """It shows the sum that the table set, even where its chips have to round that."""

    def __init__(self, amount: SettableFee, house: House) -> None:
        widget: forms.Widget = forms.TextInput({"autocomplete": "off"})
        if amount.choices:
            widget = forms.Select(choices=[(choice, f"face {choice}") for choice in amount.choices])
        self.amount, self.money, self.kept = amount, house.money, dict(house.amounts).get(amount.name, amount.value)
        sums = (Money(each.value, each.sign).spoken(1) for each in read_sums(self.kept, house.money))
        hint, now = "" if amount.choices else amount.hint_in(house.money), ", ".join(sums) or self.kept
        super().__init__(label=amount.label, help_text=hint, initial=now, required=False, max_length=100, widget=widget)

    def clean(self, value: Any) -> str:
        """Left blank or as it was, it keeps its value."""
        try:
            text = super().clean(value)
            return self.kept if text in ("", self.initial) else self.amount.typed(text, self.money)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class AmountsForm(forms.Form):
    """One game's fees, prices and caps, starting from those of the rules that it is under."""

    def __init__(self, data: Mapping[str, Any] | None, variant: Variant) -> None:
        super().__init__(data)
        self._chip = variant.money.written
        self.fields.update({amount.name: AmountField(amount, variant.house) for amount in amounts_of(variant)})
        if self.errors:
            self.fields[next(iter(self.errors))].widget.attrs["autofocus"] = True

    @property
    def house(self) -> House:
        return read_house({CHIP: self._chip} | self.cleaned_data, variants())
