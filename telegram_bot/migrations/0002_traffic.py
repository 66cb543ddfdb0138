from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

STEP, REPLY, UNASKED, SPARE = 1, 2, 3, 4
FORMER_SPARE = 3
REPLIES, GAMES, EDITS, TIMEOUTS, PROMPTS, UPKEEP, PRIVATE, SOLO = range(8)


def sort_what_is_queued(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    queued = apps.get_model("telegram_bot", "Delivery").objects.using(
        schema_editor.connection.alias
    )
    queued.filter(priority=FORMER_SPARE).update(priority=SPARE)
    is_unasked = Q(kind="your_move") | Q(kind__startswith="league_") & ~Q(kind="league_link")
    queued.filter(is_unasked, priority=REPLY).update(priority=UNASKED)
    # The last that fits decides.
    for traffic, fits in (
        (REPLIES, Q(chat_id__lt=0, priority__lte=REPLY)),
        (PRIVATE, Q(chat_id__gt=0, priority=REPLY)),
        (GAMES, Q(priority=STEP)),
        (PROMPTS, Q(priority=UNASKED)),
        (SOLO, Q(chat_id__gt=0, kind__in=["step", "edit", "probe", "tidy"])),
    ):
        queued.filter(fits).update(traffic=traffic)


class Migration(migrations.Migration):
    dependencies = [("telegram_bot", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="delivery", name="delivery_order"),
        migrations.AlterField(
            model_name="delivery",
            name="priority",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Lookup"), (1, "Step"), (2, "Reply"), (3, "Unasked"), (4, "Spare")]
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="traffic",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "Replies"),
                    (1, "Games"),
                    (2, "Edits"),
                    (3, "Timeouts"),
                    (4, "Prompts"),
                    (5, "Upkeep"),
                    (6, "Private"),
                    (7, "Solo"),
                ],
                default=UPKEEP,
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["traffic", "due_at"], name="delivery_lines"),
        ),
        migrations.RunPython(sort_what_is_queued),
    ]
