"""A job's input and output, kept in the database in packed chunks."""

import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from games.models import Job, JobChunk

CHUNK_BYTES = 2**20


def chunk(job: Job, data: bytes, *, is_output: bool) -> JobChunk:
    return JobChunk(job=job, is_output=is_output, packed=zlib.compress(data, 1))


def pieces(job: Job, *, is_output: bool) -> Iterator[bytes]:
    """One query for each, so that a slow reader keeps no cursor open."""
    chunks = job.chunks.filter(is_output=is_output).order_by("pk")
    for pk in list(chunks.values_list("pk", flat=True)):
        yield zlib.decompress(chunks.get(pk=pk).packed)


@contextmanager
def input_of(job: Job) -> Iterator[IO[bytes]]:
    # It has no name, so that no crash leaves it behind.
    with tempfile.TemporaryFile() as file:
        file.writelines(pieces(job, is_output=False))
        file.seek(0)
        yield file
