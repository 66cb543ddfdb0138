import secrets
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from games.leagues.services.people.spelling import first_name_of


def make_guests(apps: Any, schema_editor: Any) -> None:
    """One for each person, entered since then in every season whose roster had them."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    guests, entered = {}, set()
    for row in rows("leagues", "Invitation").select_related("season").order_by("pk"):
        league = row.season.league_id
        key = league, row.telegram_id or (row.username and f"@{row.username}") or row.folded_name
        if key not in guests:
            guests[key] = rows("games", "Player").create(
                name=row.name or "Guest", record_key=secrets.token_hex(8)
            )
            rows("leagues", "Guest").create(
                player=guests[key],
                league_id=league,
                username=row.username,
                telegram_id=row.telegram_id,
                first_name=first_name_of(row.name),
            )
        if (key, row.season_id) not in entered:
            entered.add((key, row.season_id))
            rows("leagues", "Entry").create(
                season=row.season,
                player=guests[key],
                state="entered",
                changes=[[row.at.timestamp(), True]],
            )
    # PostgreSQL alters no table while its new rows wait to be checked.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_notebooks"),
        ("leagues", "0006_trail_details"),
    ]

    operations = [
        migrations.AddField(
            model_name="correction",
            name="other",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="news",
            name="kind",
            field=models.CharField(
                choices=[
                    ("season", "Season"),
                    ("entry", "Entry"),
                    ("pending", "Pending"),
                    ("double", "Double"),
                    ("organiser", "Organiser"),
                    ("check_in", "Check In"),
                    ("draw", "Draw"),
                    ("table_open", "Table Open"),
                    ("winners", "Winners"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="guest",
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("username", models.CharField(blank=True, db_index=True, max_length=64)),
                ("telegram_id", models.BigIntegerField(blank=True, db_index=True, null=True)),
                ("first_name", models.CharField(blank=True, db_index=True, max_length=60)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "into",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PossibleDouble",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rejected", models.BooleanField(default=False)),
                (
                    "into",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="possible_doubles",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moved", models.JSONField()),
                (
                    "into",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transfers",
                        to="leagues.season",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="merge",
            constraint=models.UniqueConstraint(fields=("league", "player"), name="one_merge_each"),
        ),
        migrations.AddConstraint(
            model_name="possibledouble",
            constraint=models.UniqueConstraint(
                fields=("league", "player", "into"), name="one_question_each"
            ),
        ),
        migrations.RunPython(make_guests, migrations.RunPython.noop),
        migrations.DeleteModel(name="Invitation"),
    ]
