"""Loading a backup into a scratch database, checking it, and migrating it to this release."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field
from django.db.utils import ConnectionHandler

from avalon_site.backups.format import (
    FIRST_RELEASE_MIGRATIONS,
    CannotRestore,
    Tables,
    cause_of,
    columns_of,
    tables_of,
)
from avalon_site.backups.reading import BackupReader, damaged
from avalon_site.backups.values import RowDecoder

# With no path, SQLite uses a temporary file that has no name, so that no crash leaves it behind.
_SCRATCH = {"ENGINE": "django.db.backends.sqlite3", "NAME": "file:"}


@contextmanager
def staged(backup: BackupReader) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite database of this release that holds the backup. The site's is not opened."""
    scratch = ConnectionHandler({DEFAULT_DB_ALIAS: dict(_SCRATCH)})[DEFAULT_DB_ALIAS]
    try:
        with _as_default(scratch):
            _stage(backup, scratch)
        yield scratch
    finally:
        scratch.close()


@contextmanager
def _as_default(scratch: BaseDatabaseWrapper) -> Iterator[None]:
    """So that a data migration that names no database cannot reach the site's."""
    site = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = site
        ContentType.objects.clear_cache()


def _stage(backup: BackupReader, scratch: BaseDatabaseWrapper) -> None:
    loader = MigrationLoader(None, replace_migrations=False)
    latest = list((backup.heading.migrations or FIRST_RELEASE_MIGRATIONS).items())
    if any(each not in loader.graph for each in latest):
        raise CannotRestore("A newer release of Avalon made this backup. Upgrade, then restore it.")
    tables = tables_of(loader.project_state(latest).apps)
    if columns_of(tables) != backup.heading.columns:
        raise damaged("its columns are not those of the release that made it")
    try:
        _load(backup, tables, scratch)
    except IntegrityError as error:
        raise damaged(f"its rows do not fit together ({cause_of(error)})") from None
    except DatabaseError as error:
        raise CannotRestore(
            f"Cannot unpack it in the temporary folder: {cause_of(error)}."
        ) from None
    applied = {each for last in latest for each in loader.graph.forwards_plan(last)}
    if applied != set(loader.graph.nodes):
        _migrate(applied, scratch)


def _load(backup: BackupReader, tables: Tables, scratch: BaseDatabaseWrapper) -> None:
    decoders = {
        table: RowDecoder(model, backup.heading.columns[table], scratch)
        for table, model in tables.items()
    }
    with scratch.schema_editor() as editor:
        for model in tables.values():
            if not model._meta.auto_created:
                editor.create_model(model)
        # They are built faster once the rows are in.
        indexes, editor.deferred_sql = editor.deferred_sql, []
    with scratch.constraint_checks_disabled(), transaction.atomic():
        for table, rows in backup.lines():
            decode = decoders[table]
            try:
                insert_rows(scratch, table, decode.fields, map(decode, rows))
            except OverflowError:
                raise damaged(f"{table} has a value that it cannot hold") from None
    # As it closes, the editor also checks every foreign key.
    with scratch.schema_editor() as editor:
        editor.deferred_sql = indexes


def _migrate(applied: set[tuple[str, str]], scratch: BaseDatabaseWrapper) -> None:
    recorder = MigrationRecorder(scratch)
    for app, name in applied:
        recorder.record_applied(app, name)
    try:
        call_command("migrate", interactive=False, verbosity=0)
    # A data migration may raise anything on values that no release wrote.
    except Exception as error:
        cause = f"{type(error).__name__}: {cause_of(error)}"
        raise CannotRestore(f"Cannot migrate this backup to this release ({cause}).") from None


def insert_rows(
    sqlite: BaseDatabaseWrapper, table: str, fields: "list[Field[Any, Any]]", rows: Iterable[Any]
) -> None:
    places = ", ".join("?" * len(fields))
    statement = f'INSERT INTO "{table}" ({column_list(fields)}) VALUES ({places})'
    with sqlite.wrap_database_errors:
        sqlite.connection.executemany(statement, rows)


def column_list(fields: "list[Field[Any, Any]]") -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
