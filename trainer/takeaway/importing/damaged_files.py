"""From a file's bytes to its contents, or to a message that says what is wrong with it."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from rulebook.engine.errors import InputError
from rulebook.engine.words import lower_first, quoted

from ..export_format_and_limits import FORMAT, Export

_MOST_CONTAINERS = 5_000_000  # lists and objects, which take far more memory than their brackets
_MISFITS = (ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)
_LARGEST_NUMBER = 2**63
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")  # which PostgreSQL cannot store


@contextmanager
def checking(what: str) -> Iterator[None]:
    """Whatever goes wrong in trying out a part of the file is the file's fault, and not the server's."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{what} cannot be imported: {lower_first(str(error))}") from None
    except (*_MISFITS, StopIteration):
        raise InputError(f"The file is damaged: {lower_first(what)} does not hold together.") from None


def read_export(raw: bytes) -> Export:
    data = _parsed(raw)
    if not isinstance(data, dict) or not {"format", "attempts"} <= data.keys():
        raise InputError("That file is not a Studbook export. Choose the one that “Export everything” gave you.")
    if isinstance(data["format"], int) and data["format"] > FORMAT:
        raise InputError("That export is from a later Studbook than this server runs.")
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = " ".join(f"no. {step + 1}" if isinstance(step, int) else quoted(step) for step in fault["loc"])
        raise InputError(f"The file is damaged, or past a limit, at {place}: {lower_first(fault['msg'])}.") from None


def _parsed(raw: bytes) -> Any:
    if raw.count(b"[") + raw.count(b"{") > _MOST_CONTAINERS:
        raise InputError(f"That file has more than the limit of {_MOST_CONTAINERS:,} lists and objects.")
    try:
        data = json.loads(raw, parse_int=_whole_number, parse_float=_fraction, parse_constant=_fraction)
        written = to_json(data)  # it refuses half a character, and nesting too deep to store
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, column {error.colno:,}"
        raise InputError(f"That file is cut short, or is not a Studbook export: its JSON fails at {place}.") from None
    except (ValueError, RecursionError):
        raise InputError("That file is damaged, or is not a Studbook export: it cannot be read as JSON.") from None
    if b"\\u0000" in written and _NUL.search(written):
        raise InputError("The file is damaged: its text holds a null character.")
    return data


def _whole_number(text: str) -> int:
    if abs(number := int(text)) >= _LARGEST_NUMBER:
        raise ValueError
    return number


def _fraction(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number
