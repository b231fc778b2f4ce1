"""Builds a variant from its file's settings and its parent."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from rulebook.engine.errors import InputError, KeyFault
from rulebook.engine.rules.mechanics.key_errors import unknown_street, validated
from rulebook.engine.rules.mechanics.key_types import Sentence, Title, key
from rulebook.engine.rules.mechanics.kinds import read_entry, read_mechanic
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.variant_spec import Settings, Spec
from rulebook.engine.words import did_you_mean, quoted

from .file_limits import MAX_ENTRIES

OWN_FAMILY = "Your table’s own"

Entries = dict[str, Any]
_ENTRY_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,23}")
_RULE_KEY = re.compile(r"[a-z0-9_-]{1,32}")
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Front(Settings):
    """The keys at the top of a variant file."""

    name: Annotated[Title, key("Name", "The game’s title")]
    summary: Annotated[Sentence, key("Summary", "Its one-line pitch")]
    aliases: Annotated[tuple[Title, ...], key("Aliases", "Other names", max_length=MAX_ENTRIES), _ONE_OR_MORE] = ()
    extends: Annotated[Title | None, key("Parent", "The slug of the game that it changes")] = None
    family: Annotated[Title, key("Family", "Its heading in the catalogue")] = OWN_FAMILY
    street: Annotated[Entries, key("Streets", "Named entries", max_length=MAX_ENTRIES)] = {}
    supply: Annotated[Entries, key("Supply", "At most one named entry", max_length=MAX_ENTRIES)] = {}
    wild: Annotated[Entries, key("Wilds", "Named entries", max_length=MAX_ENTRIES)] = {}
    trigger: Annotated[Entries, key("Triggers", "Named entries", max_length=MAX_ENTRIES)] = {}
    share: Annotated[Entries, key("Shares", "Named entries", max_length=MAX_ENTRIES)] = {}
    ruling: Annotated[Entries, key("Rulings", "Named sentences, which change no play", max_length=MAX_ENTRIES)] = {}
    instead: Annotated[
        Entries, key("Rules replaced", "Words in the place of generated rules, by their keys", max_length=MAX_ENTRIES)
    ] = {}


def read_front(settings: Mapping[str, Any]) -> Front:
    return validated(Front, settings, "")


def build(slug: str, front: Front, prose: str, parent: Variant | None, own: bool) -> Variant:
    inherits_family = not own and "family" not in front.model_fields_set
    family = parent.family if parent and inherits_family else front.family
    spec = _spec(front, parent.spec if parent else Spec(Settings()))
    return Variant(slug, front.name, front.summary, front.aliases, family, prose, own, parent, spec)


def _spec(front: Front, base: Spec) -> Spec:
    def entries(group: str, inherited: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(_merged(group, {entry.name: entry for entry in inherited}, getattr(front, group)).values())

    stated = front.model_dump(include=front.model_fields_set & set(Settings.model_fields))
    return Spec(
        Settings(**base.settings.model_dump() | stated),
        streets=entries("street", base.streets),
        supplies=entries("supply", base.supplies),
        wilds=entries("wild", base.wilds),
        triggers=entries("trigger", base.triggers),
        shares=tuple(sorted(entries("share", base.shares), key=lambda share: share.name != "high")),
        rulings=tuple(_merged("ruling", dict(base.rulings), front.ruling).items()),
        instead=tuple(_merged("instead", dict(base.instead), front.instead).items()),
    )


def _merged(group: str, inherited: Mapping[str, Any], entries: Mapping[str, Any]) -> dict[str, Any]:
    """A child's entry replaces its parent's of the same name, whole, and `false` removes it."""
    merged, of_words = dict(inherited), group in ("ruling", "instead")
    for name, value in entries.items():
        entry = f"{group}.{name}"
        _check_name(group, name)
        if value is False:
            if name not in merged and not of_words:  # a parent may give up its words without breaking a child
                fault = f"the parent has no such entry to remove. {did_you_mean(name, merged)}"
                raise InputError(KeyFault(entry, fault))
            merged.pop(name, None)
        elif group == "instead" and isinstance(value, str) and not value.strip():
            merged[name] = ""  # which drops the rule
        elif of_words:
            merged[name] = validated(_Ruling, {"text": value}, entry).text
        elif not isinstance(value, dict):
            fault = f"write its settings in braces, as {entry} = {{ … }}, or false to remove it."
            raise InputError(KeyFault(entry, fault))
        elif group == "street":
            merged = _with_street(merged, read_entry(Street, name, value, entry), first_file=not inherited)
        else:
            merged[name] = read_mechanic(group, name, value)
    return merged


def _check_name(group: str, name: str) -> None:
    if group == "instead" and not _RULE_KEY.fullmatch(name):
        raise InputError(KeyFault(group, f"{quoted(name)} is not the key of a rule, such as share-high."))
    if group != "instead" and not _ENTRY_NAME.fullmatch(name):
        fault = f"{quoted(name)} cannot be a name. Use lower-case letters, digits and hyphens."
        raise InputError(KeyFault(group, fault))


class _Ruling(BaseModel):
    text: Sentence


def _with_street(streets: dict[str, Street], street: Street, first_file: bool) -> dict[str, Street]:
    if street.after is None:
        if street.name not in streets and not first_file:
            advice = f"Say which street it comes after, or replace one. {did_you_mean(street.name, streets)}"
            raise InputError(KeyFault(f"street.{street.name}", f"the parent has no such street. {advice}"))
        return streets | {street.name: street}
    others = [other for other in streets.values() if other.name != street.name]
    names = [other.name for other in others]
    if faults := unknown_street(f"street.{street.name}.after", street.after, names):
        raise InputError(faults[0])
    others.insert(names.index(street.after) + 1, street)
    return {other.name: other for other in others}
