"""The manual's tables of keys, from the schemas. `python -m rulebook.engine.loading.key_reference` prints the page."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from inspect import cleandoc

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rulebook.engine.rules.mechanics.hooks_and_traits import UpCardSource
from rulebook.engine.rules.mechanics.key_errors import allowed_words
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant_spec import Settings
from rulebook.engine.words import listed

from .merging_inherited_keys import Front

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
    return f"{meaning} ({values})." if values else f"{meaning}."


def _keys(model: type[BaseModel], leaving: Collection[str] = ()) -> list[str]:
    """A row for each, as its cells."""
    return [f"`{k}` | {_meaning(f)} | {_default(f)}" for k, f in model.model_fields.items() if k not in leaving]


def _table(rows: Iterable[str], *first: str) -> str:
    heads = [*first, "Key", "Meaning", "Without it"]
    return "\n".join([f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *(f"| {row} |" for row in rows)])


def _kinds(group: str, base: type[BaseModel] | None) -> Iterator[str]:
    """A key that several kinds share has one row."""
    yield "\n".join(f"- `{word}`: {cleandoc(kind.__doc__ or '')}" for word, kind in KINDS[group].items())
    common = ["name", *(base.model_fields if base else ())]
    takers = defaultdict(list, {row: ["All"] for row in _keys(base, ["name"])} if base else {})
    for word, kind in KINDS[group].items():
        for row in _keys(kind, common):
            takers[row].append(f"`{word}`")
    yield _table((f"{', '.join(kinds)} | {row}" for row, kinds in takers.items()), "Kind")


def _blocks() -> Iterator[str]:
    yield "# Every key of a variant file"
    yield "[Writing a variant](variants.md) says how they fit together. This page is generated from the schemas."
    yield "## The file"
    yield _table(_keys(Front, Settings.model_fields))
    yield "A child inherits its parent’s entries, and these:"
    yield _table(_keys(Settings))
    yield "## Streets"
    short = [name for name in Street.model_fields if name not in ("name", "after", "title", "steps")]
    yield _table(_keys(Street, ["name", *short]))
    yield (
        f"The short keys run in this order: {listed(f'`{name}`' for name in short)}. The first three are the keys of "
        "a `deal` step, and `shared` is the `card` of a `share` step. Each other is named for its step, and takes "
        "the value of that step’s first key, or `true` if it has none."
    )
    for group, (title, base) in _GROUPS.items():
        yield f"## {title}"
        yield from _kinds(group, base)


def keys_page() -> str:
    return "\n\n".join(_blocks()) + "\n"


if __name__ == "__main__":
    print(keys_page(), end="")
