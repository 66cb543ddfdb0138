from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.progress import ProgressLine
from games.records.importing import Progress, import_games
from games.refused import Refused


class Command(BaseCommand):
    help = "Import game records: one JSON object a line, plain or gzipped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file of records")
        parser.add_argument(
            "--source", default="", help="a name that keeps these ids apart from other communities'"
        )

    def handle(self, *args: Any, file: Path, source: str, **options: Any) -> None:
        line, progress = ProgressLine(self.stderr), Progress()
        try:
            with file.open("rb") as opened:
                for progress in import_games(opened, source=source):
                    for refusal in progress.refusals:
                        line.clear()
                        self.stderr.write(str(refusal))
                    line.show(f"{progress.share:.0%}: {progress}")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror or error}") from None
        except Refused as refusal:
            raise CommandError(refusal) from None
        except KeyboardInterrupt:
            raise CommandError(f"Stopped at {progress}. Import it again to carry on.") from None
        finally:
            line.clear()
        if progress == Progress():
            self.stderr.write(f"{file} has no records in it.")
        self.stdout.write(f"Games: {progress}.")
        if progress.refused:
            raise CommandError("Mend the refused lines and import the file again.")
