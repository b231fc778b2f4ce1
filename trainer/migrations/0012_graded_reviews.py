"""A review is now data. One that was stored as sentences moves to a field that is only shown."""

from typing import Any

from django.db import migrations, models


def number_mistakes(apps: Any, schema_editor: Any) -> None:
    """Each is given the last choice of its hand at which it was made."""
    mistakes = apps.get_model("trainer", "Mistake").objects
    for pk, key, review in list(mistakes.values_list("pk", "key", "hand__old_review")):
        places = [place for place, remark in enumerate(review or ()) if remark["mistake"] == key]
        mistakes.filter(pk=pk).update(choice=max(places, default=0))


class Migration(migrations.Migration):
    dependencies = [("trainer", "0011_replays")]

    operations = [
        migrations.RenameField("hand", "review", "old_review"),
        migrations.AddField("hand", "review", models.JSONField(null=True)),
        migrations.AddField("mistake", "choice", models.SmallIntegerField(default=0)),
        migrations.AddField("mistake", "cost", models.FloatField(default=0)),
        migrations.RunPython(number_mistakes, migrations.RunPython.noop),
    ]
