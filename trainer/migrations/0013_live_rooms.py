import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0002_tables_and_nights"),
        ("trainer", "0012_graded_reviews"),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(max_length=24, unique=True)),
                ("code", models.CharField(max_length=8, unique=True)),
                ("network", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("query", models.TextField()),
                ("title", models.TextField()),
                ("length", models.PositiveSmallIntegerField()),
                ("step", models.PositiveIntegerField(default=0)),
                ("lobby_step", models.PositiveIntegerField(default=0)),
                ("stepped_at", models.DateTimeField()),
                ("changes", models.PositiveIntegerField(default=0)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rooms", to="library.device"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("answered_step", models.PositiveIntegerField(null=True)),
                (
                    "device",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="library.device"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="trainer.room",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="RoomQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("attempt", models.JSONField()),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="trainer.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WrongCodes",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("network", models.CharField(max_length=64)),
                ("minute", models.DateTimeField()),
                ("count", models.IntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("network", "minute"), name="one_count_a_minute")],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("answer", models.JSONField()),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("milliseconds", models.IntegerField()),
                ("utc_offset", models.SmallIntegerField()),
                (
                    "guest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="trainer.guest",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("guest", "number"), name="one_reply")],
            },
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(fields=("room", "device"), name="one_place_in_a_room"),
        ),
        migrations.AddConstraint(
            model_name="roomquestion",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_question_at_a_time"),
        ),
    ]
