from argparse import ArgumentParser
from collections.abc import Iterable
from random import SystemRandom
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError

from games.inference.level import Level
from games.management.progress import ProgressLine, bar
from games.management.record_files import STANDARD_OUTPUT, writing
from games.records.format import Record
from games.records.reading import SITE_LIMITS
from games.refused import Refused
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS, Options
from games.rules.refusals import IllegalMove
from games.simulation.computer_games import computer_games
from games.simulation.named_setup import VALID_NAMES, setup_named
from games.wording.options import options_in_play
from games.wording.refusals import refusal_text
from games.wording.roles import deck_text

_SEEDS = range(2**64)


class Command(BaseCommand):
    help = "Let computers play each other, and write their games as records."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="where to write, gzipped if it ends in .gz; - for standard output"
        )
        parser.add_argument(
            "--size",
            type=int,
            choices=range(MIN_PLAYERS, MAX_PLAYERS + 1),
            default=7,
            help="players in a game (default: 7)",
        )
        parser.add_argument("--games", type=int, default=1000, help="how many (default: 1000)")
        parser.add_argument(
            "--options",
            action="append",
            default=[],
            metavar="NAME,NAME",
            help=f"as in lady,excalibur (default: the balanced deck alone). {VALID_NAMES}",
        )
        parser.add_argument(
            "--level",
            type=str.casefold,
            choices=[level.value for level in Level],
            default=Level.STRONG,
            help="how well they play (default: strong)",
        )
        parser.add_argument(
            "--seed", type=int, help="the same seed gives the same games (default: a new one)"
        )

    def handle(
        self, *args: Any, file: str, size: int, games: int, seed: int | None, **given: Any
    ) -> None:
        seed = SystemRandom().randrange(10**9) if seed is None else seed
        if not 1 <= games <= SITE_LIMITS.lines:
            raise CommandError(f"--games is from 1 to {SITE_LIMITS.lines:,}, which a file holds.")
        if seed not in _SEEDS:
            raise CommandError(f"--seed is from 0 to {_SEEDS[-1]}.")
        deck, options = _deck_and_options(",".join(given["options"]), size)
        level = Level(given["level"])
        in_play = [deck_text(deck), *(name for name, _rule in options_in_play(options))]
        self.stderr.write(f"{level.title()}, seed {seed}: {'; '.join(in_play)}.", style_func=str)
        self._write(computer_games(deck, options, level, seed=seed, count=games), games, file)
        if file != STANDARD_OUTPUT:
            self.stdout.write(f"Games: {games:,} written to {file}.")

    def _write(self, records: Iterable[Record], total: int, file: str) -> None:
        line = ProgressLine(self.stderr)
        try:
            with writing(file, self.stdout) as write:
                for count, record in enumerate(records, 1):
                    write(msgspec.json.encode(record) + b"\n")
                    line.show(f"{bar(count / total)} {count:,} of {total:,} games")
        except KeyboardInterrupt:
            raise CommandError("Stopped. No file was changed.") from None
        finally:
            line.clear()


def _deck_and_options(typed: str, size: int) -> tuple[tuple[str, ...], Options]:
    try:
        setup = setup_named(typed, size)
        return setup.deck_for(size), setup.options
    except Refused as refusal:
        raise CommandError(refusal) from None
    except IllegalMove as error:
        least = setup.smallest_table
        advice = f"It fits --size {least} and up." if least else "It fits no size."
        reason = f"{deck_text(setup.roles_for(size))}. {refusal_text(error)} {advice}"
        raise CommandError(f"{reason}\n{VALID_NAMES}") from None
