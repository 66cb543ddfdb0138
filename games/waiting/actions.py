"""What people do about a seat that they may have to wait for."""

from typing import NamedTuple

from django.db.models import F

from games.models import Player
from games.models.loaded_game import LoadedGame
from games.services.actions import seats
from games.services.actions.checks import Seen, require_live
from games.services.seating import lobby
from games.waiting import requests, second_tables
from games.waiting.models import Summons, SummonsKind
from games.waiting.waiting_list import pass_seats_on, waiting_for


class Queued(NamedTuple):
    place: int
    waiting: int
    # Only more people are needed for a second table.
    may_get_table: bool
    # A second table can open once the bot has made it a topic.
    needs_topic: bool


def join_or_wait(loaded: LoadedGame, player: Player, seen: Seen) -> LoadedGame | Queued:
    """Returns the table at which they now sit, which may be a second one, or else their place."""
    require_live(loaded, seen)
    group = loaded.game.group
    assert group is not None
    if lobby.has_room(loaded) or loaded.has_sat(player) or loaded.is_solo:
        return _join(loaded, player)
    lobby.require_may_sit(loaded, player)
    if table := second_tables.with_room(loaded):
        if not table.seat_of(player):
            _join(table, player).save()
        return table
    requests.ask(group, player, missed=loaded.game)
    if not loaded.is_playing:
        pass_seats_on(loaded)
        loaded.touch()
    if loaded.seat_of(player):
        return loaded
    line = list(waiting_for(loaded).values_list("player", flat=True))
    place = line.index(player.pk) + 1
    if not second_tables.is_wanted(loaded):
        return Queued(place, len(line), second_tables.is_possible(loaded), needs_topic=False)
    topic = second_tables.idle_topic(group)
    table = second_tables.open_table(loaded, topic) if topic else None
    if table and table.seat_of(player):
        return table
    return Queued(place, len(line), may_get_table=False, needs_topic=not table)


def leave_list(loaded: LoadedGame, telegram_id: int | None) -> bool:
    """Returns whether they were on this game's waiting list."""
    return requests.drop(waiting_for(loaded).filter(player__telegram_id=telegram_id))


def call_last_table(loaded: LoadedGame, after: LoadedGame) -> None:
    """Only to the first lobby since their game, so that they are called once."""
    game, last = loaded.game, after.game
    ended_here = (last.group, 0 if last.displaced else last.topic) == (game.group, game.topic)
    if not (game.group and last.finished_at and ended_here and after.is_dealt) or loaded.is_solo:
        return
    since = game.group.games.filter(topic=game.topic, created_at__gte=last.finished_at)
    lasting = since.exclude(finished_at__lt=F("created_at") + requests.GRACE)
    if lasting.exclude(pk__in=(game.pk, last.pk)).exclude(shares_topic=True).exists():
        return
    Summons.objects.bulk_create(
        Summons(game=game, kind=SummonsKind.LAST_TABLE, player=seat.player)
        for seat in after.people
        if seat.player.notify and not seat.is_given_up
    )


def _join(loaded: LoadedGame, player: Player) -> LoadedGame:
    seats.join(loaded, player, Seen.now(loaded))
    # A game next week is not the one that they asked to hear of.
    if loaded.game.group and not lobby.is_for_later(loaded):
        requests.withdraw(loaded.game.group, player)
    return loaded
