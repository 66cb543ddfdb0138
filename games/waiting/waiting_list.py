"""Those who found a table full or started, in order, and giving them seats."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, Seat, Status
from games.models.loaded_game import LoadedGame
from games.models.prepared.looks import finds_any
from games.rules.deal import MAX_PLAYERS
from games.services.people.nights import morning_of
from games.services.seating import lobby
from games.services.seating.ready_checks import TIME_TO_ANSWER
from games.waiting.models import GameRequest, Summons, SummonsKind
from games.waiting.requests import drop, is_welcome

# Whoever asked longer ago than this may have gone, and is dealt in only once they say so.
STILL_HERE = timedelta(minutes=10)
# How long their seat is then theirs alone, in a lobby whose turns are slow.
SLOW_HOLD = timedelta(hours=1)


def waiting_for(loaded: LoadedGame) -> QuerySet[GameRequest]:
    return GameRequest.objects.filter(missed=loaded.game).select_related("player").order_by("pk")


def able_to_sit(missed: LoadedGame, table: LoadedGame) -> Iterator[GameRequest]:
    waiting = (each for each in waiting_for(missed) if not table.has_sat(each.player))
    return (each for each in waiting if is_welcome(table, each.player))


def move_up(missed: LoadedGame, table: LoadedGame) -> None:
    """Fill the table's free seats from the list of that same table, or of another."""
    will_be_asked = lobby.is_for_later(table) and not table.game.ready_until
    for request in list(islice(able_to_sit(missed, table), MAX_PLAYERS - len(table.seats))):
        is_ready = will_be_asked or _is_here(request)
        seat = lobby.join(table, request.player, is_ready=is_ready)
        stored = GameRequest.objects.filter(pk=request.pk)
        if is_ready:
            drop(stored)
        else:
            _hold(table, seat)
            # If the game starts without them, they still hear of the next.
            stored.update(missed=None)
        Summons.objects.create(game=table.game, kind=SummonsKind.SEATED, player=request.player)
        missed.touch()


def seat_those_here(loaded: LoadedGame) -> None:
    """Just before the deal, when there is no time to ask anybody."""
    here = filter(_is_here, able_to_sit(loaded, loaded))
    for request in list(islice(here, MAX_PLAYERS - len(loaded.seats))):
        lobby.join(loaded, request.player)
        drop(GameRequest.objects.filter(pk=request.pk))


def _with_hold_over(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(status=Status.LOBBY, seats__kept_until__lte=now)


def end_holds() -> None:
    now, lobbies = timezone.now(), Game.objects.filter(status=Status.LOBBY)
    # Look before taking SQLite's write lock: nearly always nothing is due.
    if not finds_any(_with_hold_over, now):
        return
    for pk in set(_with_hold_over(now).values_list("pk", flat=True)):
        with transaction.atomic():
            for loaded in LoadedGame.lock_all(lobbies.filter(pk=pk), skip_locked=True):
                for seat in loaded.seats:
                    if seat.kept_until and seat.kept_until <= now:
                        seat.kept_until = None
                        seat.save(update_fields=["kept_until"])
                pass_seats_on(loaded)
                loaded.save()


def pass_seats_on(loaded: LoadedGame) -> None:
    """Whoever has not said in time that they are ready keeps a seat only while nobody wants it."""
    if loaded.game.ready_until or lobby.has_room(loaded):
        return
    for seat in [each for each in loaded.seats if not (each.is_ready or each.kept_until)]:
        if any(able_to_sit(loaded, loaded)):
            lobby.leave(loaded, seat)


def _is_here(request: GameRequest) -> bool:
    return timezone.now() - request.asked_at < STILL_HERE


def _hold(table: LoadedGame, seat: Seat) -> None:
    told_at = morning_of(seat.player, table.game.group) or timezone.now()
    seat.kept_until = told_at + (SLOW_HOLD if table.setup.is_slow else TIME_TO_ANSWER)
    seat.save(update_fields=["kept_until"])
