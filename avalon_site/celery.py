"""Run with `celery -A avalon_site worker` and `celery -A avalon_site beat`."""

import os
from contextlib import suppress
from logging.config import dictConfig

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from avalon_site.cli import one_clear_line, refuse_a_later_database

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "avalon_site.settings")

with one_clear_line():
    if not settings.REDIS_URL:
        raise ImproperlyConfigured("Celery needs REDIS_URL. `avalon serve` runs without either.")

app = Celery("avalon", broker=settings.REDIS_URL, include=["games.tasks"])
app.conf.update(
    task_ignore_result=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_connect_timeout": 5, "socket_timeout": 30},
    # One process, so that killing it leaves no orphan. Add workers for more.
    worker_pool="solo",
    worker_concurrency=1,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    beat_scheduler="avalon_site.beat:EverySecond",
    # Deadlines and jobs are rows, so a lost or late task costs nothing: the next one finds them.
    beat_schedule={
        task: {"task": f"games.tasks.{task}", "schedule": 1, "options": {"expires": 5}}
        for task in ("sweep_deadlines", "start_jobs")
    },
)


@signals.setup_logging.connect
def use_the_redacting_log(**_details: object) -> None:
    dictConfig(settings.LOGGING)


@signals.worker_init.connect
def check_the_database(**_details: object) -> None:
    # One that is away may be back in a moment, and each task waits for that.
    with one_clear_line(), suppress(DatabaseError):
        refuse_a_later_database()
