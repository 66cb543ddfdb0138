from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def split_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """`briefed` had keys like "7" and "7:offer", and `reminded` had one named "table"."""
    rows = apps.get_model("telegram_bot", "ToldSoFar").objects.using(schema_editor.connection.alias)
    changed = list(rows.all())
    for told in changed:
        by_seat = defaultdict[str, dict[str, Any]](dict)
        for key, value in told.briefed.items():
            seat, _colon, what = key.partition(":")
            if value is not None:
                by_seat[seat][what or "learned"] = value
        told.briefed = by_seat
        told.everyone_reminded_of = told.reminded.pop("table", None)
    _store(rows, changed)


def join_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("telegram_bot", "ToldSoFar").objects.using(schema_editor.connection.alias)
    changed = list(rows.all())
    for told in changed:
        told.briefed = {
            seat if what == "learned" else f"{seat}:{what}": value
            for seat, briefing in told.briefed.items()
            for what, value in briefing.items()
        }
        if told.everyone_reminded_of is not None:
            told.reminded["table"] = told.everyone_reminded_of
    _store(rows, changed)


def _store(rows: models.QuerySet[Any], changed: list[Any]) -> None:
    # Many times faster than bulk_update.
    rows.bulk_create(
        changed,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["briefed", "reminded", "everyone_reminded_of"],
    )


class Migration(migrations.Migration):
    dependencies = [("telegram_bot", "0002_traffic")]

    operations = [
        migrations.RenameModel("Lane", "ChatState"),
        migrations.RenameModel("Telling", "ToldSoFar"),
        migrations.CreateModel(
            name="WaitingCommand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chat_id", models.BigIntegerField()),
                ("message", models.JSONField()),
                ("admins", models.JSONField()),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="toldsofar",
            name="everyone_reminded_of",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.RunPython(split_keys, join_keys),
    ]
