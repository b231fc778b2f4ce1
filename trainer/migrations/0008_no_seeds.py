"""Stands apart from 0007, because PostgreSQL cannot alter a table in the transaction that changed its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trainer", "0007_whole_hands")]

    operations = [
        migrations.RemoveField(model_name="hand", name="seed"),
        migrations.RemoveField(model_name="hand", name="fingerprint"),
    ]
