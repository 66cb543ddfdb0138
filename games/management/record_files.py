"""The files of records that commands read and write."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management.base import CommandError, OutputWrapper

from games.records.format import Played, Refusal, Scored
from games.records.reading import read_records

STANDARD_OUTPUT = "-"

Write = Callable[[bytes], object]


def games_in(file: Path, errors: OutputWrapper) -> Iterator[Played]:
    """Each refused line is reported as it is met, and fails the command after the last game.

    A record with only a result has no moves to read, and is passed over.
    """
    refused = passed_over = 0
    try:
        with file.open("rb") as opened:
            for outcome in read_records(opened):
                if isinstance(outcome, Refusal):
                    refused += 1
                    errors.write(str(outcome))
                elif isinstance(outcome, Scored):
                    passed_over += 1
                else:
                    yield outcome
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror or error}") from None
    if passed_over:
        errors.write(f"Games left out, since they have no quests: {passed_over:,}.")
    if refused:
        raise CommandError(f"Refused lines: {refused}. Mend or remove them, and run this again.")


@contextmanager
def writing(file: str, stdout: OutputWrapper) -> Iterator[Write]:
    """A bad path fails on entering. A file is gzipped if its name says so."""
    path = Path(file)
    try:
        if file == STANDARD_OUTPUT:
            yield lambda lines: stdout.write(lines.decode())
        elif path.exists() and not path.is_file():
            with path.open("wb") as device:
                yield device.write
        else:
            with _replacing(path.resolve(), is_packed=path.suffix.lower() == ".gz") as write:
                yield write
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}") from None


@contextmanager
def _replacing(path: Path, *, is_packed: bool) -> Iterator[Write]:
    """A run that fails halfway must not replace the last good file."""
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        # With no time in it, the same records give the same bytes.
        with gzip.GzipFile(draft, "wb", 6, mtime=0) if is_packed else draft.open("wb") as out:
            yield out.write
        draft.replace(path)
