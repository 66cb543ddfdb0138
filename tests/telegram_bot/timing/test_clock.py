from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Heartbeat
from games.services import play
from games.services.sweeps import deadlines
from games.tasks import sweep_deadlines


def time_left(party):
    return (party.loaded.game.deadline - timezone.now()).total_seconds()


def test_the_live_pace_gives_each_step_its_own_time(bot):
    party = bot.party().start("live")
    lengths = [time_left(party)]
    party.propose()
    lengths.append(time_left(party))
    party.vote()
    assert [*lengths, time_left(party)] == pytest.approx([180, 60, 30], abs=1.5)


def test_the_message_shows_the_deadline_that_is_kept(bot):
    party = bot.party().start("5m")
    assert f'unix="{int(party.loaded.game.deadline.timestamp())}"' in party.message.html


def test_a_timeout_names_the_absent_leader_but_no_absent_card_player(bot):
    party = bot.party().start("1m")
    late = party.leader
    party.time_out()
    assert f"{late.name} ran out of time" in party.message.text
    party.propose()
    party.vote(absent=[late])
    party.time_out()
    assert f"Out of time: {late.name}" in party.message.text
    party.time_out()
    assert "Quest 1 succeeded" in party.message.text
    assert "of time" not in party.message.text


def test_a_slow_team_gets_half_a_turn_extra(bot):
    party = bot.party().start("1h")
    party.propose()
    party.vote()
    party.time_out()
    assert time_left(party) == pytest.approx(1800, abs=2)
    party.time_out()
    assert party.loaded.board.results[0] is True


def test_the_clock_starts_when_the_step_is_delivered(bot):
    party = bot.party().start("1m")
    bot.tg.fail(429, "sendMessage", chat=party.group, retry_after=300)
    party.propose()
    bot.wait(299)
    assert party.loaded.game.deadline is None
    bot.wait(2)
    assert time_left(party) == pytest.approx(60, abs=2)


@pytest.mark.parametrize("attempt", range(3))
def test_a_timeout_racing_the_last_vote_resolves_the_step_once(bot, attempt):
    party = bot.party().start("1m")
    party.propose()
    party.vote(False, absent=party.users[:1])
    bot.clock.shift(62)
    Heartbeat.beat(Heartbeat.LISTENING, timezone.now())
    party.users[0].press(party.message, "Reject")

    def worker():
        sweep_deadlines()
        connection.close()

    with ThreadPoolExecutor() as pool:
        racing = [pool.submit(worker), pool.submit(bot.settle), pool.submit(worker)]
    for each in racing:
        each.result()
    assert (party.loaded.step, party.loaded.board.rejections) == (3, 1)


def test_downtime_is_given_back_even_if_celery_kept_running(bot):
    party = bot.party().start("10m")
    bot.wait(minutes=4)
    bot.be_down(hours=3)
    sweep_deadlines()
    bot.wait(5)
    assert party.loaded.step == 1
    assert time_left(party) == pytest.approx(356, abs=2)
    assert f'unix="{int(party.loaded.game.deadline.timestamp())}"' in party.message.html


def test_a_step_posted_just_after_downtime_is_not_given_all_of_it(bot):
    party = bot.party().start("1m")
    Heartbeat.beat(Heartbeat.LISTENING, timezone.now() - timedelta(days=1))
    deadlines.note_listening(timezone.now() + timedelta(seconds=1))
    assert time_left(party) < 65


def test_a_deserted_game_pauses_and_any_awaited_move_resumes_it(bot):
    party = bot.party().start("1m")
    party.propose()
    party.vote(absent=party.users[:3])
    bot.wait(days=1)
    assert "Paused" in party.message.text
    party.press(party.users[0], "Approve")
    assert "Paused" not in party.message.text
    party.time_out()
    assert "Team approved 3–0" in party.message.text


def test_a_game_paused_for_two_weeks_is_abandoned(bot):
    party = bot.party().start()
    party.say(party.users[0], "/pause")
    bot.wait(days=13.9)
    assert party.loaded.is_playing
    bot.wait(days=0.2)
    assert "abandoned" in party.message.text
    assert party.loaded.board.ending is None


@pytest.mark.logs_errors
def test_one_broken_game_does_not_stop_the_sweep(bot, monkeypatch):
    broken, sound = bot.party().start("1m"), bot.party().start("1m")
    time_out = play.time_out

    def break_one(loaded):
        time_out(loaded)
        assert loaded.game.pk != broken.game_id

    monkeypatch.setattr(play, "time_out", break_one)
    bot.wait(65)
    assert (broken.loaded.step, sound.loaded.step) == (1, 2)
    assert time_left(broken) > 0


@pytest.mark.parametrize("trick", ["delete", "mute", "topic"])
def test_hiding_the_message_again_and_again_cannot_stall_a_step(bot, trick):
    party = bot.party(forum=True)
    party.topic = party.group.create_topic("Avalon")
    party.start("1m")
    for _ in range(10):
        if trick == "delete" and party.group.last:
            party.group.last.delete()
        elif trick == "mute":
            party.group.mute_bot()
            party.group.unmute_bot()
        elif trick == "topic":
            party.topic.close()
            party.topic.reopen()
        bot.wait(20)
    assert party.loaded.step > 1


def test_a_message_deleted_late_in_the_step_costs_nobody_their_turn(bot):
    party = bot.party().start("1h")
    bot.wait(minutes=40)
    party.message.delete()
    bot.wait(minutes=25)
    assert party.loaded.step == 1
    assert "pick a team" in party.group.last.text


def test_a_pause_keeps_an_extension(bot):
    party = bot.party().start("1h")
    for text in ("/extend", "/pause", "/resume"):
        party.say(party.users[0], text)
    assert time_left(party) == pytest.approx(7200, abs=5)


def test_a_short_restart_neither_adds_hours_nor_loses_the_reminder(bot):
    party = bot.party(started=False)
    party.say(party.users[0], "/settings UTC")
    party.start("4h")
    bot.be_down(20)
    bot.wait(hours=3.9)
    assert "Reminder for" in party.group.last.text
    bot.be_down(10)
    bot.wait(minutes=7)
    assert party.loaded.step == 2
