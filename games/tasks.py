import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.models import Heartbeat
from games.services.sweeps import computer_turns, deadlines

logger = logging.getLogger(__name__)


@shared_task
def sweep_deadlines() -> None:
    more = True
    try:
        while more:
            Heartbeat.beat(Heartbeat.CELERY, timezone.now())
            more = any([deadlines.sweep(), computer_turns.play_due()])
    except (OperationalError, InterfaceError) as error:
        logger.warning("Cannot use the database: %s", str(error).partition("\n")[0])
