"""A backup is every table at one moment, as gzipped JSON lines that fit either database."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from typing import IO, Any

import msgspec
from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.models import Model
from django.utils import timezone

from games.models import Game, Player
from games.restoring import resume_live_games

ROWS_A_LINE = 500
LONGEST_LINE = 2**26
LOCK_TRIES = 100


class CannotRestore(Exception):
    pass


class Heading(msgspec.Struct, tag="avalon backup", tag_field="format"):
    made_at: datetime
    columns: dict[str, list[str]]


class Rows(msgspec.Struct):
    table: str
    rows: list[list[Any]]


def write_backup(file: IO[bytes]) -> None:
    with _snapshot(), gzip.GzipFile("", "wb", 6, file) as packed:
        packed.write(msgspec.json.encode(Heading(timezone.now(), _columns())) + b"\n")
        columns = _columns()
        for table, model in _models().items():
            rows = model._base_manager.order_by().values_list(*columns[table]).iterator()
            while some := list(islice(rows, ROWS_A_LINE)):
                packed.write(msgspec.json.encode(Rows(table, some)) + b"\n")


def restore_backup(file: IO[bytes], *, replace: bool) -> datetime:
    """Returns when the backup was made."""
    with gzip.GzipFile(mode="rb", fileobj=file) as packed:
        lines = filter(bytes.strip, iter(lambda: packed.readline(LONGEST_LINE), b""))
        try:
            heading = msgspec.json.decode(next(lines, b""), type=Heading)
        except (OSError, EOFError, zlib.error, ValueError, RecursionError):
            raise CannotRestore("This is not a file as `avalon backup` wrote it.") from None
        if heading.columns != _columns():
            raise CannotRestore(
                "Another version of Avalon made this backup. Restore it with that one, then "
                "upgrade."
            )
        try:
            _load((msgspec.json.decode(line, type=Rows) for line in lines), replace=replace)
        except (OSError, EOFError, zlib.error, ValueError, LookupError, ValidationError):
            raise CannotRestore("This backup is damaged or cut short.") from None
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CannotRestore(f"The database refused the backup: {cause}.") from None
    return heading.made_at.astimezone(UTC)


def _models() -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def _columns() -> dict[str, list[str]]:
    return {
        table: sorted(field.attname for field in model._meta.concrete_fields)
        for table, model in _models().items()
    }


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads that all see one moment, and hold up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # atomic() would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


@transaction.atomic
def _load(parts: Iterator[Rows], *, replace: bool) -> None:
    models, columns = _models(), _columns()
    if not replace and any(model.objects.exists() for model in (Game, Player, User)):
        raise CannotRestore("This database is in use. To discard what it holds, add --replace.")
    _empty(list(models))
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for part in parts:
            by_name = {field.attname: field for field in models[part.table]._meta.concrete_fields}
            fields = [by_name[name] for name in columns[part.table]]
            names = ", ".join(quote(field.column or "") for field in fields)
            places = ", ".join(["%s"] * len(fields))
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in part.rows
            ]
            cursor.executemany(f"INSERT INTO {quote(part.table)} ({names}) VALUES ({places})", rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    resume_live_games()


def _empty(tables: list[str]) -> None:
    statements = connection.ops.sql_flush(no_style(), tables)
    if connection.vendor == "postgresql":
        # A running bot takes its locks in another order. Give way before either is a deadlock.
        statements = ["SET LOCAL lock_timeout = '300ms'", *statements]
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            return connection.ops.execute_sql_flush(statements)
        except OperationalError:
            if not tries_left:
                raise
