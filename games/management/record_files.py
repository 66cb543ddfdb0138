"""Reading games for a command that stores none of them."""

from collections.abc import Iterator
from pathlib import Path

from django.core.management.base import CommandError, OutputWrapper

from games.records.format import Played, Refusal, Scored
from games.records.reading import read_records


def games_in(file: Path, errors: OutputWrapper) -> Iterator[Played]:
    """Each refused line is reported as it is met, and fails the command after the last game.

    A record with only a result has no moves to read, and is passed over.
    """
    refused = passed_over = 0
    try:
        with file.open("rb") as opened:
            for outcome in read_records(opened):
                if isinstance(outcome, Refusal):
                    refused += 1
                    errors.write(str(outcome))
                elif isinstance(outcome, Scored):
                    passed_over += 1
                else:
                    yield outcome
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror or error}") from None
    if passed_over:
        errors.write(f"Games left out, since they have no quests: {passed_over:,}.")
    if refused:
        raise CommandError(f"Refused lines: {refused}. Mend or remove them, and run this again.")
