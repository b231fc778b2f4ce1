"""The form as its template draws it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulebook.engine.explain.outline.rule_item_and_phases import Item, Phase
from rulebook.engine.explain.outline.rules_in_order import replaceable
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import upper_first

from .button_actions import declares
from .control_for_each_key import about
from .fault_placement import PlacedFault
from .game_form import GameForm
from .rule_row import Row
from .section_titles_and_recipes import DECLARE, RECIPES, SECTIONS, FormSection

_DROPPED = "We do without this rule."


class RowInWords(NamedTuple):
    """A row, under what it now means."""

    row: Row
    heading: str
    text: str
    open: bool


def said(form: GameForm, game: Variant | None, open_rows: set[str]) -> list[RowInWords]:
    mechanics = {mechanic.key: mechanic for mechanic in game.mechanics} if game else {}
    keys = {row: f"{row.group}-{name}" for row, name, _ in form.entries()}
    result = []
    for row in form.rows:
        heading, text = (row.title, "") if row.group == "street" else ("", row.values.get("text", row.title))
        if game and (mechanic := mechanics.get(keys.get(row, ""))):
            text = mechanic.short_text(game) or mechanic.describe(game)
            if (words := dict(game.spec.instead).get(mechanic.key)) is not None:
                text = f"In our words: {words}" if words else _DROPPED
        elif row.group == "instead":
            rule = replaceable(game).get(row.name) if game else None
            heading, text = f"Instead of “{rule.title}”" if rule else "", row.values.get("text", _DROPPED)
        elif row is form.always_shown:
            text = "" if row.values else "Tap any cards that are wild."
        result.append(RowInWords(row, heading, text, any(each.id in open_rows for each in (row, *row.step_rows))))
    return result


def rules_to_replace(game: Variant | None) -> dict[str, list[Item]]:
    """Those that words have not replaced yet, under the titles of their phases."""
    taken = dict(game.spec.instead if game else ())
    rules = [rule for key, rule in replaceable(game).items() if key not in taken] if game else []
    return {phase.value: some for phase in Phase if (some := [rule for rule in rules if rule.phase is phase])}


def editor(form: GameForm, game: Variant | None, faults: Sequence[PlacedFault], focus: Row | None) -> dict[str, Any]:
    opened = {fault.place.partition("-")[0] for fault in faults} | ({focus.id} if focus else set())
    rows, declared = said(form, game, opened), any(map(declares, form.in_group("street")))

    def section(each: FormSection) -> dict[str, Any]:
        own = [one for one in rows if one.row.section == each.group]
        full = each.group == "supply" and own
        had = {one.row.kind for one in own if each.group != "trigger" and one.row.kind}
        recipes = {
            name: recipe.label
            for name, recipe in RECIPES.items()
            if recipe.section == each.group
            and not (name == DECLARE and (declared or len(own) != 2))
            and not (had and recipe.entry.get("kind") in had)
        }
        return each._asdict() | {
            "rows": own,
            "open": not each.hint or each.group in opened or any(one.open for one in own),
            "recipes": recipes,
            "kinds": {} if full else {word: about(kind) for word, kind in KINDS.get(each.group, {}).items()},
            "declared": declared and each.group == RECIPES[DECLARE].section,
        }

    return {
        "sections": [section(each) for each in SECTIONS],
        "about": form.about.form,
        "notes_open": any(fault.place.startswith("about-") and fault.place != "about-name" for fault in faults),
        "settings_open": form.settings.id in opened,
        "streets": [(row.name, row.title) for row in form.in_group("street")],
        "step_kinds": {word: f"{upper_first(word)}: {about(kind)}" for word, kind in KINDS["step"].items()},
        "focus": focus,
    }
