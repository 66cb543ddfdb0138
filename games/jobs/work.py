"""Kinds of job. Subclass Work, and name the class in JOB_KINDS."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import IO, ClassVar, Protocol, Self

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.utils.module_loading import import_string

from games.models import Job, Player


class JobRun(Protocol):
    """What a job's work has to hand."""

    job: Job

    def step(self, share: float | None = None) -> AbstractContextManager[None]:
        """A short transaction. It also saves the work's fields, and the share done, from 0 to 1."""

    def input(self) -> AbstractContextManager[IO[bytes]]:
        """The file that was queued with the job."""

    def write(self, data: bytes) -> None:
        """Add to the download. Call it within a step."""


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

    def is_allowed(self, owner: User) -> bool:
        """Whether whoever asked for it still may."""
        return owner.is_superuser

    def may_name(self, player: Player, job: Job) -> bool:
        """Whether the job must not be kept once this player is erased."""
        return False


@cache
def kinds() -> dict[str, type[Work]]:
    return {kind.__name__: kind for kind in map(import_string, settings.JOB_KINDS)}


def work_of(job: Job) -> Work:
    return msgspec.json.decode(job.work, type=kinds()[job.kind])


def as_json(work: Work) -> str:
    return msgspec.json.encode(work).decode()
