from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.management.progress import ProgressLine
from games.management.record_files import STANDARD_OUTPUT, Write, writing
from games.models import Game
from games.records.exporting import export_games, exportable


class Command(BaseCommand):
    help = "Export every game that is over as records: one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=STANDARD_OUTPUT,
            help="where to write, gzipped if it ends in .gz; by default, standard output",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with writing(file, self.stdout) as write:
            count = self._export(write)
        if file != STANDARD_OUTPUT:
            self.stdout.write(f"Games: {count:,} written to {file}.")

    def _export(self, write: Write) -> int:
        line, count = ProgressLine(self.stderr), 0
        total = exportable(Game.objects.all()).count()
        for lines in export_games(Game.objects.all()):
            line.clear()
            write(b"".join(lines))
            count += len(lines)
            line.show(f"{count:,} of {total:,} games")
        line.clear()
        return count
