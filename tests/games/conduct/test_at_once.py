"""A ban or a report while a press is being handled. On SQLite they simply take turns."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from games.conduct.models import Report
from games.conduct.services import bans
from games.conduct.services.reports import file_report
from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.services.seating import lobby, substitutes
from tests.support.games.stored import dealt_game, make_group, make_player

pytestmark = pytest.mark.django_db(transaction=True)

ADMIN = SimpleNamespace(player_if_known=None, is_admin=True, is_playing_at=lambda _loaded: False)


def ban(group, player):
    bans.ban(group, player, ADMIN, is_admin=False, length=None)


def overlap(begun, meanwhile, ended=lambda: None):
    """`meanwhile` runs in another thread, as far as it can, within the others' transaction."""

    def run():
        try:
            meanwhile()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            begun()
            other = pool.submit(run)
            while connection.vendor == "postgresql" and not (other.done() or is_waited_for()):
                time.sleep(0.01)
            ended()
        other.result()


def is_waited_for():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.parametrize("act", ["ban", "report"])
def test_neither_is_deadlocked_with_a_press_by_someone_who_has_a_new_name(act):
    group, people = make_group(), [make_player() for _each in range(5)]
    loaded, (one, other, *_) = dealt_game(people, group=group), people
    report = Report(group=group, reporter=one, player=other)
    overlap(
        lambda: LoadedGame.lock(loaded.game.pk),
        lambda: ban(group, one) if act == "ban" else file_report(report, []),
        lambda: Player.objects.filter(pk=one.pk).update(name="Renamed"),
    )
    assert one.bans.count() + one.reports_made.count() == 1


def test_a_ban_closes_a_lobby_that_they_are_just_opening():
    group, troll = make_group(), make_player()
    overlap(lambda: lobby.open_lobby(group=group, host=troll), lambda: ban(group, troll))
    assert not Seat.objects.exists()


def test_a_ban_holds_for_someone_who_is_just_being_forgotten():
    group, troll = make_group(), make_player()
    overlap(lambda: substitutes.forget(Player.objects.get(pk=troll.pk)), lambda: ban(group, troll))
    assert bans.bans_on(group, Player.objects.create(telegram_id=troll.telegram_id))
