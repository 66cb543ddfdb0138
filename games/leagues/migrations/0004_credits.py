"""Moves each result's credits from JSON to rows, as stored: nothing is scored again."""

import json
from itertools import groupby
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

# A credit was an array of these.
STORED = (
    *("player_id", "is_good", "won", "weight", "win_points", "bonus", "timeout_penalty"),
    *("walk_out_penalty", "rating", "rating_change", "rated_games"),
)
COLUMNS = ("result_id", "season_id", "points", *STORED)
RESULTS_AT_ONCE = 2000


def points_of(credit: list[float]) -> float:
    win, bonus, timeouts, walk_out = credit[4:8]
    return round(win + bonus - timeouts - walk_out, 1)


def to_rows(apps: Any, schema_editor: Any) -> None:
    # In SQL: models would be ten times slower, and here `credits` names a column and a relation.
    select = "SELECT id, season_id, credits FROM leagues_result WHERE id > %s ORDER BY id LIMIT %s"
    values = ", ".join(["%s"] * len(COLUMNS))
    insert = f"INSERT INTO leagues_credit ({', '.join(COLUMNS)}) VALUES ({values})"
    with schema_editor.connection.cursor() as cursor:
        last = 0
        while True:
            cursor.execute(select, [last, RESULTS_AT_ONCE])
            if not (results := cursor.fetchall()):
                return
            rows = [
                (result, season, points_of(credit), *credit)
                for result, season, stored in results
                for credit in json.loads(stored)
            ]
            cursor.executemany(insert, rows)
            last = results[-1][0]


def to_json(apps: Any, schema_editor: Any) -> None:
    credits = apps.get_model("leagues", "Credit").objects.using(schema_editor.connection.alias)
    rows = credits.order_by("result_id", "pk").values_list("result_id", *STORED)
    stored = [
        (json.dumps([row[1:] for row in own]), result)
        for result, own in groupby(rows, key=lambda row: row[0])
    ]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE leagues_result SET credits = %s WHERE id = %s", stored)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("leagues", "0003_fold_invited_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Credit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_good", models.BooleanField()),
                ("won", models.BooleanField()),
                ("weight", models.FloatField()),
                ("win_points", models.FloatField()),
                ("bonus", models.IntegerField()),
                ("timeout_penalty", models.IntegerField()),
                ("walk_out_penalty", models.IntegerField()),
                ("points", models.FloatField()),
                ("rating", models.FloatField()),
                ("rating_change", models.FloatField()),
                ("rated_games", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="credits",
                        to="games.player",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credits",
                        to="leagues.result",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credits",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [
                    models.Index(
                        fields=[
                            "season",
                            "player",
                            "win_points",
                            "bonus",
                            "result",
                            "won",
                            "weight",
                            "timeout_penalty",
                            "walk_out_penalty",
                        ],
                        name="credit_totals",
                    ),
                    models.Index(fields=["player", "season", "rated_games"], name="credit_latest"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("result", "player"), name="one_credit_each")
                ],
            },
        ),
        migrations.RunPython(to_rows, to_json),
        migrations.RemoveField(model_name="result", name="credits"),
    ]
