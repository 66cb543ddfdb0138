"""The file: gzipped JSON lines. A heading, each table's rows, and an end mark that counts them.

{"format": "avalon backup", "made_at": …, "columns": {table: [name, …]}, "migrations": […]}
{"table": table, "rows": [[value, …], …]}
{"end": {table: count}}
"""

from datetime import datetime
from typing import Annotated

import msgspec
from django.apps.registry import Apps
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from avalon_site.schema import latest_applied

# Far above any row that the site writes. It bounds the memory that a file can ask for.
LONGEST_ROW = 128 * 2**20

Moment = Annotated[datetime, msgspec.Meta(tz=True)]
Tables = dict[str, type[Model]]


class CannotBackUp(Exception):
    pass


class CannotRestore(Exception):
    pass


class Heading(msgspec.Struct):
    format: str
    made_at: Moment
    columns: dict[str, list[str]]
    # Each app's latest migration. Release 0.1.0 wrote neither this nor an end mark.
    migrations: dict[str, str] | None = None


FORMAT = "avalon backup"
FIRST_RELEASE_MIGRATIONS = {
    "access": "0001_initial",
    "admin": "0003_logentry_add_action_flag_choices",
    "auth": "0012_alter_user_first_name_max_length",
    "axes": "0010_accessattemptexpiration",
    "contenttypes": "0002_remove_content_type_name",
    "games": "0001_initial",
    "leagues": "0001_initial",
    "sessions": "0001_initial",
    "stats": "0001_initial",
    "telegram_bot": "0001_initial",
}


def tables_of(apps: Apps) -> Tables:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def applied_tables(loader: MigrationLoader) -> Tables:
    """As the database has them, which may be as an earlier release left them."""
    return tables_of(loader.project_state(list(latest_applied(loader).items())).apps)


def columns_of(tables: Tables) -> dict[str, list[str]]:
    return {
        table: sorted(field.attname for field in model._meta.concrete_fields)
        for table, model in tables.items()
    }


def cause_of(error: Exception) -> str:
    """One line. A database's further lines may quote a row, and with it a secret."""
    cause = getattr(error, "strerror", None) or str(error)
    return cause.strip().partition("\n")[0].rstrip(".")
