from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.inference.learning.weights_file import WEIGHTS, save
from games.management.progress import ProgressLine
from games.management.record_files import games_in

# The shipped weights come from ten times as many; fewer than this would plainly be a step down.
ENOUGH_TO_REPLACE = 1000


class Command(BaseCommand):
    help = "Fit the model of who is Evil to a file of game records, and save its weights."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file of records, plain or gzipped")
        parser.add_argument(
            "--output", type=Path, help="where to save the weights (default: over those in use)"
        )

    def handle(self, *args: Any, file: Path, output: Path | None, **options: Any) -> None:
        if missing := [name for name in ("jax", "optax") if find_spec(name) is None]:
            raise CommandError(
                f"Fitting needs {' and '.join(missing)}, from the extra `fit`. In the folder of"
                " the source, run: pip install --constraint constraints.txt '.[fit]'"
            )
        # Only now, so that the command can be described, and can say the above, without JAX.
        from games.inference.suspicion.fitting import example_of, fit

        games = games_in(file, self.stderr)
        examples = [example for game in games if (example := example_of(game.state))]
        if not examples:
            raise CommandError(f"{file} has no games to learn from.")
        if output is None and len(examples) < ENOUGH_TO_REPLACE:
            raise CommandError(
                f"Replacing the weights in use takes {ENOUGH_TO_REPLACE:,} games, and {file} has"
                f" {len(examples):,}. To fit them anyway, name a file with --output."
            )
        output = output or WEIGHTS
        # A running site must never read half a file, and a bad path should show before the wait.
        unfinished = output.parent / f"{output.name}.part"
        line = ProgressLine(self.stderr)
        try:
            unfinished.touch()
            try:
                network = fit(examples, lambda share: line.show(f"Fitting: {share:.0%}"))
                save([network], unfinished)
                unfinished.replace(output)
            finally:
                line.clear()
                unfinished.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror or error}") from None
        self.stdout.write(f"Fitted to {len(examples):,} games. The weights are in {output}.")
