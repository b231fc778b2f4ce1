"""Checks the keys of an entry against its schema, and says what is wrong in plain words."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rulebook.engine.errors import InputError, KeyFault
from rulebook.engine.words import did_you_mean, listed, quoted

_Model = TypeVar("_Model", bound=BaseModel)

# By the first word of the kind of error, where the kind itself is not here. Limits come from the error's context.
_WANTED = {
    "greater_than_equal": "It must be at least {ge:,}.",
    "less_than_equal": "It must be at most {le:,}.",
    "string_too_short": "It cannot be empty.",
    "string_too_long": "The limit is {max_length} characters.",
    "too_short": "It cannot be empty.",
    "too_long": "The limit is {max_length} items.",
    "int": "Write a whole number.",
    "bool": "Write true or false, without quotes.",
    "string": "Write some text, in quotes.",
    "tuple": "Write a list in square brackets, with commas between its items.",
    "dict": "Write its settings in braces.",
    "model": "Write its settings in braces.",
}


def validated(model: type[_Model], values: Mapping[str, Any], key: str) -> _Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and the misspelling is the better thing to report.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        if problems[0]["type"] == "extra_forbidden":
            problems = [problem for problem in problems if problem["type"] != "missing"]
        first, *others = (_explained(model, problem, key) for problem in problems[:5])
        if others:
            first = KeyFault(".".join(first.path), " ".join([first.text, *others]))
        raise InputError(first) from None


def _explained(model: type[BaseModel], problem: ErrorDetails, key: str) -> KeyFault:
    path = [str(part)[:40] for part in problem["loc"] if isinstance(part, str) and part not in ("[key]", "text")]
    where, value = ".".join(filter(None, [key, *path])), problem["input"]
    match problem["type"]:
        case "extra_forbidden":
            valid = (_inner(model, path[0]) if len(path) > 1 else model).model_fields
            words = [word for word in [*valid, "kind"] if word != ("name" if key else "kind")]
            return KeyFault(where, f"unknown key. {did_you_mean(path[-1], words)}")
        case "missing":
            return KeyFault(where, "this key is required.")
        case "literal_error" | "enum":
            words = list(allowed_words(model.model_fields[path[0]].annotation))
            fault = f"{quoted(value)} is not allowed. {did_you_mean(value, words)} Use {listed(words, 'or')}."
            return KeyFault(where, fault)
        case "value_error":
            return KeyFault(where, problem["ctx"]["error"].args[0])
    wanted = _WANTED.get(problem["type"]) or _WANTED.get(problem["type"].partition("_")[0], "")
    return KeyFault(where, f"{quoted(value)} is not allowed. {wanted.format(**problem.get('ctx', {}))}")


def _inner(model: type[BaseModel], field: str) -> type[BaseModel]:
    """The schema of a key that has keys of its own."""
    parts = get_args(model.model_fields[field].annotation)
    return next((part for part in parts if isinstance(part, type) and issubclass(part, BaseModel)), model)


def allowed_words(annotation: Any) -> Iterable[str]:
    """The words that a field's type allows."""
    if isinstance(annotation, str):
        yield annotation
    elif isinstance(annotation, type) and issubclass(annotation, str):
        yield from getattr(annotation, "__members__", {}).values()
    for part in get_args(annotation):
        yield from allowed_words(part)


def unknown_street(key: str, name: str, known: Collection[str]) -> list[str]:
    fault = f"there is no street named {quoted(name)}."
    return [] if name in known else [KeyFault(key, f"{fault} {did_you_mean(name, known)}")]


def unknown_marker(key: str, name: str, known: Collection[str]) -> list[str]:
    fault = f"no street turns one named {quoted(name)}."
    return [] if name in known else [KeyFault(key, f"{fault} {did_you_mean(name, known)}")]
