"""Making a backup."""

import os
import signal
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from avalon_site.backups.format import (
    FORMAT,
    LONGEST_ROW,
    CannotBackUp,
    Heading,
    Tables,
    applied_tables,
    columns_of,
)
from avalon_site.schema import latest_applied, read_migrations

# A line ends with the row that takes it past this.
LINE_BYTES = 2**18
ROWS_FETCHED = 200
# Uploads and downloads last a day, and what the site needs is queued again by itself.
LEFT_OUT = ("games_job", "games_jobchunk")
_GZIP = 16 + zlib.MAX_WBITS


@contextmanager
def sigterm_as_interrupt() -> Iterator[None]:
    """So that what is half written is cleared away, as after Ctrl-C."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that all see one moment, and hold up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # atomic() would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()
        else:
            lock = lock_statement(applied_tables(read_migrations()), "ACCESS SHARE")
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                # To a snapshot taken during a restore, every table would look empty.
                cursor.execute(lock)
                yield


def lock_statement(tables: Tables, mode: str) -> str:
    return f"LOCK {', '.join(map(connection.ops.quote_name, tables))} IN {mode} MODE"


def save_backup(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".unfinished-", delete=False) as draft:
        try:
            write_backup(draft.file)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).rename(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def write_backup(file: IO[bytes]) -> None:
    """Call it in a snapshot, or with every table locked."""
    # Not GzipFile, which ends even an interrupted file as if it were whole.
    packer = zlib.compressobj(wbits=_GZIP)
    for line in _lines():
        file.write(packer.compress(line + b"\n"))
    file.write(packer.flush())


def _lines() -> Iterator[bytes]:
    loader = read_migrations()
    tables, migrations = applied_tables(loader), latest_applied(loader)
    columns, counts = columns_of(tables), dict.fromkeys(tables, 0)
    yield msgspec.json.encode(Heading(FORMAT, timezone.now(), columns, migrations))
    for table, model in tables.items():
        if table in LEFT_OUT:
            continue
        rows = model._base_manager.order_by().values_list(*columns[table]).iterator(ROWS_FETCHED)
        for some in _linefuls(table, map(msgspec.json.encode, rows)):
            counts[table] += len(some)
            yield b'{"table":"%b","rows":[%b]}' % (table.encode(), b",".join(some))
    yield msgspec.json.encode({"end": counts})


def _linefuls(table: str, rows: Iterable[bytes]) -> Iterator[list[bytes]]:
    some, size = [], 0
    for row in rows:
        if len(row) > LONGEST_ROW:
            raise CannotBackUp(f"a row of {table} is over {LONGEST_ROW >> 20} MB")
        some.append(row)
        size += len(row)
        if size >= LINE_BYTES:
            yield some
            some, size = [], 0
    if some:
        yield some
