from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a part of the system last did its work."""

    # The bot was receiving presses.
    LISTENING = "listening"
    # A Celery worker swept deadlines.
    CELERY = "celery"
    # The bot on duty read its clock, while it was not receiving presses.
    CLOCK = "clock"
    # Machines' clocks differ a little. A beat from further ahead means that one was set back.
    CLOCKS_AGREE_WITHIN = timedelta(seconds=4)
    CELERY_QUIET_AFTER = timedelta(seconds=5)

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
    def is_recent(at: datetime | None, within: timedelta) -> bool:
        return at is not None and -Heartbeat.CLOCKS_AGREE_WITHIN <= timezone.now() - at < within

    @staticmethod
    def celery_is_working() -> bool:
        """If not, a server sweeps deadlines and starts jobs in its place."""
        last = Heartbeat.last(Heartbeat.CELERY) if settings.REDIS_URL else None
        return Heartbeat.is_recent(last, Heartbeat.CELERY_QUIET_AFTER)

    @staticmethod
    def last(name: str) -> datetime | None:
        return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()
