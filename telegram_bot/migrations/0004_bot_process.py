from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_bots_heartbeats(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    beats = apps.get_model("games", "Heartbeat").objects.using(schema_editor.connection.alias)
    beats.filter(name__startswith="bot:").delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("telegram_bot", "0003_typed_outbox")]

    operations = [
        migrations.CreateModel(
            name="BotProcess",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("rank", models.PositiveBigIntegerField()),
                ("checked_in_at", models.DateTimeField()),
            ],
        ),
        migrations.RunPython(drop_bots_heartbeats, migrations.RunPython.noop),
    ]
