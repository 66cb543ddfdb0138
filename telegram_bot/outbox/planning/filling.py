"""Who is called to a lobby or a free seat, and who is asked whether they are ready."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone

from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.waiting import requests
from games.waiting.models import Summons, SummonsKind
from telegram_bot.models import Delivery, Priority, ToldSoFar, Traffic
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.filling.calls import AreYouReady, GameCall, YouAreSeated
from telegram_bot.outbox.messages.filling.mentions import LobbyMentions
from telegram_bot.outbox.messages.game.mentions import MENTIONS_THAT_NOTIFY

_LOBBY_STEP = 0


def calls_to_table(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    game = loaded.game
    if loaded.is_solo or (loaded.is_playing and not any(seat.vacancy for seat in loaded.seats)):
        return
    # A call links to the game's message, so it waits for that.
    if game.is_live and told.announcements < game.announcements:
        return
    if game.ready_until and not game.starts_at:
        yield from _ready_check(loaded, told)
    if summonses := list(Summons.objects.filter(game=game).select_related("player")):
        Summons.objects.filter(pk__in=[each.pk for each in summonses]).delete()
        if game.is_live:
            yield from _summoned(loaded, summonses)


def _ready_check(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    unready = (seat for seat in loaded.people if not seat.is_ready)
    unasked = [seat for seat in unready if not told.was_prompted(seat, _LOBBY_STEP)]
    for seat in unasked:
        told.note_prompted(seat, _LOBBY_STEP)
        if user := seat.player.telegram_id:
            yield AreYouReady(loaded.game.pk).to(user, Priority.STEP, traffic=Traffic.GAMES)
    yield from _mentions(loaded, unasked, Priority.REPLY, timezone.now())


def _summoned(loaded: LoadedGame, summonses: list[Summons]) -> Iterator[Delivery]:
    game, now = loaded.game, timezone.now()

    def players(kind: SummonsKind) -> list[Player]:
        return [each.player for each in summonses if each.kind == kind and each.player]

    for each in summonses:
        if each.kind == SummonsKind.OPENING:
            by = each.player_id or 0
            for place, user in enumerate(requests.to_tell(game, by)):
                yield GameCall(game.pk, place, by).in_turn(user, now + requests.GRACE)
    for player in players(SummonsKind.LAST_TABLE):
        if player.telegram_id and player.reachable is not False:
            call = GameCall(game.pk, by=game.host_id or 0, is_of_last_table=True)
            yield call.in_turn(player.telegram_id, now + requests.GRACE)
    if out_of_reach := [each for each in players(SummonsKind.LAST_TABLE) if not each.reachable]:
        earlier = Seat.objects.filter(game__group=game.group, game__lt=game.pk).order_by("pk")
        last_seats = filter(None, (earlier.filter(player=each).last() for each in out_of_reach))
        yield from _mentions(loaded, list(last_seats), Priority.UNASKED, now + requests.GRACE)
    seated = [seat for seat in loaded.seats if seat.player in players(SummonsKind.SEATED)]
    for user in filter(None, (seat.player.telegram_id for seat in seated)):
        yield YouAreSeated(game.pk).to(user, Priority.STEP, traffic=Traffic.GAMES)
    # Two friends could trade one seat for ever, so it takes a long wait or a new table.
    to_name = [seat for seat in seated if not seat.is_ready or len(seated) == len(loaded.seats)]
    if not game.ready_until:
        unreached = [seat for seat in to_name if not seat.player.reachable]
        yield from _mentions(loaded, unreached, Priority.UNASKED, now)


def _mentions(
    loaded: LoadedGame, seats: list[Seat], priority: Priority, due_at: datetime
) -> Iterator[Delivery]:
    for first in range(0, len(seats), MENTIONS_THAT_NOTIFY):
        some = tuple(seat.pk for seat in seats[first : first + MENTIONS_THAT_NOTIFY])
        message = LobbyMentions(loaded.game.pk, some)
        yield message.to(place_of(loaded.game)[0], priority, due_at=due_at)
