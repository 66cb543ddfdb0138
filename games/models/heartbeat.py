from datetime import datetime

from django.db import models


class Heartbeat(models.Model):
    """When a part of the system last did its work."""

    # The bot was receiving presses.
    LISTENING = "listening"
    # A Celery worker swept deadlines.
    CELERY = "celery"

    name = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def beat(name: str, at: datetime) -> None:
        Heartbeat.objects.bulk_create(
            [Heartbeat(name, at)],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["at"],
        )

    @staticmethod
    def last(name: str) -> datetime | None:
        return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()
