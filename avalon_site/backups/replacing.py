"""Putting a staged backup in the place of what the site's database holds."""

import secrets
from pathlib import Path
from typing import Any

import msgspec
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import DurationField, Field
from django.utils import timezone

from avalon_site.backups.format import (
    CannotBackUp,
    CannotRestore,
    Tables,
    applied_tables,
    cause_of,
    tables_of,
)
from avalon_site.backups.reading import damaged
from avalon_site.backups.staging import column_list, insert_rows
from avalon_site.backups.writing import lock_statement, save_backup
from avalon_site.schema import is_up_to_date, read_migrations
from games.access.adminships import confirming
from games.models import Game, Player, Status
from games.services.restoring import resume_live_games
from telegram_bot.models import Prompt, ToldSoFar

LOCK_TRIES = 100


def replace_site(scratch: BaseDatabaseWrapper, *, even_if_used: bool) -> Path | None:
    """One transaction, migrating included. Returns where the site was saved, if it was in use."""
    is_committing = False
    try:
        # SQLite can migrate inside a transaction only if its checks were off at the start.
        with connection.constraint_checks_disabled(), transaction.atomic():
            loader = read_migrations()
            tables = applied_tables(loader)
            _lock(tables)
            if not even_if_used:
                require_unused(tables)
            saved = _save_site() if _is_used(tables) else None
            try:
                if not is_up_to_date(loader):
                    _migrate_emptied(tables)
                _copy_from(scratch)
                resume_live_games()
                confirming.doubt_all()
                # Whoever has moved since the backup must be asked again.
                live = ToldSoFar.objects.filter(game__status=Status.PLAYING)
                live.update(prompted={}, reminded={}, everyone_reminded_of=None)
                # Their prompts may have been replaced since.
                Prompt.objects.filter(seat__game__status=Status.PLAYING).delete()
            except BaseException:
                if saved:
                    saved.unlink()
                raise
            is_committing = True
    except DatabaseError as error:
        if is_committing:
            # It may have gone through, with only the answer lost.
            raise
        raise CannotRestore(f"The database refused the backup: {cause_of(error)}.") from None
    except msgspec.DecodeError:
        raise damaged("a live game cannot be read") from None
    return saved


def require_unused(tables: Tables) -> None:
    if _is_used(tables):
        raise CannotRestore("This database is in use. To replace it, add --replace.")


def _is_used(tables: Tables) -> bool:
    signs = [tables.get(model._meta.db_table) for model in (Game, Player, User)]
    return any(model and model._base_manager.exists() for model in signs)


def _lock(tables: Tables) -> None:
    """On SQLite the transaction has the one write lock already."""
    if connection.vendor == "sqlite" or not tables:
        return
    # A running bot takes its locks in another order. Give way before either is a deadlock.
    statements = ["SET LOCAL lock_timeout = '300ms'", lock_statement(tables, "ACCESS EXCLUSIVE")]
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            return connection.ops.execute_sql_flush(statements)
        except OperationalError:
            if not tries_left:
                raise


def _save_site() -> Path:
    name = f"replaced-{timezone.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.backup"
    path: Path = settings.DATA_DIR / name
    try:
        save_backup(path)
    except (OSError, DatabaseError, CannotBackUp) as error:
        raise CannotRestore(
            f"Cannot first save the site in {path.parent}: {cause_of(error)}. "
            "Mend that, or restore into a new database."
        ) from None
    return path


def _empty(tables: Tables) -> None:
    # On PostgreSQL, only a sequence that the transaction has restarted is rolled back with it.
    restart = connection.vendor == "postgresql"
    connection.ops.execute_sql_flush(
        connection.ops.sql_flush(no_style(), list(tables), reset_sequences=restart)
    )


def _migrate_emptied(tables: Tables) -> None:
    _empty(tables)
    call_command("migrate", interactive=False, verbosity=0)
    # PostgreSQL empties no table that has checks pending.
    connection.check_constraints()


def _copy_from(scratch: BaseDatabaseWrapper) -> None:
    tables, operations = tables_of(apps), connection.ops
    _empty(tables)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for table, model in tables.items():
            fields = list(model._meta.concrete_fields)
            selected = ", ".join(map(_as_stored, fields))
            rows = scratch.connection.execute(f'SELECT {selected} FROM "{table}"')
            if connection.vendor == "sqlite":
                insert_rows(connection, table, fields, rows)
                continue
            with cursor.copy(f'COPY "{table}" ({column_list(fields)}) FROM STDIN') as copy:
                for row in rows:
                    copy.write_row(row)
        for statement in operations.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _as_stored(field: "Field[Any, Any]") -> str:
    """PostgreSQL reads all that SQLite stores, but a duration needs its unit."""
    if isinstance(field, DurationField) and connection.vendor == "postgresql":
        return f"\"{field.column}\" || ' microseconds'"
    # The plus changes no value. It keeps Django from parsing dates.
    return f'+"{field.column}"'
