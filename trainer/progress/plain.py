"""Writes the engine's values as JSON data, and reads them back by their type annotations.

Fields go by name, so a value stored today still reads after its class loses a field or gains one with a default.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal, InvalidOperation
from enum import Enum, EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from rulebook.engine.cards.card import DECK, JOKERS, Card

CARDS = {card.code: card for card in (*DECK, *JOKERS)}
UNREADABLE = (KeyError, TypeError, ValueError, InvalidOperation)

_SCALARS = frozenset((str, int, bool, float))


@cache
def _defaults(kind: Any) -> Mapping[str, Any] | None:
    """Each field of a dataclass or named tuple, with its default. None for any other class."""
    if is_dataclass(kind):
        return {field.name: field.default for field in fields(kind) if field.init}
    if hasattr(kind, "_fields"):
        return {name: kind._field_defaults.get(name, ...) for name in kind._fields}
    return None


@cache
def _parts(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint), get_args(hint)


_hints = cache(get_type_hints)


def written(value: Any) -> Any:
    """Functions, and fields at their defaults, are left out. A mapping is pairs, since PostgreSQL reorders keys."""
    kind: Any = type(value)
    if value is None or kind in _SCALARS:
        return value
    if kind is Card:
        return value.code
    if kind is Decimal:
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if (defaults := _defaults(kind)) is not None:
        held = ((name, getattr(value, name)) for name in defaults)
        return {name: written(each) for name, each in held if each != defaults[name] and not callable(each)}
    return [written(each) for each in (value.items() if isinstance(value, Mapping) else value)]


def read(hint: Any, data: Any, **given: Any) -> Any:
    """`given` supplies the fields that could not be written. Data that does not fit raises one of UNREADABLE."""
    if data is None or hint in _SCALARS:
        return data
    if hint is Card:
        return CARDS[data]
    if hint is Decimal:
        return Decimal(data)
    origin, inner = _parts(hint)
    if origin in (Union, UnionType):
        return read(next(each for each in inner if each is not NoneType), data)
    if isinstance(data, dict):
        hints = _hints(hint)
        return hint(**{name: read(hints[name], each) for name, each in data.items() if name in hints} | given)
    if not isinstance(data, list):
        return hint(data) if isinstance(hint, EnumType) else data
    if issubclass(origin, Mapping):
        return {read(inner[0], key): read(inner[1], each) for key, each in data}
    if origin is tuple and inner[-1] is not ...:
        return tuple(read(kind, each) for kind, each in zip(inner, data, strict=True))
    return (origin if origin in (list, set, frozenset) else tuple)(read(inner[0], each) for each in data)
