from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def note_earlier_kicks(apps: Any, schema_editor: Any) -> None:
    """Only the seat remembered them, and only until its player came back."""
    alias = schema_editor.connection.alias
    kicks = apps.get_model("games", "Kick").objects.using(alias)
    seats = apps.get_model("games", "Seat").objects.using(alias)
    for seat in seats.filter(vacancy="kicked", removal_asked_by__isnull=False):
        offers = seat.game.notices.filter(kind="seat_offered", position=seat.position)
        if seat.until_step is not None:
            offers = offers.filter(step__lte=seat.until_step)
        if offer := offers.order_by("pk").last():
            kicks.create(
                game_id=seat.game_id,
                player_id=seat.player_id,
                step=offer.step,
                by_id=seat.removal_asked_by_id,
                at=offer.at,
            )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_notebooks"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="is_barred",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Kick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("staff", models.CharField(blank=True, max_length=150)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("holds", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kicks",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kicks",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_earlier_kicks, migrations.RunPython.noop),
    ]
