"""Gives every miss a `replay`, and every tally one form. It changes rows alone, as PostgreSQL requires."""

import json
from typing import Any

from django.db import migrations

BATCH = 1000


def _seen(code: str, up: bool) -> dict[str, Any]:
    return {"card": None if code == "??" else code, "up": up}


def _seat(seat: dict[str, Any]) -> dict[str, Any]:
    """A snapshot lists the down cards and then the up ones, and does not say in what order they came."""
    cards = [_seen(code, face == "up") for face in ("down", "up") for code in seat.get(face, "").split()]
    pile = seat.get("pile", "").split()
    return {
        "index": seat["seat"],
        "cards": [seen for seen in cards if seen["card"] not in pile],
        "pile": [seen for seen in cards if seen["card"] in pile],
        "live": True,
        "all_in": seat.get("all_in", False),
        "dealer": False,
        "leader": False,
        "declared": seat.get("declared"),
        "stack": 0,
        "paid": seat.get("paid", 0),
        "bet": 0,
    }


def only_shown(snapshot: dict[str, Any]) -> dict[str, Any]:
    """A snapshot has no options to choose from, so its question has no parts."""
    seats = [_seat(seat) for seat in snapshot.get("seats", ())]
    centre = [{"label": label, "seen": _seen(code, code != "??")} for label, code in snapshot.get("centre", ())]
    pot = sum(seat["paid"] for seat in seats)
    view = {"seats": seats, "centre": centre, "notes": [], "street": "", "shown_down": False, "pot": pot, "next_pot": 0}
    question = {
        "prompt": snapshot.get("prompt", "An earlier miss"),
        "facts": snapshot.get("facts", []),
        "view": view,
        "parts": [],
        "money": "paid" if pot else "",
    }
    return snapshot | {"replay": {"question": question, "explanation": {"reasons": []}}}


def give_replays(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("trainer", "Attempt").objects
    keys = list(attempts.filter(right=False).exclude(question__has_key="replay").values_list("pk", flat=True))
    with schema_editor.connection.cursor() as cursor:  # bulk_update takes several times as long
        for start in range(0, len(keys), BATCH):
            rows = attempts.filter(pk__in=keys[start : start + BATCH]).values_list("pk", "question")
            changes = [(json.dumps(only_shown(snapshot)), key) for key, snapshot in rows]
            cursor.executemany("UPDATE trainer_attempt SET question = %s WHERE id = %s", changes)


def renew_tallies(apps: Any, schema_editor: Any) -> None:
    """One with no schedules is emptied. An empty tally is counted from the attempts, when it is first wanted."""
    for learner in apps.get_model("trainer", "Learner").objects.only("tally").iterator():
        if learner.tally and learner.tally.pop("format", None) == 2:
            learner.tally["level_steps"] = learner.tally.pop("reach")
        else:
            learner.tally = None
        learner.save(update_fields=["tally"])


class Migration(migrations.Migration):
    dependencies = [("trainer", "0009_sprint_kind")]

    operations = [migrations.RunPython(give_replays), migrations.RunPython(renew_tallies)]
