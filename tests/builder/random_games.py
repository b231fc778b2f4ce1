"""Builds random games by pressing the form's buttons and filling in its controls, and counts the work they cause."""

from contextlib import contextmanager
from cProfile import Profile

from rulebook.builder.checks_before_saving import read
from rulebook.builder.form import control_types
from rulebook.builder.form.button_actions import edit
from rulebook.builder.form.fault_placement import placed
from rulebook.builder.form.game_form import GameForm
from rulebook.builder.form.section_titles_and_recipes import RECIPES
from rulebook.builder.new_version_or_copy import form_starting_from
from rulebook.engine import variants
from rulebook.engine.rules.mechanics.kinds import KINDS

MARKERS = ("red", "blue")


@contextmanager
def within(budget, what):
    """Work is counted in calls of Python functions, which does not depend on the machine or its load."""
    with Profile(builtins=False, subcalls=False) as profile:
        yield
    calls = sum(function.callcount for function in profile.getstats())
    assert calls <= budget, what


def anything(control, sheet, rng):
    """What someone might enter: mostly modest, and now and then as much as the control allows."""
    few = rng.choice((1, 1, 2, 3, 13))
    match control.look:
        case "tick":
            return rng.choice(([], ["on"]))
        case "ranks":
            return rng.sample(list(control_types.RANKS), 1 if control.input_type == "radio" else few)
        case "cards":
            return rng.sample(list(control_types.CARDS), few)
        case "cue":
            word = [rng.choice(control.words).value]
            return rng.choice(
                (rng.sample(list(control_types.RANKS), few), rng.sample(list(control_types.CARDS), few), word)
            )
        case "scores":
            return [rng.choice(("", "1", "100")) for _ in control_types.RANKS]
        case "count":
            return [rng.choice(control.options[: few + 2]).value]
        case "pills" | "menu":
            return [rng.choice(control.options).value]
        case "street":
            return [rng.choice(["", *(row.name for row in sheet.in_group("street"))])]
    if isinstance(control, control_types.Number):
        return rng.choices(("0", "1", "2", "1000"))
    return [rng.choice(MARKERS)]


def sent_back(sheet):
    data = sheet.data.copy()
    data.setlist("row", [row.mark for row in sheet.every_row()])
    data["parent"] = sheet.parent.slug
    return GameForm.sent(data)


def changed(sheet, rng):
    sheet = sent_back(sheet)
    street, some = rng.choice(sheet.in_group("street")), rng.choice(list(sheet.every_row()))
    group = rng.choice([group for group in KINDS if group != "step"])
    sheet.data[street.field("new")] = rng.choice(list(KINDS["step"]))
    buttons = {
        f"add:{group}:{rng.choice(list(KINDS[group]))}": 5,
        f"recipe:{rng.choice(list(RECIPES))}": 2,
        f"step:{street.id}": 2,
        f"{rng.choice(('earlier', 'later', 'remove'))}:{some.id}": 1,
        "show": 4,
    }
    row = edit(sheet, *rng.choices(list(buttons), buttons.values())) or rng.choice((some, some, sheet.settings))
    for key, control in row.controls.items():
        if (control.required and key not in row.values) or rng.random() < 1.5 / (len(row.controls) + 1):
            sheet.data.setlist(row.field(key), anything(control, sheet, rng))
    return sent_back(sheet)


def random_game(rng, changes, budget):
    """Keeps each change that leaves the game sound. Checking must stay within the budget whether it does or not."""
    sound = [form_starting_from(variants()[rng.choice(sorted(variants()))])]
    for _ in range(changes):
        attempt = changed(sound[-1], rng)
        with within(budget, f"checking\n{attempt.source}"):
            faults = placed(attempt, read(attempt.source).faults)
        assert all(fault.where for fault in faults), (faults, attempt.source)
        if not faults:
            sound.append(attempt)
    # Saving also refuses a mixture that the judge would get wrong.
    return sent_back(next(sheet for sheet in reversed(sound) if read(sheet.source, saving=True).sound))
