import gzip
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.progress import ProgressLine
from games.models import Game
from games.records.exporting import export_games, exportable


class Command(BaseCommand):
    help = "Export every game that is over as records: one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default="-",
            help="where to write, gzipped if it ends in .gz; by default, standard output",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            self._export(lambda lines: self.stdout.write(lines.decode()))
            return
        try:
            count = self._export_to(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Games: {count:,} written to {file}.")

    def _export_to(self, path: Path) -> int:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                return self._export(device.write)
        # An export that fails halfway must not replace the last good one.
        path = path.resolve()
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            is_packed = path.suffix.lower() == ".gz"
            with gzip.open(draft, "wb", compresslevel=6) if is_packed else draft.open("wb") as out:
                count = self._export(out.write)
            draft.replace(path)
        return count

    def _export(self, write: Callable[[bytes], object]) -> int:
        line, count = ProgressLine(self.stderr), 0
        total = exportable(Game.objects.all()).count()
        for lines in export_games(Game.objects.all()):
            line.clear()
            write(b"".join(lines))
            count += len(lines)
            line.show(f"{count:,} of {total:,} games")
        line.clear()
        return count
