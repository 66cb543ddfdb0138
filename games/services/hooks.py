"""All that a game's core tells, or asks of, the parts built on it: leagues, and the bot."""

from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from games.models import Player
from games.models.loaded_game import LoadedGame


class Hooks:
    """Override some, and name the class in GAME_HOOKS. Each runs in its caller's transaction."""

    def game_ended(self, loaded: LoadedGame) -> None:
        """A game that was dealt has been saved as finished, cancelled or abandoned."""

    def erasing(self, player: Player) -> None:
        """Their name and Telegram id are about to go."""

    def seating_computer(self, loaded: LoadedGame) -> None:
        """Raise Refused to keep a computer from taking over a seat."""

    def sweep(self) -> None:
        """Part of each sweep while presses are heard. It has no transaction: look, then lock."""


@cache
def installed() -> list[Hooks]:
    return [import_string(path)() for path in settings.GAME_HOOKS]
