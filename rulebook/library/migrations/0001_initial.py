"""Visitors, their browsers and their saved games."""

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Visitor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"))
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("visitor", models.ForeignKey("library.visitor", models.CASCADE, related_name="devices")),
            ],
        ),
        migrations.CreateModel(
            name="SavedGame",
            fields=[
                ("slug", models.CharField(max_length=60, primary_key=True, serialize=False)),
                ("visitor", models.ForeignKey("library.visitor", models.CASCADE, related_name="saved_games")),
                ("saved_at", models.DateTimeField(db_index=True)),
                ("source", models.TextField()),
                ("whole", models.TextField()),
                ("parent", models.CharField(blank=True, max_length=60)),
                ("written_rules", models.JSONField(default=list)),
                ("figures", models.JSONField(default=dict)),
            ],
        ),
    ]
