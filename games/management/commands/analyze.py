import json
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.inference.learning.weights_file import WeightsRefused, shipped
from games.inference.review import verdict
from games.inference.suspicion.scoring import BLUEPRINT
from games.management.record_files import games_in


class Command(BaseCommand):
    help = (
        "Print a JSON line for each game record: the likeliest Evil seats from the public moves,"
        " and the likeliest Merlin given the true Evil team."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file of records, plain or gzipped")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            network = shipped(BLUEPRINT)
        except WeightsRefused as refused:
            raise CommandError(refused) from None
        game = None
        # As in `avalon analyze FILE | head`.
        with suppress(BrokenPipeError):
            for game in games_in(file, self.stderr):
                line = {"id": game.record.id, **verdict(game.state, network)._asdict()}
                self.stdout.write(json.dumps(line))
        if game is None:
            self.stderr.write(f"{file} has no games to analyze.")
