"""The server's clock is set back or forward, while the bot runs or before it restarts."""

from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from avalon_site.monitoring import health
from games.models import Heartbeat, Seat
from games.services import clock
from games.services.sweeps import deadlines
from games.tasks import sweep_deadlines
from telegram_bot import wall_clock
from telegram_bot.outbox import queuing
from telegram_bot.outbox.messages.replies import say
from telegram_bot.runtime import Runtime
from telegram_bot.screens.markup import Screen
from tests.support.bot.pacing import paced_party
from tests.telegram_bot.timing.test_clock import time_left

STEPS = [-600, -30, -365 * 86400, 600]


def restart(bot):
    bot.call(bot.runtime.close())
    bot.runtime = Runtime()
    bot.call(bot.runtime.connect())


@pytest.mark.parametrize("restarts", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("step", STEPS)
def test_each_step_keeps_its_time_and_games_go_on(bot, step, restarts):
    idle, moving = bot.party().start("1m"), bot.party().start("1m")
    bot.wait(20)
    bot.clock.shift(step)
    if restarts:
        restart(bot)
    sweep_deadlines()
    moving.propose()
    assert "Approve" in str(moving.message.labels)
    bot.wait(5)
    assert [time_left(idle), time_left(moving)] == pytest.approx([36, 56], abs=1.5)
    assert f'unix="{int(idle.loaded.game.deadline.timestamp())}"' in idle.message.html
    assert health.pulses()["bot"].state == "ok"
    bot.wait(33)
    assert idle.loaded.step == 1
    bot.wait(5)
    assert (idle.loaded.step, moving.loaded.step) == (2, 2)


def test_reminders_lobbies_and_kept_seats_keep_their_time(bot):
    lobby, party = bot.party().open("2m"), bot.party().start("1h")
    Seat.objects.update(kept_until=timezone.now() + timedelta(minutes=5))
    lobby_left = lobby.loaded.game.expires_at - timezone.now()
    for step in (-600, 900):
        bot.clock.shift(step)
        bot.settle()
        assert abs(lobby.loaded.game.expires_at - timezone.now() - lobby_left).total_seconds() < 1
        assert 299 < (party.loaded.seats[0].kept_until - timezone.now()).total_seconds() < 301
    bot.wait(minutes=29)
    before = len(party.leader.chat.bot_messages)
    bot.wait(minutes=2)
    assert len(party.leader.chat.bot_messages) == before + 1


def test_computers_move_on(bot):
    party = bot.party(4).open("5m")
    party.press(party.users[0], "Add computer")
    party.press(party.users[0], "Start game")
    assert party.loaded.game.computers_move_at
    bot.clock.shift(-600)
    bot.wait(3)
    assert not party.loaded.game.computers_move_at


@pytest.mark.flood_limits
def test_budgets_and_a_429s_wait_end_when_they_would_have(bot):
    party = paced_party(bot, 5)
    bot.wait(2)
    bot.tg.fail(429, "sendMessage", chat=party.group, retry_after=10)
    party.say(party.users[0], "/help")
    before = len(party.group.bot_messages)
    bot.clock.shift(-600)
    bot.wait(9)
    assert len(party.group.bot_messages) == before
    bot.wait(2)
    assert len(party.group.bot_messages) == before + 1


@pytest.mark.flood_limits
def test_the_throttle_lets_go(bot):
    party = bot.party()
    for _ in range(7):
        party.say(party.users[0], "/help")
        bot.wait(2)
    assert "Too many" in party.group.last.text
    bot.clock.shift(-600)
    bot.wait(61)
    assert "/newgame" in party.say(party.users[0], "/help").text


def test_a_chats_order_outlasts_a_restart_on_an_earlier_clock(bot, monkeypatch):
    ann = bot.tg.user("Ann")
    bot.settle()
    say(ann.id, Screen("First"))
    bot.clock.shift(-600)
    monkeypatch.setattr(queuing, "_tickets", count())
    restart(bot)
    bot.say(ann, ann.chat, "/help")
    assert [each.text == "First" for each in ann.chat.bot_messages] == [True, False]


def test_a_step_back_while_telegram_is_unreachable_holds_nothing_up(bot):
    party = bot.party().start("1m")
    bot.be_down(hours=1)
    bot.call(bot.runtime.database.urgent(wall_clock.keep_in_step))
    say(party.group.id, Screen("Queued meanwhile"))
    bot.clock.shift(-600)
    bot.settle()
    assert party.group.last.text == "Queued meanwhile"
    assert time_left(party) == pytest.approx(61, abs=1.5)


def test_a_step_delivered_just_before_the_change_is_noticed_is_not_cut_short(bot):
    party = bot.party().start("1m")
    bot.clock.shift(-600)
    loaded = party.loaded
    clock.start(loaded, timezone.now())
    loaded.save()
    bot.wait(1)
    assert time_left(party) == pytest.approx(59, abs=1)


def test_a_moment_read_before_the_change_is_no_downtime(bot):
    party = bot.party().start("1m")
    read_before = timezone.now()
    bot.clock.shift(-600)
    bot.call(bot.runtime.database.urgent(deadlines.note_listening, read_before))
    assert time_left(party) == pytest.approx(61, abs=1.5)


def test_two_processes_set_the_times_back_once(bot):
    party, other = bot.party().start("1m"), wall_clock.ClockWatch()
    other.look()
    bot.clock.shift(-600)
    other.look()
    bot.settle()
    assert time_left(party) == pytest.approx(61, abs=1.5)


def test_clocks_two_seconds_apart_move_no_deadline(bot):
    party = bot.party().start("5m")
    deadline = party.loaded.game.deadline
    for skew in [2, -2] * 20:
        bot.clock.shift(0.5 + skew)
        wall_clock.ClockWatch().look()
        wall_clock.keep_in_step()
        bot.settle()
    assert party.loaded.game.deadline == deadline


def test_a_jump_forward_does_not_send_a_message_in_flight_again(bot):
    ann, sender = bot.tg.user("Ann"), bot.runtime.sender
    bot.tg.fail("hang_after", "sendMessage")
    say(ann.id, Screen("Once"), lifetime=None)
    assert bot.call(sender.work())
    bot.clock.shift(600)
    assert not bot.call(sender.work())
    bot.loop.call_soon_threadsafe(sender.in_flight[ann.id].cancel)
    bot.tg.wait_until(lambda: not sender.in_flight)


def test_a_beat_from_the_future_is_not_health(bot, settings):
    settings.REDIS_URL = "redis://127.0.0.1:9"
    party = bot.party().start("1m")
    Heartbeat.beat(Heartbeat.CELERY, timezone.now())
    bot.be_down(-600)
    assert [pulse.state for pulse in health.pulses().values()] == ["quiet", "quiet"]
    bot.wait(65)
    assert [pulse.state for pulse in health.pulses().values()] == ["ok", "quiet"]
    assert party.loaded.step == 2
