"""An uploaded file that is held, and nothing done with it, until its sender has seen a preview."""

from typing import IO

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from games.jobs import files, queuing, running
from games.jobs.long_writes import turn
from games.jobs.work import Work, work_of
from games.models import Job, JobState, Player
from games.models.job import UNQUEUED

HELD_AN_OWNER = 3
GONE = "That file has been dealt with, or is no longer held. If need be, upload it again."


def hold(work: Work, owner: User, file: IO[bytes]) -> Job:
    """Their oldest makes way for it. Raises Refused if the site holds too much."""
    job = queuing.receive(work, owner, file, JobState.HELD)
    for old in owner.job_set.filter(state=JobState.HELD).order_by("-pk")[HELD_AN_OWNER:]:
        queuing.discard(old)
    return job


def held_for(owner_id: int | None) -> QuerySet[Job]:
    since = timezone.now() - queuing.LONGEST_HELD
    return Job.objects.filter(owner=owner_id, state=JobState.HELD, created_at__gte=since)


def go_ahead(job: Job) -> Job:
    """Queue its work, once however often this is called. Returns the job that does it."""
    assert job.owner
    try:
        with turn():
            still_held = held_for(job.owner_id).filter(pk=job.pk)
            is_first = still_held.update(state=JobState.QUEUED, in_line_since=timezone.now())
            if is_first:
                queuing.require_room(job.owner, besides=job)
    except IntegrityError:
        # They uploaded the same file twice, and the other is under way.
        queuing.discard(job)
        return job.owner.job_set.filter(key=job.key).exclude(state__in=UNQUEUED).latest("pk")
    if is_first and work_of(job).may_be_small() and _is_small(job):
        running.take_short_turn(job)
    return job


def _is_small(job: Job) -> bool:
    return len(next(files.pieces(job, is_output=False), b"")) <= running.SMALL_UPLOAD


def use_up(job: Job) -> bool:
    """For a file that is cancelled, or that the caller deals with. False if it has gone."""
    is_ours = held_for(job.owner_id).filter(pk=job.pk).update(state=JobState.RECEIVING)
    if is_ours:
        queuing.discard(job)
    return bool(is_ours)


def discard_naming(player: Player) -> None:
    """Call it before their name is erased."""
    for job in Job.objects.filter(state=JobState.HELD).iterator(chunk_size=10):
        if work_of(job).may_name(player):
            queuing.discard(job)
