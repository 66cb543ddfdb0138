"""Which migrations the database has been through."""

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.loader import MigrationLoader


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
