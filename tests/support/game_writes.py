"""In every test, a statement that writes a game fails unless it comes from games/models."""

import traceback
from pathlib import Path

from django.db.backends.signals import connection_created
from django.dispatch import receiver

ROOT = Path(__file__).parents[2]
WRITES = tuple(
    f"{verb} {table} "
    for verb in ("INSERT INTO", "UPDATE")
    for table in ('"games_game"', "games_game")
)
SOURCE = ("avalon_site/", "games/", "telegram_bot/", "tests/")
MAY_WRITE = ("games/models/game.py", "games/models/loaded_game.py", "games/migrations/", "tests/")


def _check(execute, sql, params, many, context):
    if isinstance(sql, str) and sql.startswith(WRITES):
        frames = traceback.walk_stack(None)
        files = (frame.f_code.co_filename.removeprefix(f"{ROOT}/") for frame, _line in frames)
        ours = (file for file in files if file.startswith(SOURCE) and not __file__.endswith(file))
        writer = next(ours, None)
        assert writer is None or writer.startswith(MAY_WRITE), (
            f"{writer} writes a game. Use LoadedGame, or a method of GameQuerySet."
        )
    return execute(sql, params, many, context)


@receiver(connection_created)
def _watch(connection, **_signal):
    if _check not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _check)
