"""Those who found a table full or started, in order, and giving them seats."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils import timezone

from games.models.loaded_game import LoadedGame
from games.rules.deal import MAX_PLAYERS
from games.services.seating import lobby
from games.waiting.models import GameRequest, Summons, SummonsKind
from games.waiting.requests import drop, is_welcome

# Whoever asked longer ago than this may have gone, and is dealt in only once they say so.
STILL_HERE = timedelta(minutes=10)


def waiting_for(loaded: LoadedGame) -> QuerySet[GameRequest]:
    return GameRequest.objects.filter(missed=loaded.game).select_related("player").order_by("pk")


def able_to_sit(missed: LoadedGame, table: LoadedGame) -> Iterator[GameRequest]:
    waiting = (each for each in waiting_for(missed) if not table.has_sat(each.player))
    return (each for each in waiting if is_welcome(table, each.player))


def move_up(missed: LoadedGame, table: LoadedGame) -> None:
    """Fill the table's free seats from the list of that same table, or of another."""
    will_be_asked = lobby.is_for_later(table) and not table.game.ready_until
    for request in list(islice(able_to_sit(missed, table), MAX_PLAYERS - len(table.seats))):
        is_ready = will_be_asked or timezone.now() - request.asked_at < STILL_HERE
        lobby.join(table, request.player, is_ready=is_ready)
        stored = GameRequest.objects.filter(pk=request.pk)
        # If the game starts without them, they still hear of the next.
        drop(stored) if is_ready else stored.update(missed=None)
        Summons.objects.create(game=table.game, kind=SummonsKind.SEATED, player=request.player)
        missed.touch()
