from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_AT_A_TIME = 500


def fill_options(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    summaries = apps.get_model("stats", "GameSummary").objects.using(schema_editor.connection.alias)
    games_with = defaultdict(list)
    for game, setup in summaries.values_list("game", "game__setup").iterator():
        if options := setup.get("options"):
            keys = (f"{field}={value}".lower() for field, value in options.items())
            games_with[" ".join(sorted(keys))].append(game)
    for options, games in games_with.items():
        for first in range(0, len(games), _AT_A_TIME):
            summaries.filter(game__in=games[first : first + _AT_A_TIME]).update(options=options)
    # PostgreSQL makes no index on a table that has checks of foreign keys still to run.
    schema_editor.connection.check_constraints([summaries.model._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [("stats", "0004_awards")]

    operations = [
        migrations.AddField(
            model_name="gamesummary",
            name="options",
            field=models.CharField(blank=True, db_default="", default="", max_length=300),
        ),
        migrations.RunPython(fill_options, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=["options", "winner", "day", "with_computers", "size", "group"],
                name="summary_by_options",
            ),
        ),
    ]
