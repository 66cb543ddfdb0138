from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_ENDINGS = {
    "good": ("three_successes", "assassin_missed", "assassin_lapsed"),
    "evil": ("assassin_hit", "three_fails", "five_rejections"),
}


def fill_winners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    summaries = apps.get_model("stats", "GameSummary").objects.using(schema_editor.connection.alias)
    for winner, endings in _ENDINGS.items():
        summaries.filter(ending__in=endings).update(winner=winner)
    # PostgreSQL makes no index on a table that has checks of foreign keys still to run.
    schema_editor.connection.check_constraints([summaries.model._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="gamesummary",
            name="summary_by_deck",
        ),
        migrations.RemoveIndex(
            model_name="gamesummary",
            name="summary_by_day",
        ),
        migrations.RemoveIndex(
            model_name="gamesummary",
            name="summary_by_length",
        ),
        migrations.RemoveIndex(
            model_name="gamesummary",
            name="summary_by_group",
        ),
        migrations.AddField(
            model_name="gamesummary",
            name="winner",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AlterField(
            model_name="gamesummary",
            name="length",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="gamesummary",
            name="proposals",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="gamesummary",
            name="quests",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="gamesummary",
            name="timeouts",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="seatsummary",
            name="role",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.RunPython(fill_winners, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=[
                    "deck",
                    "size",
                    "winner",
                    "ending",
                    "lancelots_swapped",
                    "proposals",
                    "quests",
                    "timeouts",
                    "day",
                    "with_computers",
                    "group",
                ],
                name="summary_by_deck",
            ),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=["day", "winner", "with_computers", "size", "group"], name="summary_by_day"
            ),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=["length", "winner", "day", "with_computers", "size", "group"],
                name="summary_by_length",
            ),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=["group", "with_computers", "winner", "day"], name="summary_by_group"
            ),
        ),
    ]
