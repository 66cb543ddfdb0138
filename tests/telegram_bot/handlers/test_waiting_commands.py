"""A command that needs its group's admins waits for them in the database."""

import pytest

from games.leagues.models import League
from games.models import Game, Status
from telegram_bot.models import WaitingCommand
from telegram_bot.runtime import Runtime


@pytest.fixture
def party(bot):
    """Its admin has sent a command, and the bot has stopped just after looking the admins up."""
    party = bot.party()
    bot.wait(5)
    party.users[0].say(party.group, "/league new Knights")
    bot.call(bot.runtime.receiver.poll(wait=0))
    bot.call(bot.runtime.sender.work())
    bot.call(bot.runtime.sender.finish())
    assert bot.runtime.sender.looked_up.is_set()
    assert (WaitingCommand.objects.count(), League.objects.count()) == (1, 0)
    bot.call(bot.runtime.close())
    bot.runtime = Runtime()
    bot.call(bot.runtime.connect())
    return party


def test_it_runs_once_after_a_restart(bot, party):
    before = len(party.group.bot_messages)
    bot.wait(60)
    replies = [each.text for each in party.group.bot_messages[before:]]
    assert sum("you are its organiser" in text for text in replies) == 1
    assert not any("already" in text for text in replies)
    assert [call.method for call in bot.tg.calls].count("getChatAdministrators") == 1
    assert (WaitingCommand.objects.count(), League.objects.count()) == (0, 1)


def test_it_is_dropped_after_a_long_outage(bot, party):
    bot.be_down(hours=1)
    bot.settle()
    assert (WaitingCommand.objects.count(), League.objects.count()) == (0, 0)


def test_a_damaged_one_does_not_hold_up_the_next(bot, party, caplog):
    WaitingCommand.objects.update(admins="?")
    party.say(party.users[0], "/league new Squires")
    assert League.objects.get().name == "Squires"
    assert "failed" in caplog.text
    caplog.clear()


def test_it_goes_when_its_sender_is_erased(bot, party):
    ann = party.users[0]
    ann.say(ann.chat, "/forgetme")
    bot.call(bot.runtime.receiver.poll(wait=0))
    bot.call(bot.runtime.sender.work())
    bot.call(bot.runtime.sender.finish())
    ann.press(ann.chat.last, "Forget me")
    bot.settle()
    assert (WaitingCommand.objects.count(), League.objects.count()) == (0, 0)


def test_a_refused_lookup_is_answered_as_if_there_were_no_admins(bot):
    party = bot.party()
    bot.tg.fail(400, "getChatAdministrators")
    assert "Only a group admin" in party.say(party.users[0], "/league new Knights").text


def test_commands_of_one_batch_run_in_their_order(bot):
    party = bot.party(6)
    ann, *others = party.users
    party.say(ann, "/settings open admins")
    ann.say(party.group, "/newgame")
    for user in others:
        user.say(party.group, "/join")
    others[-1].say(party.group, "/leave")
    ann.say(party.group, "/begin")
    bot.wait(1)
    game = Game.objects.get()
    assert game.status == Status.PLAYING
    assert {seat.name for seat in game.seats.all()} == {user.name for user in party.users[:5]}


def test_a_lookup_that_gets_no_answer_holds_others_up_for_seconds_only(bot):
    party, elsewhere = bot.party().open(), bot.party().open()
    bot.tg.fail(500, "getChatAdministrators", times=100)
    party.users[0].say(party.group, "/league new Knights")
    for each in (party, elsewhere):
        each.say(each.users[1], "/leave")
    assert [len(each.loaded.seats) for each in (party, elsewhere)] == [5, 4]
    bot.wait(6)
    assert len(party.loaded.seats) == 4
