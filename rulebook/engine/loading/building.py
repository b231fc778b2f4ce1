"""Builds a variant from its file's settings and its parent."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.base import Mechanic
from rulebook.engine.rules.mechanics.fields import ANY_CASE, Sentence, Title
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.order import Order
from rulebook.engine.rules.mechanics.shares import Trump
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import BringIn, Opener, Variant
from rulebook.engine.words import did_you_mean, listed, lower_first, quoted

MAX_ENTRIES = 16
OWN_FAMILY = "Your table’s own"

Entries = Annotated[dict[str, Any], Field(max_length=MAX_ENTRIES)]
_Model = TypeVar("_Model", bound=BaseModel)
_ENTRY_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,23}")


class Front(BaseModel):
    """The keys at the top of a variant file."""

    model_config = ConfigDict(extra="forbid")

    name: Title
    summary: Sentence
    aliases: Annotated[tuple[Title, ...], Field(max_length=MAX_ENTRIES)] = ()
    extends: Title | None = None
    family: Title = OWN_FAMILY
    players: Annotated[int, Field(ge=2, le=8)] = 7
    bring_in: Annotated[Literal[BringIn, False], ANY_CASE] = False
    opener: Annotated[Opener, ANY_CASE] = "high board"
    order: Annotated[Order, ANY_CASE] = "dealer's left"
    burns: bool = False
    open_pair: bool = False
    street: Entries = {}
    supply: Entries = {}
    wild: Entries = {}
    trigger: Entries = {}
    share: Entries = {}
    ruling: Entries = {}


_INHERITED = ("players", "bring_in", "opener", "order", "burns", "open_pair")


@dataclass(frozen=True, slots=True)
class Built:
    variant: Variant
    notes: dict[str, str]  # by name, so that a child can replace or remove one


def read_front(settings: Mapping[str, Any]) -> Front:
    return validated(Front, settings, "")


def build(slug: str, front: Front, prose: str, parent: Built | None, own: bool) -> Built:
    base = parent.variant if parent else None
    settings = {key: getattr(front if key in front.model_fields_set or not base else base, key) for key in _INHERITED}
    settings["bring_in"] = settings["bring_in"] or None
    inherits_family = base and not own and "family" not in front.model_fields_set
    notes = _merged("ruling", parent.notes if parent else {}, front.ruling)
    groups: dict[str, Any] = {
        field: tuple(_merged(group, {entry.name: entry for entry in getattr(base, field, ())}, entries).values())
        for field, group, entries in (
            ("streets", "street", front.street),
            ("supplies", "supply", front.supply),
            ("wilds", "wild", front.wild),
            ("triggers", "trigger", front.trigger),
            ("shares", "share", front.share),
        )
    }
    groups["shares"] = tuple(sorted(groups["shares"], key=lambda share: share.name != "high"))
    variant = Variant(
        slug=slug,
        name=front.name,
        summary=front.summary,
        aliases=front.aliases,
        family=base.family if base and inherits_family else front.family,
        prose=prose,
        own=own,
        parent=base,
        notes=tuple(notes.values()),
        **settings,
        **groups,
    )
    return Built(variant, notes)


def _merged(group: str, inherited: Mapping[str, Any], entries: Mapping[str, Any]) -> dict[str, Any]:
    """A child's entry replaces its parent's of the same name, whole, and `false` removes it."""
    merged = dict(inherited)
    for name, value in entries.items():
        key = f"{group}.{name}"
        if not _ENTRY_NAME.fullmatch(name):
            raise InputError(f"{group}: {quoted(name)} cannot be a name. Use lower-case letters, digits and hyphens.")
        if value is False:
            if name not in merged:
                raise InputError(f"{key}: the parent has no such entry to remove. {did_you_mean(name, merged)}")
            del merged[name]
        elif group == "ruling":
            merged[name] = validated(_Ruling, {"text": value}, key).text
        elif not isinstance(value, dict):
            raise InputError(f"{key}: write its settings in braces, as {key} = {{ … }}, or false to remove it.")
        elif group == "street":
            merged = _with_street(merged, _entry(Street, name, value, key), first_file=not inherited)
        else:
            merged[name] = _mechanic(group, name, value)
    return merged


class _Ruling(BaseModel):
    text: Sentence


def _with_street(streets: dict[str, Street], street: Street, first_file: bool) -> dict[str, Street]:
    if street.after is None:
        if street.name not in streets and not first_file:
            advice = f"Say which street it comes after, or replace one. {did_you_mean(street.name, streets)}"
            raise InputError(f"street.{street.name}: the parent has no such street. {advice}")
        return streets | {street.name: street}
    others = [other for other in streets.values() if other.name != street.name]
    names = [other.name for other in others]
    if street.after not in names:
        fault = f"there is no street named {quoted(street.after)}. {did_you_mean(street.after, names)}"
        raise InputError(f"street.{street.name}.after: {fault}")
    others.insert(names.index(street.after) + 1, street)
    return {other.name: other for other in others}


def _mechanic(group: str, name: str, settings: dict[str, Any]) -> Mechanic:
    """An entry's kind is its name, unless it has a `kind` of its own."""
    kinds, key = KINDS[group], f"{group}.{name}"
    kind = re.sub(r"[\s_-]+", " ", str(settings.get("kind", name)).strip().lower())
    if kind not in kinds:
        where = f"{key}.kind" if "kind" in settings else key
        advice = "" if "kind" in settings else ' To give it a name of your own, add kind = "…".'
        raise InputError(
            f"{where}: {quoted(kind)} is not a kind of {group}. {did_you_mean(kind, kinds)} "
            f"The kinds are {listed(kinds)}.{advice}"
        )
    return _entry(kinds[kind], name, {field: value for field, value in settings.items() if field != "kind"}, key)


def _entry(model: type[_Model], name: str, settings: dict[str, Any], key: str) -> _Model:
    if "name" in settings:
        raise InputError(f"{key}.name: unknown key. An entry’s name is the word after the dot.")
    return validated(model, settings | {"name": name}, key)


def validated(model: type[_Model], values: Mapping[str, Any], key: str) -> _Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and the misspelling is the better thing to report.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        if problems[0]["type"] == "extra_forbidden":
            problems = [problem for problem in problems if problem["type"] != "missing"]
        raise InputError(" ".join(_explained(model, problem, key) for problem in problems[:5])) from None


def _explained(model: type[BaseModel], problem: ErrorDetails, key: str) -> str:
    path = [str(part)[:40] for part in problem["loc"] if isinstance(part, str) and part not in ("[key]", "text")]
    where, value = ".".join(filter(None, [key, *path])), problem["input"]
    match problem["type"]:
        case "extra_forbidden":
            valid = Trump.model_fields if len(path) > 1 else model.model_fields
            words = [word for word in [*valid, "kind"] if word != ("name" if key else "kind")]
            return f"{where}: unknown key. {did_you_mean(path[-1], words)}"
        case "missing":
            return f"{where}: this key is required."
        case "literal_error" | "enum":
            words = list(_words(model.model_fields[path[0]].annotation))
            return f"{where}: {quoted(value)} is not allowed. {did_you_mean(value, words)} Use {listed(words, 'or')}."
        case "value_error":
            return f"{where}: {problem['msg'].removeprefix('Value error, ')}"
    return f"{where}: {quoted(value)} is not allowed: {lower_first(problem['msg'])}."


def _words(annotation: Any) -> Iterable[str]:
    """The words that a field's type allows."""
    if isinstance(annotation, str):
        yield annotation
    elif isinstance(annotation, type) and issubclass(annotation, str):
        yield from getattr(annotation, "__members__", {}).values()
    for part in get_args(annotation):
        yield from _words(part)
