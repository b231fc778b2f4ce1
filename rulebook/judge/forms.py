"""The judge's query, with each field read on its own. case.py puts them together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from rulebook.engine.cards.notation import Wilds, parse_wilds
from rulebook.engine.errors import InputError
from rulebook.engine.money import Amount, read_amount, read_amounts
from rulebook.engine.words import SEAT_NAMES, quoted
from rulebook.web.forms import cleaned

from .names import checked_name, names_apart
from .seats import Reading, read_list

FROM_HANDS = "from-hands"
FROM_DEALT = "from-dealt"  # what the page’s menu sends beside `dealt`, and so says nothing more
SHOWDOWN_FIELDS = ("declare", "pot", "paid", "folded", "unit")

_NO_WILD = {"none", "no", "nothing", "-"}


class Repeated(forms.Field):
    """A parameter that may be given many times. Blanks keep their places, since a place can be a seat."""

    widget = forms.MultipleHiddenInput

    def __init__(self, read: Callable[[list[str]], Any] = list, label: str = "") -> None:
        super().__init__(required=False, label=label)
        self.read = read

    def to_python(self, value: Any) -> Any:
        try:
            return self.read([str(text).strip() for text in value or ()])
        except InputError as error:
            raise forms.ValidationError(f"{self.label}: {error}" if self.label else str(error)) from None


def _names(texts: list[str]) -> list[str]:
    return [checked_name(text) for text in texts]


def _cards(texts: list[str]) -> Reading:
    return read_list(" ".join(texts))


def _wilds(texts: list[str]) -> Wilds | None:
    given = [text for text in texts if text and text.lower() not in (FROM_HANDS, FROM_DEALT)]
    return parse_wilds(" ".join(text for text in given if text.lower() not in _NO_WILD)) if given else None


def _last_amount(what: str) -> Callable[[list[str]], Amount | None]:
    return lambda texts: next((read_amount(text, what) for text in reversed(texts) if text), None)


def _paid(texts: list[str]) -> list[Amount | None]:
    return [read_amount(text, "What a player paid") if text else None for text in texts]


def _folded(texts: list[str]) -> list[Amount]:
    return [amount for text in texts for amount in read_amounts(text, "What a folded player paid")]


def _indexes(texts: list[str]) -> frozenset[int]:
    indexes = {str(seat): seat for seat in range(len(SEAT_NAMES))}
    given = [part for text in texts for part in text.replace(",", " ").split()]
    for text in given:
        if text not in indexes:
            raise InputError(f"“all-in” takes the index of a seat, from 0 to {len(indexes) - 1}, not {quoted(text)}.")
    return frozenset(indexes[text] for text in given)


@dataclass(frozen=True, slots=True)
class Query:
    asks_first: bool
    texts: list[str]  # each seat's cards, which take the variant to read
    names: list[str]
    wild: Wilds | None
    from_hands: bool  # nobody folded, so the hands hold every up card
    dealt: Reading
    shared: Reading
    all_in: frozenset[int]
    declared: list[str]
    pot: Amount | None
    paid: list[Amount | None]
    folded: list[Amount]
    unit: Amount | None


class QueryForm(forms.Form):
    up = Repeated()
    hand = Repeated()
    name = Repeated(_names)
    wild = Repeated(_wilds, "Wild")
    dealt = Repeated(_cards, "The up cards in dealing order")
    shared = Repeated(_cards, "Shared")
    declare = Repeated()
    pot = Repeated(_last_amount("The pot"))
    paid = Repeated(_paid)
    folded = Repeated(_folded)
    unit = Repeated(_last_amount("The smallest chip"))

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["all-in"] = Repeated(_indexes)
        self.asks_first = "up" in data and not "".join(self.typed("hand")).strip()
        for name in SHOWDOWN_FIELDS if self.asks_first else ():
            del self.fields[name]

    def typed(self, name: str) -> list[str]:
        return list(self[name].data or ())

    def clean(self) -> None:
        if any(self.cleaned_data["up"]) and any(self.cleaned_data["hand"]):
            raise forms.ValidationError(
                "Give up cards, to ask who acts first, or hands, to ask who wins, but not both."
            )
        if self.cleaned_data.get("all-in") and not self.asks_first:
            raise forms.ValidationError("“all-in” goes with up cards. With hands, give what each player paid.")

    def query(self) -> Query:
        """Raises InputError, naming the cause, if any field cannot be read."""
        values = cleaned(self)
        names, texts = names_apart(values["name"], values["up" if self.asks_first else "hand"])
        return Query(
            asks_first=self.asks_first,
            texts=texts,
            names=names,
            wild=values["wild"],
            from_hands=any(text.strip().lower() == FROM_HANDS for text in self.typed("wild")),
            dealt=values["dealt"],
            shared=values["shared"],
            all_in=values["all-in"],
            declared=values.get("declare", []),
            pot=values.get("pot"),
            paid=values.get("paid", []),
            folded=values.get("folded", []),
            unit=values.get("unit"),
        )
