"""Gives each key of a schema the control that suits its type, so that a new mechanic needs nothing here."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, lru_cache
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter
from pydantic.fields import FieldInfo

from rulebook.engine.cards.card import Card, Rank, Suit
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.mechanics.key_types import IN_CHIPS, Match

from . import control_types
from .control_types import Control
from .section_titles_and_recipes import BLANKS, STREET_KEYS, WORDS

LONGEST_MENU = 14  # of numbers; a wider range is typed

_QUOTED_TOML = re.compile(r",[^,`]*`[{\[\"].*")


@lru_cache(256)
def controls_of(
    model: type[BaseModel], leaving: frozenset[str] = frozenset(), money: Money = CHIPS
) -> Mapping[str, Control]:
    """A key that has keys of its own gives a control for each, named as in `trumped_by.rank`."""
    controls = {}
    for key, field in model.model_fields.items():
        if key in leaving:
            continue
        kind, _, optional = _unwrapped(field.annotation, field.metadata)
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            for inner, part in kind.model_fields.items():
                control = controls[f"{key}.{inner}"] = _control(inner, part, money, within_optional=optional)
                control.label = f"{field.title}: {str(control.label).lower()}"
        else:
            controls[key] = _control(key, field, money)
    return controls


@cache
def about(model: type[BaseModel]) -> str:
    """The first sentence of what the manual says."""
    return _plain(" ".join(cleandoc(model.__doc__ or "").split())).partition(". ")[0].removesuffix(".") + "."


def _plain(text: str) -> str:
    return _QUOTED_TOML.sub("", text).replace("`", "")


def _control(key: str, field: FieldInfo, money: Money, within_optional: bool = False) -> Control:
    kind, limits, optional = _unwrapped(field.annotation, field.metadata)
    blank = {None: BLANKS.get(key, "None")} if optional or (within_optional and field.is_required()) else {}
    control = _for_type(key, kind, limits, blank, money)
    words = field.title or key.replace("_", " ").capitalize(), _plain(field.description or "")
    control.label, control.help_text = WORDS.get(key, words)
    control.required = field.is_required() and not within_optional
    if not field.is_required():
        whole: Any = Annotated[field.annotation, None, *field.metadata]
        control.default = TypeAdapter(whole).dump_python(field.get_default(call_default_factory=True), mode="json")
    return control


def _unwrapped(kind: Any, limits: list[Any]) -> tuple[Any, list[Any], bool]:
    """The bare type, all that constrains it, and whether it may be None."""
    if get_origin(kind) is Annotated:
        inner, *notes = get_args(kind)
        return _unwrapped(inner, [*limits, *(limit for note in notes for limit in getattr(note, "metadata", [note]))])
    others = [each for each in get_args(kind) if each is not NoneType]
    if get_origin(kind) in (Union, UnionType) and len(others) == 1:
        return *_unwrapped(others[0], limits)[:2], True
    return kind, limits, False


def _limit(limits: list[Any], name: str) -> int | None:
    return next((value for each in limits if (value := getattr(each, name, None)) is not None), None)


def _for_type(key: str, kind: Any, limits: list[Any], blank: Mapping[Any, str], money: Money) -> Control:
    least, most = _limit(limits, "ge"), _limit(limits, "le")
    if kind is bool:
        return control_types.Tick()
    if IN_CHIPS in limits:
        return control_types.Price(least or 0, most or 0, money)
    if kind is int and least is not None and most is not None and most - least < LONGEST_MENU:
        return control_types.Menu({**blank, **{count: str(count) for count in range(least, most + 1)}}, "count")
    if kind is int:
        return control_types.Number(least, most)
    if kind is str:
        return control_types.StreetName() if key in STREET_KEYS else control_types.Text(_limit(limits, "max_length"))
    if kind is Match:
        return control_types.Cue()
    if kind is Rank and not blank:
        return control_types.OneRank()
    if options := _options(kind):
        return control_types.Menu({**blank, **options})
    return _for_collection(kind, money)


def _options(kind: Any) -> dict[Any, str]:
    if get_origin(kind) is Literal:
        return {word: "None" if word is False else str(word).replace("'", "’") for word in get_args(kind)}
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return {each.value: each.value for each in kind}
    if kind is Card:
        return {code: card.spoken for code, card in control_types.CARDS.items()}
    if kind is Suit:
        return {suit.plural: suit.plural for suit in reversed(Suit)}
    return {rank.label: rank.word for rank in Rank} if kind is Rank else {}


def _for_collection(kind: Any, money: Money) -> Control:
    parts = [_unwrapped(part, []) for part in get_args(kind) if part is not Ellipsis]
    shape, limits = (get_origin(kind), *(part[0] for part in parts)), parts[-1][1] if parts else []
    least, most = _limit(limits, "ge"), _limit(limits, "le")
    if shape == (tuple, Rank):
        return control_types.SomeRanks()
    if shape == (tuple, Card):
        return control_types.SomeCards()
    if shape == (tuple, str):
        return control_types.Aliases()
    if shape == (tuple, int) and IN_CHIPS in limits:
        return control_types.Price(least or 0, most or 0, money, several=True)
    if shape == (dict, Rank, int):
        return control_types.NumberEachRank(least, most)
    return control_types.AsInAFile()
