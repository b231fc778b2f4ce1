"""What the form's buttons do to its rows."""

from rulebook.engine.explain.outline.rules_in_order import replaceable
from rulebook.engine.loading.slugs_parents_and_folders import slug_of
from rulebook.engine.rules.mechanics.key_errors import validated
from rulebook.engine.rules.mechanics.kinds import KINDS, kind_of
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.words import ORDINALS

from ..checks_before_saving import read
from .game_form import GameForm
from .rule_row import Row
from .section_titles_and_recipes import BET, DECLARE, RECIPES, STREET_KEYS, TO_REPLACE, Recipe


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
        case ["replace"]:
            return _replace(form, str(form.data.get(TO_REPLACE, "")))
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


def _replace(form: GameForm, key: str) -> Row | None:
    """The words start as the generated ones, since most tables change only a few of them."""
    row = next((row for row in form.in_group("instead") if row.name == key), None)
    game = read(form.source).sound
    if not row and game and (rule := replaceable(game).get(key)):
        row = form.add("instead", key, rule.text)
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
    """Words that replaced it go with it. Streets that go by their number close the gap that it leaves."""
    later = filter(_is_numbered, form.rows[form.rows.index(row) + 1 :] if row.group == "street" else ())
    names = {each: ORDINALS[place] for each in later if (place := ORDINALS.index(each.name) - _cards_in(row)) >= 0}
    _siblings(form, row).remove(row)
    form.rows[:] = [each for each in form.rows if (each.group, each.name) != ("instead", f"{row.group}-{row.name}")]
    _rename(form, names)


def _is_numbered(row: Row) -> bool:
    return row.group == "street" and row.name in ORDINALS and "title" not in row.values


def _cards_in(street: Row) -> int:
    """How many it adds to each hand. One that is not named for a card is outside the count."""
    keys = [step.values for step in street.step_rows if step.kind == "deal"] or [street.values]
    shared = "shared" in street.values or any(step.kind == "share" for step in street.step_rows)
    dealt: int = sum(each.get("down", 0) + each.get("up", 0) - each.get("discard", 0) for each in keys)
    return max(dealt + shared, 1) if street.name in ORDINALS else 0


def _rename(form: GameForm, streets: dict[Row, str]) -> None:
    """Whatever names one of these streets follows it. Nothing changes if two would share a name."""
    names = {row.name: name for row, name in streets.items()}
    if any(row.name in names.values() for row in form.in_group("street") if row not in streets):
        return
    keys = {f"street-{old}": f"street-{new}" for old, new in names.items()}
    for row in form.rows:
        row.name = keys.get(row.name, row.name) if row.group == "instead" else streets.get(row, row.name)
        for key in STREET_KEYS:
            if (named := str(form.data.get(row.field(key)))) in names:
                row.fill(row.values | {key: names[named]})


def _move(form: GameForm, row: Row, by: int) -> None:
    rows = _siblings(form, row)
    places = [place for place, each in enumerate(rows) if each.group == row.group]
    here = rows.index(row)
    if 0 <= (to := places.index(here) + by) < len(places):
        other = rows[places[to]]
        rows[here], rows[places[to]] = other, row
        if _is_numbered(row) and _is_numbered(other):
            _rename(form, {row: other.name, other: row.name})


def _drop_declare(form: GameForm) -> None:
    """A street that was only the declare and its bet goes with it."""
    for street in filter(declares, form.in_group("street")):
        values = {key: value for key, value in street.values.items() if key != DECLARE}
        street.step_rows[:] = [step for step in street.step_rows if step.kind != DECLARE]
        street.fill(values)
        if {*values, *(step.kind for step in street.step_rows)} <= {"title", BET}:
            _remove(form, street)
