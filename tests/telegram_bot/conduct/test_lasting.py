"""Bans, kicks and reports through a restore, an upgrade and an outage, and at the table."""

import pytest
from django.core.management import call_command

from games.conduct.models import Ban
from games.models import Status
from telegram_bot import pruning
from tests.support.bot.conduct import forget, member, reports_to

BANNED, OUT = "You are banned", "A group admin removed you from this game"


def test_they_come_back_from_a_backup(bot, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    party = bot.party().start("1h")
    ann, bob, cyd, *_ = party.users
    zed, troll = member(party, "Zed", admin=True), member(party, "Troll")
    party.say(zed, "/kick Bob")
    party.say(zed, "/ban", reply_to=troll.say(party.group, "boo"))
    forget(bot, troll)
    bot.say(cyd, cyd.chat, "/report Dev says he is Merlin")
    call_command("backup", str(tmp_path / "saved"))
    party.say(zed, "/unban Bob")
    Ban.objects.all().delete()
    call_command("restore", str(tmp_path / "saved"), replace=True)
    bot.wait(5)

    assert OUT in party.say(bob, "/join").text
    assert BANNED in party.press(troll, "Sit in for Bob")
    assert "you cannot sit in" in party.press(zed, "Sit in for Bob")
    assert not reports_to(ann)
    party.say(zed, "/cancel")
    assert [len(reports_to(admin)) for admin in (ann, zed)] == [1, 1]


def test_they_hold_at_the_table(bot, tables):
    party = bot.party().start("1h")
    _ann, bob, *_ = party.users
    zed, troll = member(party, "Zed", admin=True), member(party, "Troll")
    party.propose()
    party.say(zed, "/ban Bob")
    party.say(zed, "/ban", reply_to=troll.say(party.group, "boo"))
    seat = party.loaded.seat_of_user(bob.id)
    for user in (bob, troll):
        for action, value in [("vote", 1), ("cancel", 1), ("back", ""), ("volunteer", seat.pk)]:
            assert not tables.act(user, party.game_id, action, value)["stored"]
    assert "Spectator" in tables.open(bob, party.game_id).html
    seat.refresh_from_db()
    assert (party.loaded.board.voted, seat.wants_cancel) == ((), False)
    assert (seat.is_barred, seat.volunteer) == (True, None)


def test_a_held_report_comes_when_its_game_is_abandoned(bot):
    party = bot.party().start("1h")
    ann, bob, *_ = party.users
    party.say(bob, "/report Cyd")
    for user in party.users:
        party.say(user, "/leave")
    bot.wait(days=15)
    assert party.loaded.game.status != Status.PLAYING
    assert len(reports_to(ann)) == 1


@pytest.mark.parametrize("error", [400, 502])
def test_a_held_report_outlasts_an_outage_at_the_end_of_its_game(bot, error):
    party = bot.party().start()
    ann, bob, *_ = party.users
    party.say(bob, "/report Cyd")
    bot.tg.fail(error, "getChatAdministrators", times=1000)
    party.play_out()
    bot.be_down(minutes=11)
    bot.settle()
    bot.tg.heal()
    pruning.prune()
    bot.wait(60)
    assert len(reports_to(ann)) == 1


def test_a_held_report_follows_its_group_into_a_supergroup(bot):
    party = bot.party().start()
    ann, bob, *_ = party.users
    party.say(bob, "/report Cyd")
    party.group.upgrade()
    bot.wait(5)
    party.play_out()
    assert len(reports_to(ann)) == 1


@pytest.mark.parametrize(
    ("text", "answer"),
    [("/ban Bob", "Bob is banned"), ("/report Bob", "is stored"), ("/join", "Zed")],
)
def test_a_command_sent_just_before_an_upgrade_is_run_once(bot, text, answer):
    party = bot.party().open("1d")
    member(party, "Zed", admin=True).say(party.group, text)
    party.group.upgrade()
    bot.wait(30)
    assert sum(answer in each.text for each in party.group.bot_messages) == 1
