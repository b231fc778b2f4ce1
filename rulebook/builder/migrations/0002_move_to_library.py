"""Moves saved games to the library, where they belong to a visitor. Half-measured figures are dropped."""

from typing import Any

from django.db import migrations

UNCHANGED = ("slug", "saved_at", "source", "whole", "parent", "written_rules")


def move_games(apps: Any, schema_editor: Any) -> None:
    visitors = apps.get_model("library", "Visitor").objects
    for game in apps.get_model("builder", "SavedGame").objects.iterator():
        if not (visitor := visitors.filter(devices__key=game.device).first()):
            visitor = visitors.create()
            visitor.devices.create(key=game.device)
        figures = {players: counts for players, counts in game.figures.items() if "paced" in counts}
        visitor.saved_games.create(figures=figures, **{name: getattr(game, name) for name in UNCHANGED})


class Migration(migrations.Migration):
    dependencies = [("builder", "0001_initial"), ("library", "0001_initial")]

    operations = [
        migrations.RunPython(move_games),
        migrations.DeleteModel(name="SavedGame"),
    ]
