"""What the form's buttons do to its rows."""

from rulebook.engine.loading.library import slug_of
from rulebook.engine.rules.mechanics.kinds import KINDS, kind_of
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.mechanics.validation import validated
from rulebook.engine.words import ORDINALS

from .game_form import GameForm
from .layout import BET, DECLARE, RECIPES, Recipe
from .rows import Row


def edit(form: GameForm, button: str) -> Row | None:
    """Gives the row to go to next. A button whose row has gone, as after a double tap, does nothing."""
    rows = {row.id: row for row in form.every_row()}
    match button.split(":"):
        case ["recipe", name] if name in RECIPES:
            row = _follow(form, RECIPES[name])
            return row if row.group == RECIPES[name].section else None
        case ["add", group, kind] if group != "step" and kind in KINDS.get(group, ()):
            return form.add(group, slug_of(kind), {"kind": kind})
        case ["step", place] if place in rows and rows[place].group == "street":
            return _add_step(form, rows[place])
        case ["remove", place] if place in rows:
            _remove(form, rows[place])
        case ["earlier" | "later" as way, place] if place in rows:
            _move(form, rows[place], -1 if way == "earlier" else 1)
            return rows[place]
        case ["speak"]:
            _drop_declare(form)
    return None


def declares(street: Row) -> bool:
    return DECLARE in street.values or any(step.kind == DECLARE for step in street.step_rows)


def _follow(form: GameForm, recipe: Recipe) -> Row:
    """A new street goes last, or before the declare."""
    if recipe.group != "street":
        return form.add(recipe.group, recipe.name, recipe.entry)
    streets = form.in_group("street")
    declare = next(filter(declares, streets), None)
    before = [row.name for row in streets[: streets.index(declare) if declare else None]]
    name = recipe.name
    if "title" not in recipe.entry and before and before[-1] in ORDINALS[:-1]:
        name = ORDINALS[ORDINALS.index(before[-1]) + 1]
    row = form.add("street", name, recipe.entry)
    if declare:
        form.rows.insert(form.rows.index(declare), form.rows.pop())
    return row


def _add_step(form: GameForm, street: Row) -> Row:
    """A street that has only short keys first has them spelt out as steps. The new one goes before a closing bet."""
    kind = str(form.data.get(street.field("new"), ""))
    if kind not in KINDS["step"] or street.form.errors:
        return street
    values = street.values
    for step in () if street.step_rows else validated(Street, values | {"name": street.name}, "").plan:
        form.add("step", "", {"kind": kind_of(step)} | step.model_dump(mode="json"), street)
    row = form.add("step", "", {"kind": kind}, street)
    if kind != BET and [step.kind for step in street.step_rows[-2:-1]] == [BET]:
        _move(form, row, -1)
    street.fill(values)
    return row


def _siblings(form: GameForm, row: Row) -> list[Row]:
    return next((street.step_rows for street in form.rows if row in street.step_rows), form.rows)


def _remove(form: GameForm, row: Row) -> None:
    _siblings(form, row).remove(row)


def _move(form: GameForm, row: Row, by: int) -> None:
    rows = _siblings(form, row)
    places = [place for place, each in enumerate(rows) if each.group == row.group]
    here = rows.index(row)
    if 0 <= (to := places.index(here) + by) < len(places):
        rows[here], rows[places[to]] = rows[places[to]], row


def _drop_declare(form: GameForm) -> None:
    """A street that was only the declare and its bet goes with it."""
    for street in filter(declares, form.in_group("street")):
        values = {key: value for key, value in street.values.items() if key != DECLARE}
        street.step_rows[:] = [step for step in street.step_rows if step.kind != DECLARE]
        street.fill(values)
        if {*values, *(step.kind for step in street.step_rows)} <= {"title", BET}:
            _remove(form, street)
