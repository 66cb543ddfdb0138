"""Which migrations the database has been through."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.loader import MigrationLoader

# Any number that nothing else on the database locks.
_MIGRATING = int.from_bytes(b"avalon")


class LaterRelease(ImproperlyConfigured):
    FIX = "Upgrade again, or restore a backup into a new database."


def read_migrations() -> MigrationLoader:
    """Refuses a database that may hold more than this release knows of."""
    loader = MigrationLoader(connection)
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        name = connection.settings_dict["NAME"]
        raise LaterRelease(
            f"The database {name} was last used by a later release. {LaterRelease.FIX}"
        )
    return loader


@contextmanager
def turn_to_migrate() -> Iterator[None]:
    """Waits for any other process that is migrating. The lock ends with its process."""
    if connection.vendor == "sqlite":
        # Not the file itself: closing that would drop SQLite's own locks on it.
        folder = os.open(Path(connection.settings_dict["NAME"]).resolve().parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)
    else:
        # In a transaction of its own, since a pooler may share a session's lock among clients.
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            holder.set_autocommit(False)
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATING])
            yield


def is_up_to_date(loader: MigrationLoader) -> bool:
    return set(loader.graph.nodes) <= set(loader.applied_migrations)


def latest_applied(loader: MigrationLoader) -> dict[str, str]:
    """By app."""
    in_order = (
        each
        for leaf in loader.graph.leaf_nodes()
        for each in loader.graph.forwards_plan(leaf)
        if each[0] == leaf[0]
    )
    return dict(each for each in in_order if each in loader.applied_migrations)
