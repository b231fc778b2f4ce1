"""Keeps the learner's clock, where they were, the misses they have put right, and a sprint's early stop."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trainer", "0002_hands"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="attempt",
            name="misses",
        ),
        migrations.AddField(
            model_name="attempt",
            name="put_right_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="target",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="utc_offset",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="learner",
            name="bookmark",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="sprint",
            name="stopped",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["learner", "id"], name="in_order"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("put_right_on", None), ("right", False)), fields=["learner", "id"], name="waiting"
            ),
        ),
    ]
