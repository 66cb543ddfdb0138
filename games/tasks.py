"""What Celery does. Without it, the bot sweeps and a server starts the jobs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task, signals
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.jobs.child import JobProcess
from games.models import Heartbeat
from games.services.sweeps import computer_turns, deadlines

logger = logging.getLogger(__name__)

_jobs = JobProcess()


@contextmanager
def _if_the_database_answers() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        logger.warning("Cannot use the database: %s", str(error).partition("\n")[0])


@shared_task
def sweep_deadlines() -> None:
    more = True
    with _if_the_database_answers():
        while more:
            Heartbeat.beat(Heartbeat.CELERY, timezone.now())
            more = any([deadlines.sweep(), computer_turns.play_due()])


@shared_task
def start_jobs() -> None:
    """They run in a child of the worker, so that no sweep waits behind one."""
    with _if_the_database_answers():
        _jobs.start_if_needed()


@signals.worker_shutdown.connect
def stop_jobs(**_details: object) -> None:
    _jobs.stop()
