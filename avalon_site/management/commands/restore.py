import shlex
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from avalon_site.backups.format import CannotRestore, applied_tables
from avalon_site.backups.reading import BackupReader
from avalon_site.backups.replacing import replace_site, require_unused
from avalon_site.backups.staging import staged
from avalon_site.backups.writing import sigterm_as_interrupt
from avalon_site.serving.server import open_database
from games.models import Game
from games.models.game import LIVE


class Command(BaseCommand):
    help = "Load a backup of this or any earlier release, wholly or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="made by `avalon backup`; - for standard input")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="Replace what the database holds now, after saving it in the data folder.",
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            source = sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        try:
            with sigterm_as_interrupt(), source:
                backup = BackupReader(source)
                # Unpacking can take minutes, so what would refuse it anyway comes first.
                loader = open_database()
                if not replace:
                    require_unused(applied_tables(loader))
                    connection.close()
                with staged(backup) as scratch:
                    replaced = replace_site(scratch, even_if_used=replace)
        except CannotRestore as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted. A restore happens wholly or not at all.") from None
        games, live = Game.objects.count(), Game.objects.filter(status__in=LIVE).count()
        made_at = f"{backup.heading.made_at:%Y-%m-%d %H:%M %Z}"
        self.stdout.write(f"Restored the site as of {made_at}. Games: {games}, live: {live}.")
        if replaced:
            undo = f"avalon restore --replace {shlex.quote(str(replaced))}"
            self.stdout.write(f"What it replaced is saved. To go back: {undo}")
