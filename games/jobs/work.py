"""Kinds of job. Subclass Work, and name the class in JOB_KINDS."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import IO, ClassVar, Self

import msgspec
from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from django.utils.module_loading import import_string

from games.jobs.long_writes import turn
from games.models import Job, Player


class Pacing:
    """How long work writes, and says how far it is, when no job is doing it."""

    def step(self, share: float | None = None) -> AbstractContextManager[None]:
        """A short transaction. A job's also saves its work's fields, and the share done, 0 to 1."""
        return turn()

    def report(self, share: float) -> None:
        """For a stretch that cannot be put aside. Other jobs may have a turn within this call."""


class JobRun(Pacing, ABC):
    """What a job's work has to hand."""

    job: Job

    @abstractmethod
    def input(self) -> AbstractContextManager[IO[bytes]]:
        """The file that was queued with the job."""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Add to the download. Call it within a step."""

    @abstractmethod
    def replace_download(self, file: IO[bytes]) -> None:
        """Call it outside a step."""


class Work(msgspec.Struct):
    """Its fields are what was asked for and, with defaults, where to carry on."""

    title: ClassVar[str]

    def steps(self, run: JobRun) -> Iterator[None]:
        """Carry on from what the fields say: read with no lock, write in `run.step()`, and yield.

        The job can be put aside at any yield, or be killed anywhere. Raise Refused to give up.
        """
        raise NotImplementedError

    @classmethod
    def needed(cls) -> Iterable[Self]:
        """What the site needs without anyone asking. Called every minute, so keep it cheap."""
        return ()

    def summary(self) -> str:
        """What has been done so far, in a sentence."""
        return ""

    def problems(self) -> list[str]:
        return []

    def download_name(self) -> str:
        """Empty unless it ends in a download."""
        return ""

    def leads_to(self) -> str:
        """The address of the page to go on to."""
        return ""

    def may_be_small(self) -> bool:
        """If so, it gets a short turn in the request that starts it."""
        return True

    def preview(self, job: Job) -> object:
        """What its file holds, for admin/jobs/preview.html. None if it has a page of its own."""
        return None

    def may_name(self, player: Player) -> bool:
        """Whether its file, while it is held, must go when this player is erased."""
        # A file of games is too large to search, but names only people who have played.
        return player.seats.exists()

    def is_allowed(self, user: User) -> bool:
        """Whether they could ask for this now."""
        return user.is_superuser

    def without(self, player: Player, job: Job) -> Self | None:
        """The work to start over with, if its download may name this player, who is erased."""
        return None


@cache
def kinds() -> dict[str, type[Work]]:
    return {kind.__name__: kind for kind in map(import_string, settings.JOB_KINDS)}


def work_of(job: Job) -> Work:
    return msgspec.json.decode(job.work, type=kinds()[job.kind])


def as_json(work: Work) -> str:
    return msgspec.json.encode(work).decode()


def may_see(user: User | AnonymousUser, job: Job) -> bool:
    if not (isinstance(user, User) and user.is_active and user.is_staff):
        return False
    return user.is_superuser or (job.owner_id in (None, user.pk) and work_of(job).is_allowed(user))


def request_by(user: User) -> HttpRequest:
    """For asking the admin what this user may see."""
    request = HttpRequest()
    request.user = user
    return request
