"""Makes room for each hand's own rules and cards."""

from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("trainer", "0005_visitors_required")]

    operations = [
        migrations.CreateModel(
            name="GameFile",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="hand",
            name="game_file",
            field=models.ForeignKey("trainer.gamefile", models.PROTECT, null=True, related_name="hands"),
        ),
        migrations.AddField(model_name="hand", name="shuffles", field=models.JSONField(default=list)),
        migrations.AddField(model_name="hand", name="played_at", field=models.DateTimeField(default=timezone.now)),
    ]
