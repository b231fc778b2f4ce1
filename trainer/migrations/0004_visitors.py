"""Gives each learner a visitor, and moves their devices to it."""

from typing import Any

from django.db import migrations, models


def make_visitors(apps: Any, schema_editor: Any) -> None:
    visitors = apps.get_model("library", "Visitor").objects
    for learner in apps.get_model("trainer", "Learner").objects.only("pk"):
        learner.visitor = visitors.create()
        learner.save(update_fields=["visitor"])
        for device in learner.devices.all():
            learner.visitor.devices.create(key=device.key)


class Migration(migrations.Migration):
    dependencies = [("library", "0001_initial"), ("trainer", "0003_coming_back")]
    run_before = [("builder", "0002_move_to_library")]

    operations = [
        migrations.AddField(
            model_name="learner",
            name="visitor",
            field=models.OneToOneField("library.visitor", models.CASCADE, null=True, related_name="learner"),
        ),
        migrations.RunPython(make_visitors),
    ]
