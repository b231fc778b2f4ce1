"""Lets each kind of sprint have its own best score."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trainer", "0008_no_seeds")]

    operations = [migrations.AddField("sprint", "kind", models.TextField(blank=True, db_default=""))]
