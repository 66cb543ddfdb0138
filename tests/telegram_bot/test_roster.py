import pytest
import time_machine

from telegram_bot.roster import Roster
from tests.conftest import NOON


@pytest.fixture
def clock(db):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def older_and_newer(clock):
    older = Roster()
    clock.shift(1)
    newer = Roster()
    for bot in (older, newer, older):
        bot.check_in()
    return older, newer


def test_only_the_newest_bot_is_on_duty(older_and_newer):
    assert [(bot.is_on_duty, bot.size) for bot in older_and_newer] == [(False, 2), (True, 2)]


def test_the_duty_passes_back_when_the_newest_falls_silent(older_and_newer, clock):
    older, _newer = older_and_newer
    clock.shift(6)
    older.check_in()
    assert (older.is_on_duty, older.size) == (True, 1)


def test_the_duty_passes_back_at_once_when_the_newest_leaves(older_and_newer):
    older, newer = older_and_newer
    newer.leave()
    older.check_in()
    assert older.is_on_duty
