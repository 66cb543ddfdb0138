from argparse import ArgumentParser
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.inference.learning.weights_file import WEIGHTS, save
from games.management.progress import ProgressLine
from games.management.record_files import games_in
from games.replay.rebuilding import steps_of
from games.rules.state import State

# The shipped weights come from ten times as many; fewer than this would plainly be a step down.
ENOUGH_TO_REPLACE = 1000


class Command(BaseCommand):
    help = "Fit the model of who is Evil, and of how people play, to a file of game records."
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
        from games.inference.habits.fitting import fit_habits
        from games.inference.suspicion.fitting import example_of, fit

        games = [game.state for game in games_in(file, self.stderr)]
        examples = [example for game in games if (example := example_of(game))]
        if not examples:
            raise CommandError(f"{file} has no games to learn from.")
        if output is None and len(examples) < ENOUGH_TO_REPLACE:
            raise CommandError(
                f"Replacing the weights in use takes {ENOUGH_TO_REPLACE:,} games, and {file} has"
                f" {len(examples):,}. To fit them anyway, name a file with --output."
            )
        output = output or WEIGHTS
        if output.is_dir():
            raise CommandError(f"{output} is a folder. Name a file, as in {output / WEIGHTS.name}.")
        # A running site must never read half a file, and a bad path should show before the wait.
        unfinished = output.parent / f"{output.name}.part"
        line = ProgressLine(self.stderr)
        try:
            unfinished.touch()
            try:
                model = fit(examples, lambda share: line.show(f"Who is Evil: {share:.0%}"))
                save([model, *fit_habits(_steps(games, line), model)], unfinished)
                unfinished.replace(output)
            finally:
                line.clear()
                unfinished.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror or error}") from None
        self.stdout.write(f"Fitted to {len(examples):,} games. The weights are in {output}.")


def _steps(games: list[State], line: ProgressLine) -> Iterator[list[State]]:
    for done, game in enumerate(games):
        line.show(f"How people play: {done / len(games):.0%}")
        yield steps_of(game)
