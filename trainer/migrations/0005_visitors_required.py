"""Stands apart from 0004, because PostgreSQL cannot alter a table in the transaction that changed its rows."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trainer", "0004_visitors")]

    operations = [
        migrations.AlterField(
            model_name="learner",
            name="visitor",
            field=models.OneToOneField("library.visitor", models.CASCADE, related_name="learner"),
        ),
        migrations.DeleteModel(name="Device"),
    ]
