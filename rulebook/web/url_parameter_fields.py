"""What the site's forms share: fields for a URL's parameters, whose messages name the parameter and the value."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rulebook.engine.errors import InputError
from rulebook.engine.words import listed, quoted
from rulebook.library.game_by_slug import unknown_variant, variants


class WholeNumber(forms.IntegerField):
    """Left out or blank, it is its default."""

    def __init__(self, label: str, default: int, least: int, most: int) -> None:
        super().__init__(label=label, required=False, initial=default, min_value=least, max_value=most)

    def clean(self, value: Any) -> int:
        try:
            number = super().clean(str(value).strip() if value is not None else "")
        except forms.ValidationError:
            limits = f"from {self.min_value:,} to {self.max_value:,}"
            raise forms.ValidationError(f"{self.label} must be a whole number {limits}, not {quoted(value)}.") from None
        return int(self.initial if number is None else number)


class OneOf(forms.ChoiceField):
    """Read in any case. Left out or blank, it is its default."""

    widget = forms.RadioSelect

    def __init__(self, label: str, options: Mapping[str, str], default: str = "") -> None:
        super().__init__(label=label, required=False, initial=default, choices=list(options.items()))
        self.options = options

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower() or str(self.initial)

    def validate(self, value: str) -> None:
        if value and value not in self.options:
            raise forms.ValidationError(f"{self.label} can be {listed(self.options, 'or')}, not {quoted(value)}.")


class GameSlug(forms.CharField):
    """A game that this server has, in any case."""

    def clean(self, value: Any) -> str:
        slug = str(super().clean(value)).lower()
        if slug and slug not in variants():
            raise forms.ValidationError(unknown_variant(slug))
        return slug


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The values of a form that stands for a link's parameters. With no field to show a fault at, it is a 400."""
    if not form.is_valid():
        raise InputError(" ".join(str(message) for messages in form.errors.values() for message in messages))
    return form.cleaned_data
