import functools
import secrets

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0002_tables_and_nights"),
        ("trainer", "0010_one_form_of_miss"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptHand",
            fields=[
                (
                    "token",
                    models.CharField(
                        default=functools.partial(secrets.token_hex, *(12,)),
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("kept_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("phh", models.TextField()),
                ("summary", models.JSONField()),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="kept_hands", to="library.visitor"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "token",
                    models.CharField(
                        default=functools.partial(secrets.token_hex, *(12,)),
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("size", models.IntegerField()),
                ("you", models.CharField(blank=True, max_length=60)),
                ("skipped", models.IntegerField()),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="library.visitor"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldHand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField()),
                ("line", models.IntegerField()),
                ("text", models.TextField()),
                ("pot", models.FloatField(default=0)),
                ("summary", models.JSONField(null=True)),
                ("fault", models.TextField(blank=True)),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hands", to="trainer.upload"
                    ),
                ),
            ],
        ),
    ]
