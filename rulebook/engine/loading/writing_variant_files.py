"""Writes a variant as a file: whole, or as a person would, with one line for each way it differs from its parent."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from rulebook.engine.rules.mechanics.kinds import kind_word
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.variant_spec import Settings

from .merging_inherited_keys import OWN_FAMILY

Keys = dict[str, Any]  # those of a file with no parent

ABOUT = ("name", "summary", "aliases", "family")
GROUPS = ("street", "supply", "wild", "trigger", "share", "instead", "ruling")


def keys_of(variant: Variant) -> Keys:
    about = {"name": variant.name, "summary": variant.summary, "aliases": list(variant.aliases)}
    return about | {"family": "" if variant.family == OWN_FAMILY else variant.family} | variant.spec.written()


def source_of(variant: Variant) -> str:
    return file_with(keys_of(variant), variant.prose, variant.parent)


def file_with(keys: Keys, prose: str, parent: Variant | None) -> str:
    lines = (f"{key} = {as_toml(value)}\n" for key, value in _differences(keys, parent))
    return f"+++\n{''.join(lines)}+++\n{prose}".rstrip() + "\n"


def _differences(keys: Keys, parent: Variant | None) -> Iterator[tuple[str, Any]]:
    yield from ((key, keys[key]) for key in ABOUT if keys.get(key))
    theirs = parent.spec.written() if parent else {}
    if parent:
        yield "extends", parent.slug
    for key, field in Settings.model_fields.items():
        if (value := keys.get(key, field.default)) != theirs.get(key, field.default):
            yield key, value
    for group in GROUPS:
        entries, inherited = keys.get(group, {}), theirs.get(group, {})
        places = _places(list(entries), list(inherited)) if group == "street" and inherited else {}
        for name, entry in entries.items():
            if name in places:
                yield f"{group}.{name}", {"after": places[name]} | entry
            elif _comparable(entry) != _comparable(inherited.get(name)):
                yield f"{group}.{name}", _shortest(name, entry)
        yield from ((f"{group}.{name}", False) for name in inherited if name not in entries)


def _places(streets: list[str], order: list[str]) -> dict[str, str]:
    """The street that each new or moved one must come after. A new first street goes in anywhere, and the rest move."""
    places = {}
    for before, name in zip([order[0], *streets], streets, strict=False):
        if name not in order or (name != streets[0] and order.index(name) < order.index(before)):
            order = [other for other in order if other != name]
            order.insert(order.index(before) + 1, name)
            places[name] = before
    return places


def _comparable(value: Any) -> Any:
    """The order in which ranks or cards are listed is no difference."""
    if isinstance(value, dict):
        return {key: _comparable(each) for key, each in value.items()}
    if isinstance(value, str) and all(len(word) <= 2 for word in value.split()):
        return sorted(value.split())
    return value


def _shortest(name: str, entry: Any) -> Any:
    if isinstance(entry, dict) and entry.get("kind") == kind_word(name):
        return {key: value for key, value in entry.items() if key != "kind"}
    return entry


def as_toml(value: Any) -> str:
    """On one line, where tomli-w would give each table a section. JSON writes single values as TOML does."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{key} = {as_toml(each)}' for key, each in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def written(variant: Variant) -> str:
    """The file stands alone: it names no parent, and has its spec's amounts, not any table's."""
    about = {"name": variant.name, "summary": variant.summary, "aliases": variant.aliases, "family": variant.family}
    return f"+++\n{tomli_w.dumps(about | variant.spec.written())}+++\n{variant.prose}\n"
