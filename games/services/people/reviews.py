"""Which games a person may have reviewed: their own, once they have ended."""

from django.utils.translation import gettext as _

from games.models import Game, Player
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.refused import Refused


def require_reviewable(loaded: LoadedGame | None, player: Player | None) -> Game:
    """Anyone can name any game, so another's reads the same as one that does not exist."""
    if loaded is None or not loaded.has_sat(player):
        raise Refused(_("Only those who played in a game can have it reviewed."))
    if loaded.game.is_live:
        raise Refused(_("I review a game only once it has ended."))
    if not loaded.is_dealt:
        raise Refused(_("No moves of that game were recorded, so I cannot review it."))
    return loaded.game


def last_game_of(player: Player) -> Game:
    """Of those that have ended, and whose moves are known."""
    played = Game.objects.filter(pk__in=player.seats.values("game")).exclude(state="")
    last = played.exclude(status__in=LIVE).only("pk").order_by("finished_at", "pk").last()
    if last is None:
        raise Refused(_("You have no finished game to review yet. Send /newgame to play one."))
    return last
