"""All that a game's core tells, or asks of, the parts built on it, such as leagues and the bot."""

from datetime import datetime
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from games.models import Group, Player, Seat
from games.models.loaded_game import LoadedGame


class Hooks:
    """Override some, and name the class in GAME_HOOKS. Each runs in its caller's transaction."""

    def game_ended(self, loaded: LoadedGame) -> None:
        """A game that was dealt has been saved as finished, cancelled or abandoned."""

    def erasing(self, player: Player) -> None:
        """Their name and Telegram id are about to go."""

    def lobby_opened(self, loaded: LoadedGame) -> None:
        """It has been saved, with its host seated."""

    def sitting_down(self, loaded: LoadedGame, player: Player) -> None:
        """Raise Refused to keep a person from joining, sitting in, or taking their seat back."""

    def dealing(self, loaded: LoadedGame) -> None:
        """Nothing else is in the way, and the roles are about to be dealt."""

    def seat_freed(self, loaded: LoadedGame) -> None:
        """In a lobby that was full. Someone else may be seated."""

    def last_call(self, loaded: LoadedGame) -> None:
        """Those who were not ready have lost their seats. Seat only someone who is."""

    def banned(self, group: Group, player: Player) -> None:
        """The group's live games are locked."""

    def next_in_line(self, loaded: LoadedGame) -> list[Player]:
        """Who is waiting for a seat in this full lobby, in order."""
        return []

    def seat_offered(self, loaded: LoadedGame, seat: Seat) -> None:
        """In a game that is being played."""

    def seating_computer(self, loaded: LoadedGame) -> None:
        """Raise Refused to keep a computer from taking over a seat."""

    def computers_held_up(self, loaded: LoadedGame) -> None:
        """Its computer players cannot move until the operator acts. The game is not locked."""

    def admins_wanted(self, group: Group) -> None:
        """Find out who they are. The answer comes later, to `admins_listed`."""

    def admins_listed(self, group: Group, telegram_ids: frozenset[int]) -> None:
        """These are all of its admins now. None are known once the bot is out of the group."""

    def admin_changed(self, group: Group, telegram_id: int, *, is_admin: bool) -> None:
        """Someone was promoted or demoted. Whoever leaves is reported as no admin."""

    def downtime(self, since: datetime, until: datetime) -> None:
        """No press was heard for that long. The next sweep comes after this."""

    def sweep(self) -> None:
        """Part of each sweep while presses are heard. It has no transaction: look, then lock."""


@cache
def installed() -> list[Hooks]:
    return [import_string(path)() for path in settings.GAME_HOOKS]


def ask_for_admins(group: Group) -> None:
    for each in installed():
        each.admins_wanted(group)
