import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.leagues.models import Attendance, League, Round, RoundState, Season
from games.leagues.services.rounds import lifecycle
from games.models import Player
from games.tasks import sweep_deadlines
from tests.support.games.leagues import Club


@pytest.fixture
def party(bot):
    party = bot.party(6)
    party.say(party.users[0], "/league new Friday <Knights>")
    return party


def open_round(party, size=5):
    closes = timezone.now() + timedelta(days=7)
    round = Round(season=Season.objects.get(), closes_at=closes, table_size=size)
    lifecycle.open_round(round)
    party.bot.settle()
    party.press_all((user, "Check in") for user in party.users)
    return round


def test_only_a_group_admin_starts_a_league_and_it_needs_a_name(bot):
    party = bot.party()
    admin, member = party.users[:2]
    assert "has no league" in party.say(member, "/standings").text
    assert "Only a group admin" in party.say(member, "/league new Mine").text
    assert "Give the league a name" in party.say(admin, "/league new").text
    assert "you are its organiser" in party.say(admin, "/league  NEW “Ours”").text
    assert "already plays in Ours." in party.say(admin, "/league new Again").text


def test_a_game_says_beforehand_that_it_counts_and_afterwards_what_it_brought(party):
    party.open()
    party.bot.wait(5)
    assert "This game counts in Friday <Knights>." in party.message.text
    party.press(party.users[0], "Start game")
    party.play_out()
    merlin = party.with_role("merlin")
    assert f"{merlin.name} +12 · Merlin survived +1" in party.message.text
    loaded = party.say(merlin, "/standings").text
    assert f"1. {merlin.name} 12 · won 1/1 👈" in loaded


def test_the_lobby_says_why_a_game_will_not_count_and_who_will_not_score(party):
    party.press(party.users[1], "Withdraw")
    party.open()
    party.press(party.users[0], "Add computer")
    party.bot.wait(5)
    assert "will not count in Friday <Knights>.\nA computer player" in party.message.text
    assert "Not entered, so not scoring: Bob." in party.message.text


def test_an_organiser_hears_once_of_a_rush_of_entries(party):
    Season.objects.update(entry="approval")
    party.press_all((user, "Enter") for user in party.users[1:])
    party.bot.wait(minutes=11)
    (told,) = party.users[0].chat.bot_messages
    assert "waiting for your approval: 5" in told.text


def test_a_second_group_joins_by_a_code_that_works_once(bot, party):
    code = League.objects.get().join_code
    second, third = bot.party(names=["Pat", "Quin"]), bot.party(names=["Rae"])
    assert "Only a group admin" in second.say(second.users[1], f"/league join {code}").text
    assert "has joined" in second.say(second.users[0], f"/league join {code.upper()}").text
    assert "wrong or has been used" in third.say(third.users[0], f"/league join {code}").text
    assert "has left" in second.say(second.users[0], "/league removegroup").text
    assert League.objects.get().groups.count() == 1


def test_a_leagues_buttons_do_nothing_outside_its_groups(bot, party):
    club = Club()
    round, outsider = club.round(), party.users[1]
    for data in (f"league_enter:0:0:{club.season.pk}", f"league_in:0:0:{round.pk}"):
        press = outsider.press_data(party.message, data)
        bot.settle()
        assert "no longer works" in press.answer.text
    assert not club.season.entries.filter(player__telegram_id=outsider.id).exists()


def test_an_organisers_link_survives_a_preview_and_works_once(bot, party):
    organiser, player = party.users[:2]
    assert "do not organise" in bot.say(player, player.chat, "/organise").text
    assert "in private" in party.say(organiser, "/organise").text
    link = re.search(r"/enter/\S+", bot.say(organiser, organiser.chat, "/organize").text)[0]
    assert Client().get(link).status_code == 200
    assert b"New round" in Client().post(link, follow=True).content
    assert Client().post(link).status_code == 410


def test_a_table_plays_in_general_if_the_bot_may_not_make_a_topic(bot):
    party = bot.party(forum=True)
    party.say(party.users[0], "/league new Knights")
    round = open_round(party)
    bot.wait(5)
    assert "Checked in: 5\nAnn, Bob" in party.message.text
    lifecycle.draw(round)
    lifecycle.publish(round)
    bot.wait(3)
    bot.wait(3)
    assert round.tables.get().topic_refused
    assert any("Seats kept until" in message.text for message in party.group.bot_messages)


def test_a_draw_too_long_for_one_message_is_told_in_full_and_a_queued_table_says_so(bot):
    party = bot.party(names=[f"Player {number:03} of the long table" for number in range(60)])
    party.say(party.users[0], "/league new Knights")
    round = open_round(party, 10)
    lifecycle.draw(round)
    lifecycle.publish(round)
    bot.wait(minutes=3)
    told = "\n".join(message.text for message in party.group.bot_messages[2:])
    assert all(f"Player {number:03}" in told for number in range(60))
    last_words = [user.chat.last.text for user in party.users]
    assert sum("Your table is open" in text for text in last_words) == 10
    assert sum("I will tell you when it opens" in text for text in last_words) == 50
    asker = Player.objects.latest("pk")
    assert f"{asker.name[:10]}" in party.say(party.users[-1], "/standings").text.split("…\n")[-1]


def publish(round):
    lifecycle.draw(round)
    lifecycle.publish(round)


def test_celery_does_not_spend_the_time_that_seats_are_kept_while_the_bot_is_down(bot, party):
    round = open_round(party, size=6)
    bot.be_down(minutes=1)
    publish(round)
    sweep_deadlines()
    bot.be_down(days=2)
    sweep_deadlines()
    bot.wait(5)
    table = round.tables.get()
    assert not table.released
    assert table.game.reserved_until > timezone.now() + timedelta(hours=23)


def test_whoever_joined_while_the_bot_was_down_is_heard_before_the_round_closes(bot, party):
    round = open_round(party, size=6)
    publish(round)
    bot.wait(5)
    bot.be_down(round.closes_at.timestamp() - timezone.now().timestamp() - 30)
    party.users[0].press(party.message, "Join")
    bot.be_down(minutes=1)
    sweep_deadlines()
    bot.wait(5)
    round.refresh_from_db()
    assert round.state == RoundState.CLOSED
    assert round.check_ins.get(player__name="Ann").attendance == Attendance.BYE
