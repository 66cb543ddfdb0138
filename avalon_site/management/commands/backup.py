import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from avalon_site.backups import write_backup
from avalon_site.serving import require_migrated


class Command(BaseCommand):
    help = "Save the whole site, live games included, in one file. Play goes on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", default=".", help="a new file, a folder, or - for standard output"
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        require_migrated()
        if file == "-":
            write_backup(sys.stdout.buffer)
            return
        path = Path(file).expanduser()
        if path.is_dir() or file.endswith("/"):
            path /= f"avalon-{timezone.now():%Y-%m-%d-%H%M%S}.backup"
        if path.exists():
            raise CommandError(f"{path} already exists. Name a new file, or a folder.")
        try:
            _save(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Saved {path}. It holds the roles of live games: keep it private.")


def _save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".unfinished-", delete=False) as draft:
        try:
            write_backup(draft.file)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).rename(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
