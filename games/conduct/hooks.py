"""The only way from a game's core into bans and reports."""

from games.conduct.services import bans, reports
from games.models import Player
from games.models.loaded_game import LoadedGame
from games.services.hooks import Hooks


class ConductHooks(Hooks):
    def sitting_down(self, loaded: LoadedGame, player: Player) -> None:
        bans.require_not_banned(loaded, player)
        reports.require_no_secret_read(loaded, player)

    def game_ended(self, loaded: LoadedGame) -> None:
        reports.release_held(loaded.game)

    def erasing(self, player: Player) -> None:
        bans.forget_in_bans(player)
        reports.forget_in_reports(player)
