"""Seats that are already on offer get their wait, and a kick keeps its author."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def keep_seats(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    offered = seats.filter(
        game__status="playing", until_step=None, vacancy__in=("kicked", "absent")
    )
    for seat in offered.select_related("game"):
        turn = seat.game.setup.get("turn_seconds", 12 * 3600)
        seat.kept_until = timezone.now() + timedelta(seconds=min(max(turn, 300), 24 * 3600))
        offers = seat.game.notices.filter(kind="seat_offered", position=seat.position)
        seat.removal_asked_by_id = offers.order_by("pk").values_list("player", flat=True).last()
        if seat.vacancy == "kicked" and seat.removal_asked_by_id:
            seat.removal_is_impartial = not seat.game.seats.filter(
                player=seat.removal_asked_by_id
            ).exists()
        seat.save(update_fields=["kept_until", "removal_asked_by", "removal_is_impartial"])


class Migration(migrations.Migration):
    dependencies = [("games", "0002_seat_offers_and_editions")]

    operations = [migrations.RunPython(keep_seats, migrations.RunPython.noop)]
