"""The chat remembers a history that the restored site never had."""

import pytest
from django.core.management import call_command


@pytest.fixture
def back_up(tmp_path):
    """Makes a backup, and returns what restores it."""

    def make(name="saved"):
        call_command("backup", str(tmp_path / name))
        return lambda: call_command("restore", str(tmp_path / name), replace=True)

    return make


def remembered(message, label):
    """A press on the message as it is now, whatever becomes of its buttons."""
    data = message.button(label).callback_data
    return lambda user: user.press_data(message, data)


def answer(bot, press):
    bot.settle()
    return press.answer.text


def test_a_vote_from_the_abandoned_history_does_not_count_for_another_team(bot, back_up):
    party = bot.party().start()
    restore = back_up()
    party.propose(party.seated[:2])
    approve = remembered(party.message, "Approve")
    restore()
    bot.settle()
    assert "restored from a backup" in party.message.text
    party.propose(party.seated[3:])
    assert "restored" not in party.message.text

    assert "before I was restored" in answer(bot, approve(party.users[0]))
    assert party.loaded.board.voted == ()
    assert "You voted" in party.press(party.users[0], "Approve")


def test_the_step_that_was_current_keeps_its_buttons_through_two_restores(bot, back_up):
    party = bot.party().start()
    party.propose()
    first = remembered(party.message, "Approve")
    back_up("one")()
    bot.settle()
    second = remembered(party.message, "Approve")
    back_up("two")()

    assert "You voted" in answer(bot, first(party.users[0]))
    assert "You voted" in answer(bot, second(party.users[1]))
    assert len(party.loaded.board.voted) == 2


def test_restoring_the_same_backup_again_abandons_what_followed_the_first_time(bot, back_up):
    party = bot.party().start()
    restore = back_up()
    restore()
    bot.settle()
    party.propose()
    approve = remembered(party.message, "Approve")
    restore()
    bot.settle()
    party.propose()

    assert "before I was restored" in answer(bot, approve(party.users[0]))


def test_a_game_that_the_backup_never_had_lends_no_buttons_to_the_one_that_gets_its_id(
    bot, back_up
):
    party = bot.party().open()
    party.say(party.users[0], "/cancel")
    restore = back_up()
    party.start().propose()
    lost, approve = party.game_id, remembered(party.message, "Approve")
    restore()
    party.start().propose()

    refusal = answer(bot, approve(party.users[0]))
    # A database that still has its counter does not hand the id out again.
    assert ("before I was restored" if lost == party.game_id else "no longer works") in refusal
    assert party.loaded.board.voted == ()


def test_whoever_moved_after_the_backup_is_asked_again(bot, back_up):
    party = bot.party().start()
    party.propose()
    restore = back_up()
    party.vote(False)
    party.reject()
    told = len(party.users[0].chat.bot_messages)
    restore()
    bot.settle()
    (prompt,) = party.users[0].chat.bot_messages[told:]
    assert "You voted" in bot.press(party.users[0], prompt, "Approve")
