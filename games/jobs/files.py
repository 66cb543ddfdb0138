"""A job's input and output, kept in the database in packed chunks."""

import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db.models import QuerySet

from games.jobs.long_writes import turn
from games.models import Job, JobChunk

CHUNK_BYTES = 2**20
_DELETED_A_TURN = 20


def chunk(job: Job, data: bytes, *, is_output: bool) -> JobChunk:
    return JobChunk(job=job, is_output=is_output, packed=zlib.compress(data, 1))


def in_pieces(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while piece := file.read(CHUNK_BYTES):
        yield piece


def delete(chunks: QuerySet[JobChunk]) -> None:
    while some := list(chunks.values_list("pk", flat=True)[:_DELETED_A_TURN]):
        with turn():
            JobChunk.objects.filter(pk__in=some).delete()


def pieces(job: Job, *, is_output: bool) -> Iterator[bytes]:
    """One query for each, so that a slow reader keeps no cursor open."""
    chunks = job.chunks.filter(is_output=is_output).order_by("pk")
    for pk in list(chunks.values_list("pk", flat=True)):
        yield zlib.decompress(chunks.get(pk=pk).packed)


def whole_input(job: Job) -> bytes:
    """For a small one. Empty if it has just been deleted."""
    chunks = job.chunks.filter(is_output=False).order_by("pk")
    return b"".join(zlib.decompress(each.packed) for each in chunks)


@contextmanager
def input_of(job: Job) -> Iterator[IO[bytes]]:
    # It has no name, so that no crash leaves it behind.
    with tempfile.TemporaryFile() as file:
        file.writelines(pieces(job, is_output=False))
        file.seek(0)
        yield file
