"""The form's controls. Each turns what a file holds into what a browser sends, and back."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.core.validators import MaxLengthValidator

from rulebook.engine.cards.card import DECK, Rank, Suit, card_of
from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.errors import InputError
from rulebook.engine.loading.writing_variant_files import as_toml
from rulebook.engine.money import CHIPS, Money, read_amounts
from rulebook.engine.words import quoted, upper_first

RANKS = {rank.label: rank for rank in Rank}
CARDS = {card.code: card for card in DECK}

_LONGEST_PILLS = 34  # characters in all, which is a line on a phone
_FREE = re.compile(r"\bfree\b", re.IGNORECASE)
# "1 dollar and 50 cents" may be one amount, so it is left whole, and refused.
_BETWEEN_PRICES = re.compile(r"/|\bor\b|\band\b(?!\s*[0-9]+\s*(?:cent|pence))", re.IGNORECASE)
_LONGEST_PRICES = 200


class Labelled(NamedTuple):
    value: str
    label: str
    spoken: str = ""


class Control(forms.Field):
    """It cleans to None when it is left blank."""

    widget = forms.MultipleHiddenInput  # which reads every value sent under its name
    look: str  # the part of control.html that draws it
    missing: ClassVar[str] = "Fill this in."

    def __init__(self) -> None:
        super().__init__(required=False, error_messages={"required": self.missing})
        self.default: Any = None  # as a file would have it

    def to_python(self, value: Sequence[str] | None) -> Any:
        try:
            return self.read([one_line(each) for each in value or ()])
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def read(self, typed: list[str]) -> Any:
        return next(iter(typed), "") or None

    def typed(self, value: Any) -> list[str]:
        return [] if value is None else [str(value)]


class Text(Control):
    def __init__(self, longest: int | None) -> None:
        super().__init__()
        self.look = "paragraph" if longest and longest > 100 else "line"
        if longest:
            self.validators.append(MaxLengthValidator(longest, f"That is too long: the limit is {longest} characters."))


class Aliases(Control):
    look = "line"

    def read(self, typed: list[str]) -> Any:
        return [name.strip() for name in ";".join(typed).split(";") if name.strip()] or None

    def typed(self, value: Any) -> list[str]:
        return ["; ".join(value or ())]


class AsInAFile(Control):
    """For a type that has no control of its own. What is not TOML is taken as text."""

    look = "line"

    def read(self, typed: list[str]) -> Any:
        text = super().read(typed)
        try:
            return text and tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            return text

    def typed(self, value: Any) -> list[str]:
        return [] if value is None else [value if isinstance(value, str) else as_toml(value)]


class Tick(Control):
    look = "tick"

    def read(self, typed: list[str]) -> Any:
        return any(typed)

    def typed(self, value: Any) -> list[str]:
        return ["on"] if value else []


class Number(Control):
    look = "number"

    def __init__(self, least: int | None, most: int | None) -> None:
        super().__init__()
        span = "" if least is None or most is None else f" from {least} to {most:,}"
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), f"Write a whole number{span}.")
        self._whole = forms.IntegerField(min_value=least, max_value=most, required=False, error_messages=messages)

    def read(self, typed: list[str]) -> Any:
        return self._whole.clean(next(iter(typed), ""))


class Price(Number):
    """A number of smallest chips, or `several`, which a table that plays in money reads and types in that."""

    def __init__(self, least: int, most: int, money: Money, several: bool = False) -> None:
        super().__init__(least, most)
        self._least, self._most, self._money, self._several = least, most, money, several
        self.look = "number" if money == CHIPS and not several else "line"

    def read(self, typed: list[str]) -> Any:
        typed = [_FREE.sub("0", each).strip().removesuffix(".") for each in typed]
        money, text = self._money, " ".join(typed)[:_LONGEST_PRICES]
        if self._several:
            text = _BETWEEN_PRICES.sub(";", text)
        if money == CHIPS and _has_a_sign(text):
            raise InputError("Your table plays in chips. To give a price in money, set the stakes first.")
        if money == CHIPS and not self._several:
            return super().read(typed)
        counts = [money.typed(amount, "This amount", self._most) for amount in read_amounts(text, "This")]
        if not all(self._least <= count <= self._most for count in counts) or (counts[1:] and not self._several):
            span = f"from {money.spoken(self._least)} to {money.told(self._most)}"
            raise InputError(f"Write {'amounts' if self._several else 'one amount'} {span}.")
        return (counts or None) if self._several else next(iter(counts), None)

    def typed(self, value: Any) -> list[str]:
        if self._several:
            return [", ".join(map(self._money.spoken, value or ()))]
        return [] if value is None else [self._money.spoken(value).replace(",", "")]


def _has_a_sign(text: str) -> bool:
    try:
        return any(each.sign or each.in_cents for each in read_amounts(text, "This"))
    except InputError:
        return False


class NumberEachRank(Number):
    look = "scores"
    missing = "Give at least one rank a number."
    options = tuple(Labelled(label, label, rank.plural) for label, rank in RANKS.items())

    def read(self, typed: list[str]) -> Any:
        given = zip(RANKS, typed, strict=False)
        return {label: self._whole.clean(text) for label, text in given if text not in ("", "0")} or None

    def typed(self, value: Any) -> list[str]:
        return [str((value or {}).get(label, "")) for label in RANKS]


class Menu(Control):
    missing = "Choose one."

    def __init__(self, labels: Mapping[Any, str], look: str = "") -> None:
        super().__init__()
        self._values = {self.typed(value)[0]: value for value in labels}
        self.options = [Labelled(self.typed(value)[0], upper_first(label)) for value, label in labels.items()]
        short = len(labels) <= 5 and sum(map(len, labels.values())) <= _LONGEST_PILLS
        self.look = look or ("pills" if short else "menu")

    def read(self, typed: list[str]) -> Any:
        if (text := super().read(typed)) is not None and text not in self._values:
            raise InputError(f"{quoted(text)} is not one of the choices.")
        return self._values.get(text)

    def typed(self, value: Any) -> list[str]:
        return ["" if value is None else str(value)]


class StreetName(Control):
    """Its options are the streets of the game being built."""

    look = "street"
    missing = "Choose a street."


class SomeRanks(Control):
    look = "ranks"
    missing = "Tap a card."
    options = NumberEachRank.options
    input_type = "checkbox"

    def read(self, typed: list[str]) -> Any:
        return " ".join(typed) or None

    def typed(self, value: Any) -> list[str]:
        return str(value or "").split()


class OneRank(SomeRanks):
    input_type = "radio"


class SomeCards(SomeRanks):
    look = "cards"
    suits = tuple(
        (suit.plural, [Labelled(card.code, card.label, card.spoken) for card in (card_of(rank, suit) for rank in Rank)])
        for suit in reversed(Suit)
    )


class Cue(SomeCards):
    """Ranks and single cards, or else one word that stands for many cards."""

    look = "cue"
    words = (
        *(Labelled(suit.plural, f"Any {suit.word}") for suit in reversed(Suit)),
        Labelled("red", "Any red card"),
        Labelled("black", "Any black card"),
        Labelled("pair", "A pair"),
    )

    def read(self, typed: list[str]) -> Any:
        if len(typed) > 1 and not all(each in RANKS or each in CARDS for each in typed):
            raise InputError("A suit, a colour or a pair needs a rule to itself. Untick the rest.")
        if any(each in CARDS for each in typed):  # a file cannot mix the two, so each rank becomes its four cards
            typed = [code for code, card in CARDS.items() if code in typed or card.rank.label in typed]
        return super().read(typed)

    def typed(self, value: Any) -> list[str]:
        given = super().typed(value)
        whole = [label for label, rank in RANKS.items() if all(card_of(rank, suit).code in given for suit in Suit)]
        return whole + [each for each in given if each not in CARDS or CARDS[each].rank.label not in whole]
