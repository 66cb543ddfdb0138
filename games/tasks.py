from celery import shared_task
from django.utils import timezone

from games import computer_turns, deadlines
from games.models import Heartbeat


@shared_task
def sweep_deadlines() -> None:
    more = True
    while more:
        Heartbeat.beat(Heartbeat.CELERY, timezone.now())
        more = any([deadlines.sweep(), computer_turns.play_due()])
