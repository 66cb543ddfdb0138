"""Run with `celery -A avalon_site worker` and `celery -A avalon_site beat`."""

import os
from logging.config import dictConfig

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "avalon_site.settings")

app = Celery("avalon", broker=settings.REDIS_URL or None, include=["games.tasks"])
app.conf.update(
    task_ignore_result=True,
    broker_connection_max_retries=None,
    beat_scheduler="celery.beat:Scheduler",
    # Deadlines are columns, so a sweep that is lost or late costs nothing: the next one finds them.
    beat_schedule={
        "sweep": {"task": "games.tasks.sweep_deadlines", "schedule": 1, "options": {"expires": 5}}
    },
)


@signals.setup_logging.connect
def use_the_redacting_log(**_details: object) -> None:
    dictConfig(settings.LOGGING)
