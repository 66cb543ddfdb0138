import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from avalon_site.backups import CannotRestore, restore_backup
from avalon_site.serving import migrate
from games.models import Game
from games.models.game import LIVE


class Command(BaseCommand):
    help = "Load a backup into this database, SQLite or PostgreSQL, wholly or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="made by `avalon backup`; - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="Discard what the database holds now."
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            source = sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        migrate()
        try:
            with source:
                made_at = restore_backup(source, replace=replace)
        except CannotRestore as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        games, live = Game.objects.count(), Game.objects.filter(status__in=LIVE).count()
        self.stdout.write(
            f"Restored the site as of {made_at:%Y-%m-%d %H:%M} UTC. Games: {games}, live: {live}."
        )
