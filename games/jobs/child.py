"""The process that runs jobs. It exists only while there are some, and ends with its parent."""

import os
import signal
import subprocess
import sys
import threading
import time
from datetime import timedelta

from django.db.models import Min
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.jobs.queuing import discard_expired, expired, queue_needed, queued
from games.jobs.running import run_jobs
from games.models import Job

UPKEEP_SECONDS = 60
REST_AFTER_FAILURE_SECONDS = 5
STOP_SECONDS = 2
NICENESS = 10


class JobProcess:
    """The parent's side: a Celery worker's, or else a server's."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._upkeep_at = self._rested_at = 0.0
        self._has_expired = False

    def start_if_needed(self) -> None:
        """Call it about every second. When idle, it costs one indexed query."""
        now = time.monotonic()
        if now >= self._upkeep_at:
            self._upkeep_at = now + UPKEEP_SECONDS
            self._has_expired = expired().exists()
            queue_needed()
        if self._child:
            if self._child.poll() is None:
                return
            self._rested_at = now + (REST_AFTER_FAILURE_SECONDS if self._child.returncode else 0)
            self.stop()
        has_work = self._has_expired or queued().exists()
        # One runner is enough for a site: several would leave presses less of the database.
        if has_work and now >= self._rested_at and not _is_any_held():
            self._has_expired = False
            self._child = subprocess.Popen(
                # -P and PYTHONPATH: the code that we run, whatever the working folder holds.
                [sys.executable, "-P", "-m", "django", "run_jobs"],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.PIPE,
                # Ctrl-C reaches only the parent, which then stops the child in good order.
                process_group=0,
            )
            os.setpriority(os.PRIO_PROCESS, self._child.pid, max(NICENESS, os.nice(0)))

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            try:
                # This closes its input.
                child.communicate(timeout=STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()


def _is_any_held() -> bool:
    return queued().filter(Job.being_held()).exists()


def untaken_for() -> timedelta:
    """How long jobs have waited with none being worked on."""
    since = queued().aggregate(since=Min(Coalesce("held_until", "in_line_since")))["since"]
    if since is None or _is_any_held():
        return timedelta()
    return max(timedelta(), timezone.now() - since)


def run_as_child() -> None:
    """Raises KeyboardInterrupt on SIGTERM, or once input closes, as it does if the parent dies."""

    def watch_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    def stop(*_details: object) -> None:
        # Once only, so that giving the job back is not interrupted too.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=watch_parent, name="parent", daemon=True).start()
    discard_expired()
    run_jobs()
