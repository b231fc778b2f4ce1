"""The manual's tables of keys, from the schemas. `python -m rulebook.engine.loading.manual` prints the page."""

import json
from collections.abc import Collection, Iterator
from inspect import cleandoc

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rulebook.engine.rules.mechanics.base import UpCardSource
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.shares.base import Share
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.mechanics.validation import allowed_words
from rulebook.engine.rules.spec import Settings
from rulebook.engine.words import listed

from .building import Front

_GROUPS: dict[str, tuple[str, type[BaseModel] | None]] = {
    "step": ("Steps", None),
    "supply": ("Supply", UpCardSource),
    "wild": ("Wilds", None),
    "trigger": ("Triggers", None),
    "share": ("Shares", Share),
}


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "Required"
    return "" if field.default in (None, (), {}) else f"`{json.dumps(field.default, ensure_ascii=False)}`"


def _meaning(field: FieldInfo) -> str:
    words = [f'`"{word}"`' for word in allowed_words(field.annotation)]
    least, most = ([getattr(each, end) for each in field.metadata if hasattr(each, end)] for end in ("ge", "le"))
    values = f"{least[0]} to {most[0]:,}" if least and most else listed(words, "or")
    meaning = str(field.description).removesuffix(".")
    return f"{meaning}. It can be {values}." if values else f"{meaning}."


def _table(model: type[BaseModel], leaving: Collection[str] = ()) -> Iterator[str]:
    rows = [f"| `{k}` | {_meaning(f)} | {_default(f)} |" for k, f in model.model_fields.items() if k not in leaving]
    if rows:
        yield "\n".join(["| Key | Meaning | Without it |", "|---|---|---|", *rows])


def _blocks() -> Iterator[str]:
    yield "# Every key of a variant file"
    yield "[Writing a variant](variants.md) says how they fit together. This page is generated from the schemas."
    yield "## The file"
    yield from _table(Front, Settings.model_fields)
    yield "A child inherits its parent’s entries, and these:"
    yield from _table(Settings)
    yield "## Streets"
    yield from _table(Street, ["name"])
    for group, (title, base) in _GROUPS.items():
        yield f"## {title}"
        if base:
            yield "Every kind takes these keys:"
            yield from _table(base, ["name"])
        for word, kind in KINDS[group].items():
            yield f"### `{word}`"
            yield cleandoc(kind.__doc__ or "")
            yield from _table(kind, ["name", *(base.model_fields if base else ())])


def keys_page() -> str:
    return "\n\n".join(_blocks()) + "\n"


if __name__ == "__main__":
    print(keys_page(), end="")
