"""In a forum, those who missed a game get a table of their own once they are enough to play."""

from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from games.models import Game, Group, Status
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.deal import MIN_PLAYERS
from games.services.seating import lobby, permissions
from games.waiting.models import SecondTable
from games.waiting.waiting_list import able_to_sit, move_up

# Of one group's topics, and of one game's further tables.
MOST_TABLES = 10


def with_room(first: LoadedGame) -> LoadedGame | None:
    """A second table that is still a lobby, locked."""
    topics = SecondTable.objects.filter(first=first.game).values("topic")
    alike = Game.objects.filter(group=first.game.group, starts_at=first.game.starts_at)
    lobbies = alike.filter(topic__in=topics, status=Status.LOBBY)
    return next(filter(lobby.has_room, LoadedGame.lock_all(lobbies.order_by("pk"))), None)


def is_possible(first: LoadedGame) -> bool:
    game, group = first.game, first.game.group
    if not (group and group.is_forum and game.is_live) or game.reserved_for:
        return False
    tried = list(SecondTable.objects.filter(first=game).values_list("topic", flat=True))
    return None not in tried and len(tried) < MOST_TABLES and permissions.may_make_topic(group)


def is_wanted(first: LoadedGame) -> bool:
    return (
        is_possible(first)
        and len(list(islice(able_to_sit(first, first), MIN_PLAYERS))) == MIN_PLAYERS
    )


def idle_topic(group: Group) -> int | None:
    """One that was made for an earlier table. One that lost its last game is closed or deleted."""
    for topic in sorted(_topics_of(group)):
        games = group.games.filter(topic=topic)
        newest = games.order_by("pk").last()
        if not (newest and newest.displaced) and not games.filter(status__in=LIVE).exists():
            return topic
    return None


def number_of_new_topic(first: LoadedGame) -> int | None:
    """None unless a table is waiting for one."""
    group = first.game.group
    if group is None or not is_wanted(first):
        return None
    topics = _topics_of(group)
    in_use = group.games.filter(topic__in=topics, status__in=LIVE).count()
    return len(topics) + 2 if in_use < MOST_TABLES else None


def give_topic(first_id: int, topic: int | None) -> None:
    """None if Telegram would not make one: the waiting list then stays as it is."""
    first = LoadedGame.lock(first_id)
    assert first is not None
    if topic is not None and is_wanted(first):
        open_table(first, topic)
        first.save()
    else:
        SecondTable.objects.create(first=first.game, topic=topic)


def open_table(first: LoadedGame, topic: int) -> LoadedGame | None:
    """With the first's setup and start time. None if a game has just taken the topic."""
    assert first.game.group is not None
    SecondTable.objects.create(first=first.game, topic=topic)
    setup = replace(first.setup, is_deck_remembered=first.setup.roles is not None)
    with suppress(Refused):
        table = lobby.open_lobby(
            group=first.game.group,
            topic=topic,
            host=None,
            setup=setup,
            starts_at=first.game.starts_at,
        )
        table.game.awaits_admin = first.game.awaits_admin
        move_up(first, table)
        table.save()
        return table
    return None


def _topics_of(group: Group) -> set[int]:
    made = SecondTable.objects.filter(first__group=group)
    return set(filter(None, made.values_list("topic", flat=True).distinct()))
