"""Games after a restore. Their chats may have gone on since the backup was made.

Step numbers and game ids that the abandoned history used will be used again. So each restore
begins a new edition, which buttons carry.
"""

import secrets

from games.models import Game, Restore
from games.models.game import LIVE
from games.table import Table, save_tables


def resume_live_games() -> None:
    """Call it in the restore's transaction, once every row is in place."""
    edition = Restore.objects.create(edition=secrets.token_hex(4)).edition
    tables = Table.read_all(Game.objects.filter(status__in=LIVE))
    for table in tables:
        game = table.game
        game.earlier_editions = {**game.earlier_editions, game.edition: table.step}
        game.edition = edition
        table.announce()
    save_tables(tables)


def current_edition() -> str:
    return Restore.objects.order_by("pk").values_list("edition", flat=True).last() or ""


def has_happened(game: Game, edition: str, step: int) -> bool:
    """Whether that step of that edition belongs to the history that the game has now."""
    return edition == game.edition or step <= game.earlier_editions.get(edition, -1)


def was_restored_to_this_step(table: Table) -> bool:
    return table.step in table.game.earlier_editions.values()
