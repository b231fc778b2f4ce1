"""Tables, and their nights."""

import django.db.models.deletion
from django.db import migrations, models

import rulebook.library.models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="HomeTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("regulars", models.JSONField(default=list)),
                ("rules", models.JSONField(default=dict)),
                ("other_rules", models.JSONField(default=dict)),
                ("favourites", models.JSONField(default=list)),
                ("rulings", models.JSONField(default=list)),
                (
                    "visitor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="table", to="library.visitor"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=rulebook.library.models.new_night_key, max_length=24, unique=True)),
                ("origin", models.CharField(max_length=64)),
                ("day", models.DateField()),
                ("changed_at", models.DateTimeField()),
                ("own_rules", models.JSONField(null=True)),
                ("state", models.JSONField()),
                ("earlier", models.JSONField(default=list)),
                ("step", models.PositiveIntegerField(default=0)),
                ("thumbs", models.JSONField(default=dict)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="nights", to="library.hometable"
                    ),
                ),
            ],
            options={
                "ordering": ("-changed_at", "-pk"),
                "constraints": [models.UniqueConstraint(fields=("table", "origin"), name="one_copy_of_a_night")],
            },
        ),
    ]
