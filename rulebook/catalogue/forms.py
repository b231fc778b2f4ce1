"""The forms of a game's page, of comparing two games, and of house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from rulebook.engine.errors import InputError
from rulebook.engine.money import Money
from rulebook.engine.rules.amounts import Amount, amounts_of, read_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import PRESETS, SWITCHES, House
from rulebook.library.games import unknown_variant, variants
from rulebook.web.example_hand import LAST_EXAMPLE
from rulebook.web.forms import OneOf, WholeNumber
from rulebook.web.house_rules import FOUR_COLOUR
from rulebook.web.stakes_form import StakesForm

MAX_STAKE = 1_000_000
UNSAID = -1  # a stake that a link leaves to the house rules
PLAYING_SWITCHES = {name: switch for name, switch in SWITCHES.items() if name not in StakesForm.base_fields}


class GamePageForm(forms.Form):
    """Which step of which example hand to show, and for what table to give the figures."""

    hand = WholeNumber("Hand", 0, 0, LAST_EXAMPLE)
    step = WholeNumber("Step", 2, 1, 9999)
    whole = WholeNumber("The whole hand", 0, 0, 1)
    players = WholeNumber("Players", 6, 2, 8)
    ante = WholeNumber("The ante", UNSAID, 0, MAX_STAKE)
    small = WholeNumber("The small bet", UNSAID, 1, MAX_STAKE)


class GameField(forms.Field):
    def to_python(self, value: Any) -> Variant | None:
        slug = str(value or "").strip().lower()
        if slug and slug not in variants():
            raise forms.ValidationError(unknown_variant(slug))
        return variants().get(slug)


class CompareForm(forms.Form):
    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["game"] = GameField(label="This game", required=False)
        self.fields["with"] = GameField(label="With this one", required=False)


class HouseForm(forms.Form):
    """A preset's button overrides the switches, which the browser sends along with it. Stakes have their own form."""

    preset = OneOf("The preset", {name: name.capitalize() for name in PRESETS})
    deck = OneOf("The deck", {FOUR_COLOUR: "Four colours"})

    def __init__(self, data: Mapping[str, Any] | None, house: House) -> None:
        super().__init__(data, initial={name: house[name] for name in PLAYING_SWITCHES})
        self._amounts = house.amounts
        for name, switch in PLAYING_SWITCHES.items():
            self.fields[name] = OneOf(switch.title, switch.values, switch.default)

    @property
    def house(self) -> House:
        names = ["preset"] if self.cleaned_data["preset"] else PLAYING_SWITCHES
        return replace(read_house({name: self.cleaned_data[name] for name in names}, {}), amounts=self._amounts)


class AmountField(forms.CharField):
    def __init__(self, amount: Amount, money: Money) -> None:
        widget: forms.Widget = forms.TextInput({"autocomplete": "off"})
        if amount.choices:
            widget = forms.Select(choices=[(choice, f"face {choice}") for choice in amount.choices])
        hint, now = "" if amount.choices else amount.hint_in(money), amount.spoken(money)
        super().__init__(label=amount.label, help_text=hint, initial=now, required=False, max_length=100, widget=widget)
        self.amount, self.money = amount, money

    def clean(self, value: Any) -> str:
        """Left blank, it keeps its value."""
        try:
            return (self.amount.typed(text, self.money) if (text := super().clean(value)) else self.amount).value
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class AmountsForm(forms.Form):
    """One game's fees, prices and caps, starting from those of the rules that it is under."""

    def __init__(self, data: Mapping[str, Any] | None, variant: Variant) -> None:
        super().__init__(data)
        self.fields.update({amount.name: AmountField(amount, variant.money) for amount in amounts_of(variant)})
        if self.errors:
            self.fields[next(iter(self.errors))].widget.attrs["autofocus"] = True

    @property
    def house(self) -> House:
        return read_house(self.cleaned_data, variants())
