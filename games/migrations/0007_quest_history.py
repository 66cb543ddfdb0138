import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_jobs"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnwrittenHistory",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="unwritten_history",
                        serialize=False,
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Quest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("team_size", models.PositiveSmallIntegerField()),
                ("fails_needed", models.PositiveSmallIntegerField()),
                ("order", models.PositiveSmallIntegerField(null=True)),
                ("fails", models.PositiveSmallIntegerField(null=True)),
                ("succeeded", models.BooleanField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quests",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("attempt", models.PositiveSmallIntegerField()),
                ("team", models.JSONField()),
                ("is_clean", models.BooleanField()),
                ("approved", models.BooleanField()),
                (
                    "leader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="games.seat",
                    ),
                ),
                (
                    "quest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="games.quest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "proposal",
                        "seat",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("approve", models.BooleanField(null=True)),
                ("on_team", models.BooleanField()),
                ("role", models.CharField(max_length=20)),
                ("side", models.CharField(max_length=4)),
                (
                    "proposal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="games.proposal",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="quest",
            index=models.Index(fields=["number", "succeeded", "game"], name="quest_by_result"),
        ),
        migrations.AddConstraint(
            model_name="quest",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_quest_each"),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(fields=("quest", "step"), name="one_proposal_each"),
        ),
    ]
