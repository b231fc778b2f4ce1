"""The whole form. It lives only in what the browser sends, so two tabs never disturb each other."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, Self

from django.http import QueryDict

from rulebook.engine.errors import InputError
from rulebook.engine.loading.slugs_parents_and_folders import slug_of
from rulebook.engine.loading.writing_variant_files import GROUPS, Keys, file_with, keys_of
from rulebook.engine.money import CHIPS, Money, read_money
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.library.game_by_slug import variant_or_404

from .rule_row import MODELS, Row
from .section_titles_and_recipes import ALWAYS_SHOWN, IN_WORDS

MOST_ROWS = 120
LONGEST_NAME = 24

_ROW = re.compile(r"(?P<id>r\d{1,6})\|(?P<group>[a-z]+)\|(?P<kind>[a-z ]*)\|(?P<name>[a-z0-9_-]{0,32})")
_DAMAGED = "This form is out of date. Reload the page, and try again."


class GameForm:
    def __init__(self, data: QueryDict, parent: Variant | None, money: Money) -> None:
        self.data, self.parent, self.money = data, parent, money
        self.about = Row("about", "about", "", "", data, [])
        self.settings = Row("table", "settings", "", "", data, [])
        self.rows: list[Row] = []

    @classmethod
    def sent(cls, posted: QueryDict) -> Self:
        """Each row is a hidden field, in order, and a street's steps come after it. Fees are in the money it names."""
        parent = variant_or_404(str(posted["parent"])) if posted.get("parent") else None
        form = cls(posted.copy(), parent, read_money(str(posted.get("fees-in", 1))))
        if len(marks := posted.getlist("row")) > MOST_ROWS:
            raise InputError(f"A game can have at most {MOST_ROWS} parts.")
        for mark in marks:
            parts = _ROW.fullmatch(mark)
            if not parts or parts["group"] not in (*GROUPS, "step") or parts["kind"] not in MODELS[parts["group"]]:
                raise InputError(_DAMAGED)
            row = Row(parts["id"], parts["group"], parts["kind"], parts["name"], form.data, [], form.money)
            if row.group == "step" and not (form.rows and form.rows[-1].group == "street"):
                raise InputError(_DAMAGED)
            (form.rows[-1].step_rows if row.group == "step" else form.rows).append(row)
        return form

    @classmethod
    def of(cls, keys: Keys, money: Money, prose: str, parent: Variant | None) -> Self:
        form = cls(QueryDict(mutable=True), parent, money)
        form.data["prose"] = prose
        form.about.fill(keys)
        form.settings.fill(keys)
        for group in GROUPS:
            for name, entry in keys.get(group, {}).items():
                form.add(group, name, entry)
        if not form.always_shown:
            form.add("wild", ALWAYS_SHOWN, {"kind": ALWAYS_SHOWN})
            form.rows.insert(0, form.rows.pop())
        return form

    @classmethod
    def of_game(cls, game: Variant, house: House = STANDARD) -> Self:
        return cls.of(*priced_keys(game, house), game.prose, game.parent)

    # Its rows

    def every_row(self) -> Iterator[Row]:
        for row in self.rows:
            yield row
            yield from row.step_rows

    def in_group(self, group: str) -> list[Row]:
        return [row for row in self.rows if row.group == group]

    @property
    def always_shown(self) -> Row | None:
        return next((row for row in self.in_group("wild") if row.kind == ALWAYS_SHOWN), None)

    def add(self, group: str, name: str, entry: Any, street: Row | None = None) -> Row:
        """Puts an entry, as a file has it, at the end of the form, or a step at the end of its street."""
        values = {"text": entry} if group in IN_WORDS else entry
        number = 1 + max((int(row.id[1:]) for row in self.every_row()), default=0)
        if name and group != "instead":  # whose name is the key of its rule
            name = _unused(name, (row.name for row in self.in_group(group)))
        row = Row(f"r{number}", group, values.get("kind", ""), name, self.data, [], self.money)
        (street.step_rows if street else self.rows).append(row)
        for step in values.get("steps", ()):
            self.add("step", "", step, row)
        row.fill({"call": name.replace("-", " ")} | values)
        return row

    # What it says

    @property
    def prose(self) -> str:
        return str(self.data.get("prose", "")).strip()

    def entries(self) -> Iterator[tuple[Row, str, Any]]:
        """Each row that is filled in rightly, with its name and its value in the file."""
        taken: dict[str, list[str]] = {group: [] for group in GROUPS}
        for row in self.rows:
            if any(each.form.errors for each in (row, *row.step_rows)) or (row is self.always_shown and not row.values):
                continue
            entry = _entry(row)
            name = slug_of(entry.pop("call", "")) or row.name
            name = name if row.group == "instead" else _unused(name, taken[row.group])
            taken[row.group].append(name)
            yield row, name, entry.get("text", "") if row.group in IN_WORDS else entry

    @property
    def source(self) -> str:
        """The file, without any entry that is still being filled in."""
        usual = f"Our table’s version of {self.parent.name}." if self.parent else "Our table’s own game."
        keys: Keys = {"name": "Our game", "summary": usual} | self.about.values | self.settings.values
        for row, name, entry in self.entries():
            keys.setdefault(row.group, {})[name] = entry
        in_money = self.money != CHIPS and any(row.has_a_price for row in self.every_row())
        if in_money or (self.parent and self.parent.chip):
            keys["chip"] = self.money.written
        return file_with(keys, self.prose, self.parent)

    def unfinished(self) -> Mapping[str, str]:
        """What is wrong in single fields, by their names. A blank summary is filled in for its maker."""
        rows = (self.about, *self.every_row(), self.settings)
        faults = {row.field(key): str(errors[0]) for row in rows for key, errors in row.form.errors.items()}
        if not str(self.data.get(self.about.field("summary"), "")).strip():
            faults.pop(self.about.field("summary"))
        return faults


def priced_keys(game: Variant, house: House) -> tuple[Keys, Money]:
    """With the table's amounts and in its money, unless that would round what the game's own file says."""
    at_table = game.under(house)
    at_table = game if game.chip and at_table.rounded else at_table
    return keys_of(game.with_spec(at_table.priced_spec)), at_table.money


def _entry(row: Row) -> dict[str, Any]:
    entry = {"kind": row.kind} | row.values if row.kind else row.values
    return entry | {"steps": [_entry(step) for step in row.step_rows]} if row.step_rows else entry


def _unused(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    numbered = (f"{name[: LONGEST_NAME - 4]}-{number}" for number in count(2))
    return name[:LONGEST_NAME] if name[:LONGEST_NAME] not in used else next(n for n in numbered if n not in used)
