"""Doing jobs, a turn at a time. Any number of processes can: a job has one holder."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta
from typing import IO

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from games.jobs import files
from games.jobs.long_writes import turn
from games.jobs.queuing import discard_chunks, queue_needed, queued
from games.jobs.work import Work, as_json, work_of
from games.models import Job, JobState
from games.models.job import LEASE
from games.refused import Refused

logger = logging.getLogger(__name__)

# How long a job keeps the runner while another waits.
TURN_SECONDS = 2.0
MOST_CRASHES = 3
GAVE_UP = (
    f"It broke off {MOST_CRASHES} times at the same place, so it was given up. "
    "The site’s log may say why."
)


class _Lost(Exception):
    """The job was deleted, or its lease ran out and another runner has it."""


def waiting() -> QuerySet[Job]:
    return queued().exclude(Job.being_held())


def run_jobs() -> None:
    """Until none is waiting."""
    while job := waiting().order_by("in_line_since", "pk").first():
        take_turn(job)
        # More may have become needed while the job that does it was about to end.
        queue_needed()


def take_turn(job: Job) -> None:
    """Does nothing if another runner has it."""
    holder = secrets.token_hex(16)
    # Counted as a crash beforehand, since a process that is killed can record nothing.
    claim = {"holder": holder, "held_until": timezone.now() + LEASE, "crashes": F("crashes") + 1}
    if waiting().filter(pk=job.pk).update(**claim):
        with suppress(_Lost, Job.DoesNotExist):
            _HeldJob(Job.objects.get(pk=job.pk, holder=holder)).take_turn()


class _HeldJob:
    """The JobRun that work is given. Each write first checks that the job is still ours."""

    work: Work

    def __init__(self, job: Job) -> None:
        self.job = job
        self._ours = queued().filter(pk=job.pk, holder=job.holder)

    @contextmanager
    def step(self, share: float | None = None) -> Iterator[None]:
        with turn():
            yield
            self.job.share = self.job.share if share is None else share
            self._update(work=as_json(self.work), share=self.job.share, crashes=1)
        self.job.crashes = 1

    def input(self) -> AbstractContextManager[IO[bytes]]:
        return files.input_of(self.job)

    def write(self, data: bytes) -> None:
        files.chunk(self.job, data, is_output=True).save()

    def take_turn(self) -> None:
        try:
            with self._renewing():
                is_done = self._work()
        except Refused as refusal:
            self._end(JobState.FAILED, failure=str(refusal))
        except _Lost:
            raise
        except (KeyboardInterrupt, OperationalError, InterfaceError):
            # Being told to stop, or losing the database, is not the job's fault.
            with suppress(DatabaseError, InterfaceError, _Lost):
                self._give_back(self.job.crashes - 1)
            raise
        except Exception:
            logger.exception("Job %s (%s) failed", self.job.pk, self.job.kind)
            self._give_back(self.job.crashes)
        else:
            if is_done:
                self._end(JobState.DONE, work=as_json(self.work), share=1)
            else:
                self._give_back(0)

    def _work(self) -> bool:
        if self.job.crashes > MOST_CRASHES:
            raise Refused(GAVE_UP)
        self.work, owner = work_of(self.job), self.job.owner
        if owner and not (owner.is_active and owner.is_staff and self.work.is_allowed(owner)):
            raise Refused("Whoever asked for it is no longer allowed to.")
        ends_at = None
        for _step in self.work.steps(self):
            # Timed from the first step, since finding its place again may take a while.
            ends_at = ends_at or time.monotonic() + TURN_SECONDS
            if time.monotonic() >= ends_at and waiting().exclude(pk=self.job.pk).exists():
                return False
        return True

    def _update(self, **columns: object) -> None:
        if not self._ours.update(**columns):
            raise _Lost

    def _give_back(self, crashes: int) -> None:
        # All of an owner's jobs go to the back, so that having several wins no more turns.
        now = timezone.now()
        with turn():
            queued().filter(owner=self.job.owner_id).update(in_line_since=now)
            last = now + timedelta(microseconds=1)
            self._update(holder="", held_until=None, crashes=crashes, in_line_since=last)

    def _end(self, state: JobState, **columns: object) -> None:
        self._update(state=state, ended_at=timezone.now(), holder="", held_until=None, **columns)
        chunks = self.job.chunks.all()
        is_download = state == JobState.DONE and self.work.download_name()
        discard_chunks(chunks.filter(is_output=False) if is_download else chunks)

    @contextmanager
    def _renewing(self) -> Iterator[None]:
        """From a thread, so that a slow step is not taken for a crash."""
        over = threading.Event()

        def renew() -> None:
            while not over.wait(LEASE.total_seconds() / 4):
                with suppress(DatabaseError, InterfaceError):
                    self._ours.all().update(held_until=timezone.now() + LEASE)
                connection.close()

        threading.Thread(target=renew, name="lease", daemon=True).start()
        try:
            yield
        finally:
            over.set()
