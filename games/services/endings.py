import secrets

from django.utils import timezone

from games.models import Seat, Status
from games.models.loaded_game import LoadedGame
from games.rules.moves import Ruling
from games.services import hooks
from games.services.people.players import erase_if_free
from games.stats.aftermath import write_aftermath


def new_replay_token() -> str:
    return secrets.token_urlsafe(16)


def conclude(loaded: LoadedGame, status: Status) -> None:
    """End a lobby or a game, however it ended, and write all that follows from that."""
    game, now = loaded.game, timezone.now()
    if loaded.is_dealt and status != Status.FINISHED:
        loaded.rule(Ruling.CALLED_OFF)
    loaded.stop_clock(now)
    game.status, game.expires_at, game.paused = status, None, False
    game.starts_at = game.ready_until = None
    # The clock may have been set back, and a record that ends before it starts is refused.
    game.finished_at = max(now, game.started_at or now)
    if status == Status.FINISHED:
        game.replay_token = new_replay_token()
    loaded.announce()
    loaded.save()
    if loaded.is_dealt:
        write_aftermath([loaded])
        for each in hooks.installed():
            each.game_ended(loaded)
    for seat in loaded.stints:
        # Whoever must first hear the ending in private is left to players.erase_the_waiting.
        if seat.player.wants_forgetting and not _hears_in_private(loaded, seat):
            erase_if_free(seat.player)


def _hears_in_private(loaded: LoadedGame, seat: Seat) -> bool:
    played_on = loaded.is_dealt and seat.until_step is None and not seat.is_given_up
    return loaded.is_solo or seat.plays_in_private or (played_on and loaded.setup.is_slow)
