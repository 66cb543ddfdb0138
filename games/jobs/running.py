"""Doing jobs, a turn at a time. Any number of processes can: a job has one holder."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta
from typing import IO

from django.contrib.auth.models import User
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from games.jobs import files
from games.jobs.long_writes import turn
from games.jobs.queuing import queue_job, queue_needed, queued
from games.jobs.work import JobRun, Work, as_json, may_see, work_of
from games.models import Job, JobState
from games.models.job import LEASE
from games.refused import Refused

logger = logging.getLogger(__name__)

# How long a job keeps the runner while another waits.
TURN_SECONDS = 2.0
REPORT_SECONDS = 0.5
# How many jobs can wait in memory, in `report`, while another has a turn.
MOST_PAUSED = 2
SMALL_UPLOAD = 2**16
SECONDS_IN_A_REQUEST = 0.5
MOST_CRASHES = 3
GAVE_UP = (
    f"It broke off {MOST_CRASHES} times at the same place, so it was given up. "
    "The site’s log may say why."
)


class _Lost(Exception):
    """The job was deleted, or its lease ran out and another runner has it."""


def waiting() -> QuerySet[Job]:
    """In the order of their turns."""
    return queued().exclude(Job.being_held()).order_by("in_line_since", "pk")


def run_jobs() -> None:
    """Until none is waiting."""
    while job := waiting().first():
        take_turn(job)
        # More may have become needed while the job that does it was about to end.
        queue_needed()


def start_job(work: Work, owner: User) -> Job:
    job = queue_job(work, owner=owner)
    if work.may_be_small():
        take_short_turn(job)
    return job


def take_short_turn(job: Job) -> None:
    """For what may be small, since this takes less than starting a process."""
    take_turn(job, seconds=SECONDS_IN_A_REQUEST, may_pause=0)


def take_turn(job: Job, *, seconds: float | None = None, may_pause: int = MOST_PAUSED) -> None:
    """Does nothing if another runner has it. With no `seconds`, it goes on until another waits."""
    holder = secrets.token_hex(16)
    # Counted as a crash beforehand, since a process that is killed can record nothing.
    claim = {"holder": holder, "held_until": timezone.now() + LEASE, "crashes": F("crashes") + 1}
    with turn():
        is_ours = waiting().filter(pk=job.pk).update(**claim)
    if is_ours and (held := Job.objects.filter(pk=job.pk, holder=holder).first()):
        with suppress(_Lost):
            _HeldJob(held, seconds, may_pause).take_turn()


class _HeldJob(JobRun):
    """Each write is undone unless the job is still ours."""

    work: Work

    def __init__(self, job: Job, seconds: float | None, may_pause: int) -> None:
        self.job, self._seconds, self._may_pause = job, seconds, may_pause
        self._ours = queued().filter(pk=job.pk, holder=job.holder)
        self._reported_at = self._paused_at = time.monotonic()

    @contextmanager
    def step(self, share: float | None = None) -> Iterator[None]:
        with turn():
            yield
            self._save_progress(share or 0, crashes=1)
        self.job.crashes = 1

    def report(self, share: float) -> None:
        if time.monotonic() - self._reported_at >= REPORT_SECONDS:
            self._save_progress(share)
            self._reported_at = time.monotonic()
        if self._may_pause and time.monotonic() - self._paused_at >= TURN_SECONDS:
            if other := waiting().exclude(pk=self.job.pk).first():
                take_turn(other, seconds=TURN_SECONDS, may_pause=self._may_pause - 1)
            self._paused_at = time.monotonic()

    def input(self) -> AbstractContextManager[IO[bytes]]:
        return files.input_of(self.job)

    def write(self, data: bytes) -> None:
        files.chunk(self.job, data, is_output=True).save()

    def replace_download(self, file: IO[bytes]) -> None:
        with turn():
            self._save_progress(0)
            self.job.chunks.filter(is_output=True).delete()
        for data in files.in_pieces(file):
            chunk = files.chunk(self.job, data, is_output=True)
            with turn():
                self._save_progress(0)
                chunk.save()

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
        if owner and not may_see(owner, self.job):
            raise Refused("Whoever asked for it is no longer allowed to.")
        ends_at, others = None, waiting().exclude(pk=self.job.pk)
        seconds = TURN_SECONDS if self._seconds is None else self._seconds
        for _step in self.work.steps(self):
            # Timed from the first step, since finding its place again may take a while.
            ends_at = ends_at or time.monotonic() + seconds
            if time.monotonic() >= ends_at and (self._seconds is not None or others.exists()):
                return False
        return True

    def _save_progress(self, share: float, **columns: object) -> None:
        # A stretch that is done again does not move the bar back.
        self.job.share = max(self.job.share, share)
        self._update(work=as_json(self.work), share=self.job.share, **columns)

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
        # A download keeps its input too, in case it must be made again.
        if not (state == JobState.DONE and self.work.download_name()):
            files.delete(self.job.chunks.all())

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
