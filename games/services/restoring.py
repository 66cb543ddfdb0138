"""Games after a restore. Their chats may have gone on since the backup was made.

Step numbers and game ids that the abandoned history used will be used again. So each restore
begins a new edition, which buttons carry.
"""

import secrets

from games.models import Game, Restore
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame, save_games


def resume_live_games() -> None:
    """Call it in the restore's transaction, once every row is in place."""
    edition = Restore.objects.create(edition=secrets.token_hex(4)).edition
    loaded_games = LoadedGame.read_all(Game.objects.filter(status__in=LIVE))
    for loaded in loaded_games:
        game = loaded.game
        game.earlier_editions = {**game.earlier_editions, game.edition: loaded.step}
        game.edition = edition
        loaded.announce()
    save_games(loaded_games)


def current_edition() -> str:
    return Restore.objects.order_by("pk").values_list("edition", flat=True).last() or ""


def has_happened(game: Game, edition: str, step: int) -> bool:
    """Whether that step of that edition belongs to the history that the game has now."""
    return edition == game.edition or step <= game.earlier_editions.get(edition, -1)


def was_restored_to_this_step(loaded: LoadedGame) -> bool:
    return loaded.step in loaded.game.earlier_editions.values()
