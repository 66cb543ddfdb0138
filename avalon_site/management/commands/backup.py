import os
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseTrouble
from django.db import connection
from django.utils import timezone

from avalon_site.backups.format import CannotBackUp, cause_of
from avalon_site.backups.writing import save_backup, sigterm_as_interrupt, snapshot, write_backup
from avalon_site.serving.server import open_database


class Command(BaseCommand):
    help = "Save the whole site, live games included, in one file. Play goes on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", default=".", help="a new file, a folder, or - for standard output"
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if not open_database().applied_migrations:
            name = connection.settings_dict["NAME"]
            raise CommandError(
                f"The database {name} is new, with nothing to back up. "
                "Run `avalon migrate`, or correct DATABASE_URL."
            )
        path = None if file == "-" else _new_path(file)
        try:
            with sigterm_as_interrupt(), snapshot():
                if path:
                    save_backup(path)
                else:
                    with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as output:
                        write_backup(output)
        except OSError as error:
            raise CommandError(f"Cannot write {path or 'the backup'}: {cause_of(error)}.") from None
        except (DatabaseTrouble, CannotBackUp) as error:
            raise CommandError(f"No backup was made: {cause_of(error)}.") from None
        except KeyboardInterrupt:
            raise CommandError("No backup was made: interrupted.") from None
        if path:
            self.stdout.write(f"Saved {path}. It holds the roles of live games: keep it private.")


def _new_path(file: str) -> Path:
    path = Path(file).expanduser()
    if path.is_dir() or file.endswith("/"):
        path /= f"avalon-{timezone.now():%Y-%m-%d-%H%M%S}.backup"
    if path.exists():
        raise CommandError(f"{path} already exists. Name a new file, or a folder.")
    return path
