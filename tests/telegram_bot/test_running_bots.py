from itertools import pairwise
from types import SimpleNamespace

import pytest
import time_machine

from telegram_bot import running_bots
from telegram_bot.outbox.sending.budget import OverallBudget
from telegram_bot.running_bots import ThisBot
from tests.conftest import NOON


@pytest.fixture
def time(db, monkeypatch):
    """`run` lets seconds pass while these bots check in; `wall` moves the wall clock alone."""
    passed = 0
    monkeypatch.setattr(running_bots, "monotonic", lambda: passed)

    def run(seconds, *bots, fast_by=None):
        nonlocal passed
        for _ in range(seconds):
            passed += 1
            wall.shift(1)
            for bot in bots:
                skew = (fast_by or {}).get(bot, 0)
                wall.shift(skew)
                bot.check_in()
                wall.shift(-skew)

    with time_machine.travel(NOON, tick=False) as wall:
        yield SimpleNamespace(run=run, wall=wall)


@pytest.fixture
def older_and_newer(time):
    older, newer = ThisBot(), ThisBot()
    time.run(4, older, newer)
    return older, newer


def test_only_the_newest_bot_is_on_duty_and_both_send(older_and_newer):
    seen = [(bot.is_on_duty, bot.may_send, bot.senders) for bot in older_and_newer]
    assert seen == [(False, True, 2), (True, True, 2)]


def test_a_bot_on_its_own_sends_at_once(time):
    time.run(1, bot := ThisBot())
    assert (bot.is_on_duty, bot.may_send, bot.senders) == (True, True, 1)


def test_the_duty_passes_back_when_the_newest_falls_silent(older_and_newer, time):
    older, newer = older_and_newer
    time.run(6, older)
    assert (older.is_on_duty, older.bots_running) == (True, 1)
    assert (newer.is_on_duty, newer.may_send) == (False, False)


def test_the_duty_passes_back_at_once_when_the_newest_leaves(older_and_newer):
    older, newer = older_and_newer
    newer.leave()
    older.check_in()
    assert older.is_on_duty


def test_bots_that_come_and_go_keep_to_the_limit_between_them(time):
    first, second, third = bots = [ThisBot() for _ in range(3)]
    budgets, made = {bot: OverallBudget() for bot in bots}, []

    def send_flat_out(seconds, *running):
        for _ in range(seconds):
            time.run(1, *running)
            made.append(0)
            for bot in running:
                budgets[bot].shared_by = bot.senders
                calls = max(0, budgets[bot].available()) * bot.may_send
                budgets[bot].spend(calls)
                made[-1] += calls

    send_flat_out(3, first)
    send_flat_out(7, first, second)
    send_flat_out(8, first, second, third)
    second.leave()
    send_flat_out(5, first, third)
    # Cut off from the database, and back.
    send_flat_out(11, first)
    send_flat_out(6, third, first)
    # The budget's window is a little over one of these seconds, so it spans two.
    pairs = [one + other for one, other in pairwise(made)]
    assert max(pairs) == pairs[-1] == 30


@pytest.mark.parametrize("step", [-600, 600])
def test_a_step_of_the_clock_changes_nothing(older_and_newer, time, step):
    older, newer = older_and_newer
    time.wall.shift(step)
    for _ in range(8):
        time.run(1, older, newer)
        assert [(bot.is_on_duty, bot.bots_running) for bot in (older, newer)] == [
            (False, 2),
            (True, 2),
        ]
    assert older.may_send


def test_a_bot_restarted_after_the_clock_went_back_is_on_duty_at_once(older_and_newer, time):
    time.wall.shift(-600)
    time.run(1, restarted := ThisBot())
    assert restarted.is_on_duty
    time.run(8, restarted)
    assert (restarted.may_send, restarted.senders, running_bots.living_bots().count()) == (
        True,
        1,
        1,
    )


@pytest.mark.parametrize(("skew", "sends"), [(2, True), (-2, True), (600, False), (-600, False)])
def test_a_bot_whose_clock_is_far_out_starts_no_deadline(older_and_newer, time, skew, sends):
    older, newer = older_and_newer
    time.run(8, older, newer, fast_by={older: skew})
    assert (older.is_on_duty, older.may_send, newer.is_on_duty) == (False, sends, True)
