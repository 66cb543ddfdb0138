"""What the kinds of message about a game have in common."""

from msgspec import field

from games.models.loaded_game import LoadedGame
from games.models.prepared.rows import RowReader
from telegram_bot.models import ToldSoFar
from telegram_bot.outbox.queuing import Outgoing

_TOLD = RowReader(ToldSoFar, "game")


class AboutGame(Outgoing, frozen=True):
    game_id: int = field(name="game")

    def subject(self) -> object:
        return self.game_id

    def read(self) -> tuple[LoadedGame, ToldSoFar]:
        return read_game(self.game_id)


def read_game(game_id: int) -> tuple[LoadedGame, ToldSoFar]:
    loaded = LoadedGame.read(game_id)
    assert loaded is not None
    return loaded, _TOLD.one(game_id) or ToldSoFar(game_id=game_id)
