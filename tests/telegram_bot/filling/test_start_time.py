import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.facts.gathering import game_facts
from games.models import Game, Group, Player, Status
from games.models.people import Starters
from games.models.setup import Setup
from telegram_bot.screens.markup import button
from tests.support.bot.conduct import member
from tests.support.bot.filling import heard, newest_game, seated_ids

ASKED = "It is time to play"


def planned(bot, size=6, argument="5m 20:00"):
    party = bot.party(size)
    party.say(party.users[0], "/settings zone Etc/UTC")
    return party.open(argument)


def at_the_time(party):
    party.bot.wait((party.loaded.game.starts_at - timezone.now()).total_seconds() + 1)
    return party


def ready(party, users):
    return party.press_all((user, "I'm ready") for user in users)


@pytest.mark.parametrize(
    ("argument", "turn", "hours_ahead"),
    [
        ("20h", 20 * 3600, None),
        ("19.30h", 69480, None),
        ("20:00", 12 * 3600, 23),
        ("LIVE tomorrow 10pm", 0, 25),
        ("22:00 1 day", 86400, 1),
    ],
)
def test_a_turn_length_and_a_time_in_the_groups_zone(bot, argument, turn, hours_ahead):
    party, now = bot.party(1), timezone.now()
    party.say(party.users[0], "/settings zone Tokyo")
    loaded = party.open(argument).loaded
    assert loaded.setup.turn_seconds == turn
    assert loaded.game.starts_at == (hours_ahead and now + timedelta(hours=hours_ahead))
    if hours_ahead:
        assert f'<tg-time unix="{loaded.game.starts_at.timestamp():.0f}"' in party.message.html


def test_without_the_groups_zone_it_takes_the_hosts_or_asks(bot):
    party = bot.party(1)
    [host] = party.users
    assert "/settings zone" in party.say(host, "/newgame 20:00").text
    assert "for a group" in bot.say(host, host.chat, "/newgame 20:00").text
    Player.objects.update(time_zone="UTC")
    assert "Morning or evening" in party.say(host, "/newgame 8:00").text
    assert "10 seconds to 7 days" in party.say(host, "/newgame 2s 20:00").text
    assert party.open("20:00").loaded.game.starts_at.hour == 20


def test_it_outlasts_an_idle_lobby_asks_everyone_and_starts_once_all_are_ready(bot):
    party = at_the_time(planned(bot, 7))
    assert [len(heard(user, ASKED)) for user in party.users] == [1] * 7
    *_earlier, shown, five, two = party.group.bot_messages
    assert "with those who are" in shown.text
    assert five.notified + two.notified == party.users
    assert set(ready(party, party.users[1:])) == {"You are ready."}
    host = party.users[0]
    assert bot.press(host, host.chat.last, "I'm ready") == "The roles are dealt."
    assert len(party.loaded.board.seats) == 7
    bot.wait(minutes=11)
    assert five.deleted
    assert len(heard(host, ASKED)) == 1


def test_after_the_wait_it_starts_with_those_who_are_ready_and_a_deck_that_fits(bot):
    party = planned(bot, 7)
    deck = Setup(roles=("merlin", "assassin", "morgana", "mordred"))
    Game.objects.update(setup=deck.to_stored())
    shown = at_the_time(party).group.bot_messages[-3]
    ready(party, party.users[1:5])
    bot.press(newcomer := member(party, "Zed"), shown, "Join")
    bot.wait(minutes=9)
    assert not party.loaded.is_dealt
    bot.wait(minutes=1)
    assert seated_ids(party.loaded) == {user.id for user in (*party.users[1:5], newcomer)}
    assert "gets the balanced deck" in party.message.text
    assert party.loaded.is_host(party.loaded.seat_of_user(party.users[1].id).player)


def test_it_need_not_wait_for_someone_who_says_no(bot):
    party = at_the_time(planned(bot))
    ready(party, party.users[:5])
    bot.press(party.users[5], party.users[5].chat.last, "Leave")
    bot.wait(1)
    assert party.loaded.is_playing


@pytest.mark.parametrize("count", [0, 4])
def test_with_too_few_those_who_came_keep_an_ordinary_lobby(bot, count):
    party = at_the_time(planned(bot))
    ready(party, party.users[:count])
    bot.wait(minutes=11)
    assert len(party.loaded.seats) == count
    if count:
        assert "Too few were ready" in party.message.text
        party.press(party.users[0], "Add computer")
        assert party.press(party.users[0], "Start game") == "The roles are dealt."
    else:
        assert party.loaded.game.status == Status.CLOSED


def test_downtime_costs_nobody_their_seat(bot):
    party = planned(bot)
    bot.be_down(hours=9)
    bot.settle()
    ready(party, party.users[:5])
    bot.be_down(hours=1)
    bot.wait(minutes=9)
    ready(party, party.users[5:])
    assert len(party.loaded.board.seats) == 6


def test_a_bot_that_comes_back_at_night_asks_in_the_morning(bot):
    party = planned(bot)
    bot.be_down(hours=15)
    bot.wait(hours=4)
    assert not heard(party.users[0], ASKED)
    bot.wait(hours=1, minutes=1)
    assert heard(party.users[0], ASKED)


def test_those_who_wait_and_are_here_make_up_for_those_who_are_not(bot):
    party = at_the_time(planned(bot, 10))
    shown, late = party.group.bot_messages[-3], member(party, "Zed")
    ready(party, party.users[:4])
    bot.wait(minutes=1)
    assert "number 1" in bot.press(late, shown, "Join")
    bot.wait(minutes=10)
    assert party.loaded.is_playing
    assert seated_ids(party.loaded) == {user.id for user in (*party.users[:4], late)}


def test_someone_muted_unbeknown_to_the_bot_is_neither_asked_nor_dealt_in(bot):
    party = planned(bot, 8)
    old, (*others, later, sooner) = party.message, party.users
    party.group.mute(sooner)
    at_the_time(party)
    assert not heard(sooner, ASKED)
    party.group.mute(later)
    press = later.press_data(old, button("", "start", game_facts(party.loaded)).data)
    bot.settle()
    assert "ready" not in press.answer.text
    assert seated_ids(party.loaded) == {user.id for user in others}


def test_an_early_start_takes_everyones_word_and_pings_nobody(bot):
    party = planned(bot)
    assert "only if everyone is" in party.press(party.users[0], "Start game")
    bot.wait(5)
    posted = len(party.group.bot_messages)
    ready(party, party.users[1:5])
    bot.wait(minutes=11)
    assert (len(party.loaded.seats), party.loaded.game.starts_at.hour) == (6, 20)
    assert len(party.group.bot_messages) == posted
    assert not party.users[5].chat.bot_messages

    party.press(party.users[0], "Start game")
    bot.wait(5)
    assert ready(party, party.users[1:])[-1] == "The roles are dealt."
    assert party.loaded.game.starts_at is None


def test_an_early_start_needs_the_word_of_whoever_moves_up_from_the_waiting_list(bot):
    party = planned(bot, 10)
    party.press(late := member(party, "Zed"), "Join")
    bot.wait(hours=1)
    party.press(party.users[0], "Start game")
    bot.wait(5)
    ready(party, party.users[1:9])
    party.press(party.users[9], "Leave")
    bot.wait(5)
    assert not party.loaded.is_dealt
    assert bot.press(late, late.chat.last, "I'm ready") == "The roles are dealt."


def test_where_only_admins_start_only_they_set_a_time(bot):
    party = bot.party(2)
    party.say(party.users[0], "/settings zone Tokyo")
    Group.objects.update(starters=Starters.ADMINS)
    assert "only an admin" in party.say(party.users[1], "/newgame 20:00").text
    assert party.open("20:00").loaded.game.starts_at


def test_others_play_meanwhile_and_an_admin_can_call_it_off(bot):
    party = planned(bot, argument="tomorrow 20:00")
    later_id = party.game_id
    party.start("5m")
    assert party.game_id != later_id
    assert "already on" in party.say(party.users[1], "/newgame").text
    party.say(party.users[1], "/pause")
    assert party.loaded.is_paused
    admin = member(party, "Ada", admin=True)
    assert "Several games" in party.say(admin, "/cancel").text
    later = party.say(admin, "/newgame 21:00")
    assert "already planned" in party.group.bot_messages[-2].text
    party.say(admin, "/cancel", reply_to=later)
    assert Game.objects.get(pk=later_id).status == Status.CLOSED
    party.say(party.users[1], "/newgame 21:00")
    assert newest_game().game.starts_at.hour == 21
    assert party.loaded.is_playing


def test_a_night_does_not_silence_the_hour_that_they_chose(bot):
    party = planned(bot, argument="23:30")
    assert Group.objects.get().time_zone
    at_the_time(party)
    assert not party.users[0].chat.last.silent
    assert not party.group.last.silent


def test_a_phone_shows_the_time_in_its_own_way(bot, open_phone):
    party = planned(bot, 5)
    phone = open_phone(party.users[1], party.game_id)
    phone.sees(re.compile(r"Starts \w{3} \d+:\d\d\s[AP]M \(in "))


def test_the_table_shows_the_time_and_takes_the_answer(bot, tables):
    party = planned(bot, 5)
    page = tables.open(party.users[1], party.game_id)
    assert "I will then ask who is ready" in page.html
    at_the_time(party)
    tables.settle()
    assert 'data-key="ready"' in tables.open(party.users[1], party.game_id).html
    for user in party.users:
        assert tables.act(user, party.game_id, "ready")["stored"]
    assert party.loaded.is_playing
