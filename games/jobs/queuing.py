"""Adding jobs, and clearing them away."""

import hashlib
import secrets
from datetime import timedelta
from typing import IO

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from games.jobs import files
from games.jobs.long_writes import turn
from games.jobs.work import Work, as_json, kinds, work_of
from games.models import Job, JobChunk, JobState, Player
from games.models.job import UNQUEUED
from games.refused import Refused

UNFINISHED_AN_OWNER = 3
KEPT_AN_OWNER = 10
# Of all organisers together, since anyone can become one.
ORGANISERS_BYTES = 2**30
KEEP = timedelta(days=1)
RETRY_NEEDED_AFTER = timedelta(hours=1)
# From when its file began to come.
LONGEST_HELD = timedelta(hours=1)
STOPPED = "It was stopped on request."


def queued() -> QuerySet[Job]:
    return Job.objects.filter(state=JobState.QUEUED)


def queue_job(work: Work, *, owner: User | None = None, file: IO[bytes] | None = None) -> Job:
    """Returns the job that is doing this already, if there is one. Raises Refused at a limit."""
    return receive(work, owner, file, JobState.QUEUED)


def receive(work: Work, owner: User | None, file: IO[bytes] | None, then: JobState) -> Job:
    key = _key(work, owner, file)
    if same := queued().filter(key=key).first():
        return same
    job = Job(kind=type(work).__name__, work=as_json(work), key=key, owner=owner)
    job.state = JobState.RECEIVING
    with turn():
        if owner:
            require_room(owner)
        job.save()
    try:
        for data in files.in_pieces(file) if file else ():
            chunk = files.chunk(job, data, is_output=False)
            with turn():
                chunk.save()
        with turn():
            job.state = then
            job.save(update_fields=["state"])
    except IntegrityError:
        # The same request was sent twice at once, and the other was first.
        discard(job)
        return Job.objects.filter(key=key).exclude(state__in=UNQUEUED).latest("pk")
    if owner:
        for old in owner.job_set.exclude(ended_at=None).order_by("-pk")[KEPT_AN_OWNER:]:
            discard(old)
    return job


def _key(work: Work, owner: User | None, file: IO[bytes] | None) -> str:
    digest = hashlib.sha256(f"{type(work).__name__} {owner and owner.pk} {as_json(work)}".encode())
    for data in files.in_pieces(file) if file else ():
        digest.update(data)
    return digest.hexdigest()


def require_room(owner: User, *, besides: Job | None = None) -> None:
    owner = User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    under_way = owner.job_set.filter(ended_at=None).exclude(state=JobState.HELD)
    if under_way.exclude(pk=besides.pk if besides else 0).count() >= UNFINISHED_AN_OWNER:
        raise Refused(f"You have {UNFINISHED_AN_OWNER} jobs under way. Wait for one to end.")
    organisers_files = JobChunk.objects.filter(job__owner__is_superuser=False)
    size = organisers_files.aggregate(size=Sum(Length("packed"), default=0))["size"]
    if size > ORGANISERS_BYTES and not owner.is_superuser:
        raise Refused("The site is holding too many files. Try again later.")


def queue_needed() -> None:
    lately = timezone.now() - RETRY_NEEDED_AFTER
    failed = Job.objects.filter(state=JobState.FAILED, ended_at__gt=lately)
    for kind in kinds().values():
        for work in kind.needed():
            if not failed.filter(key=_key(work, None, None)).exists():
                queue_job(work)


def expired() -> QuerySet[Job]:
    now = timezone.now()
    never_queued = Job.objects.filter(state__in=UNQUEUED, created_at__lt=now - LONGEST_HELD)
    return never_queued | Job.objects.filter(ended_at__lt=now - KEEP)


def discard_expired() -> None:
    for job in expired():
        discard(job)


def stop_job(job: Job) -> None:
    """What it has done stays. The site's own jobs cannot be stopped."""
    stopped = {"state": JobState.FAILED, "ended_at": timezone.now(), "failure": STOPPED}
    if queued().filter(pk=job.pk).exclude(owner=None).update(**stopped):
        files.delete(job.chunks.all())


def redo_without(player: Player) -> None:
    """Call it last in an erasure's transaction. Downloads that named them are made again."""
    jobs = Job.objects.filter(state__in=(JobState.QUEUED, JobState.DONE)).exclude(owner=None)
    afresh = {"state": JobState.QUEUED, "share": 0, "ended_at": None, "crashes": 0}
    unheld = {"holder": "", "held_until": None}
    for job in jobs.order_by("pk"):
        if work := work_of(job).without(player, job):
            # A key of its own, since the same request may have been queued again by now.
            key = secrets.token_hex()
            jobs.filter(pk=job.pk).update(work=as_json(work), key=key, **afresh, **unheld)
            job.chunks.filter(is_output=True).delete()


def discard(job: Job) -> None:
    with turn():
        # First out of sight, so that nobody downloads a part of its file.
        Job.objects.filter(pk=job.pk).update(state=JobState.RECEIVING)
    files.delete(job.chunks.all())
    with turn():
        Job.objects.filter(pk=job.pk).delete()
