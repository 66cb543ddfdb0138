import secrets

from django.utils import timezone

from games.leagues.results import enter_result
from games.models import Status
from games.people import erase_if_free
from games.rules.flow import end
from games.stats.summaries import summarise
from games.table import Table


def conclude(table: Table, status: Status) -> None:
    """End a lobby or a game, however it ended, and write all that follows from that."""
    game, now = table.game, timezone.now()
    if table.is_dealt and status != Status.FINISHED:
        table.set_state(end(table.state, None))
    table.stop_clock(now)
    game.status, game.expires_at, game.paused = status, None, False
    # The clock may have been set back, and a record that ends before it starts is refused.
    game.finished_at = max(now, game.started_at or now)
    if status == Status.FINISHED:
        game.replay_token = secrets.token_urlsafe(16)
    table.announce()
    table.save()
    if table.is_dealt:
        summarise([table])
        enter_result(table)
    for seat in table.stints:
        # Whoever must first hear the ending in private is left to people.erase_the_waiting.
        if seat.player.wants_forgetting and not (table.is_solo or seat.plays_in_private):
            erase_if_free(seat.player)
