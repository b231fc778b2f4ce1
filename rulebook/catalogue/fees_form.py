"""Setting one game's fees, prices and caps, on its page."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest

from rulebook.engine.errors import InputError
from rulebook.engine.money import Money
from rulebook.engine.rules.fees_and_caps import SettableFee, amounts_of, read_sums
from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import CHIP, House
from rulebook.library.game_by_slug import variants
from rulebook.library.storing_and_adopting_rules import adopted, with_amounts
from rulebook.library.table_and_cookie import keep_house
from rulebook.web.rules_from_link_or_table import Rules, own_house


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
        self._variant = variant
        self.fields.update({amount.name: AmountField(amount, variant.house) for amount in amounts_of(variant)})
        if self.errors:
            self.fields[next(iter(self.errors))].widget.attrs["autofocus"] = True

    def save(self, request: HttpRequest, followed: House) -> Rules:
        """Saves the amounts and nothing else. Gives the rules for the page, which keep the rest of a link's."""
        games, typed = [self._variant.slug], {} if "reset" in self.data else self.cleaned_data
        amounts = read_house({CHIP: self._variant.money.written} | typed, variants())
        own, shown = (with_amounts(house, amounts, games) for house in (own_house(request), followed))
        keep_house(request, own, games)
        return Rules(shown, from_link=adopted(own, shown, games) != own)
