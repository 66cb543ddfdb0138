"""The host's choice of Easy or Strong computers."""

import json

import pytest

from games.inference.level import Level
from games.models import Game, Group
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from tests.support.games.records import exported, imported, lines, read, record
from tests.support.games.stored import play_on


@pytest.fixture
def party(bot):
    """Four people and a computer, in the lobby."""
    party = bot.party(4).open()
    party.press(party.users[0], "Add computer")
    bot.wait(2)
    return party


def labels(message):
    return {each.text for each in message.buttons}


def play_easy(party):
    for label in ("Easy", "Start game"):
        party.press(party.users[0], label)
    play_on(party.loaded)
    party.bot.settle()


def test_it_is_strong_by_default_and_offered_only_while_a_computer_is_seated(party):
    assert "Kay\nComputer level: Strong" in party.message.text
    assert {"Easy", "✅ Strong"} < labels(party.message)
    party.press(party.users[0], "Remove computer")
    party.bot.wait(2)
    assert "level" not in party.message.text
    assert "Easy" not in labels(party.message)


def test_a_second_press_changes_nothing(party):
    assert party.press_all([(party.users[0], "Easy")] * 2) == ["Computer level: Easy"] * 2
    party.bot.wait(2)
    assert "Computer level: Easy" in party.message.text
    assert {"✅ Easy", "Strong"} < labels(party.message)


def test_only_the_host_chooses_and_only_a_level_and_only_before_the_deal(bot, party):
    host, lobby = party.users[0], party.message
    easy = lobby.button("Easy").callback_data

    def answer(user, data):
        press = user.press_data(lobby, data)
        bot.settle()
        return press.answer.text

    assert "Only the host" in answer(party.users[1], easy)
    assert "button" in answer(host, easy.replace("easy", "hard"))
    party.press(host, "Start game")
    assert "already started" in answer(host, easy)
    assert party.loaded.setup.level is Level.STRONG


def test_in_private_it_is_chosen_on_the_lobby_and_remembered(bot):
    ann = bot.tg.user("Ann")
    lobby = bot.say(ann, ann.chat, "/newgame")
    for label in ("Easy", "Start game"):
        bot.press(ann, lobby, label)
    assert LoadedGame.read(Game.objects.get().pk).setup.level is Level.EASY
    bot.say(ann, ann.chat, "/cancel")
    assert "Computer level: Easy" in bot.say(ann, ann.chat, "/newgame").text


def test_play_again_keeps_it_whatever_another_lobby_has_chosen_since(party):
    play_easy(party)
    Group.objects.update(last_setup={})
    party.press(party.users[1], "Play again")
    assert "Computer level: Easy" in party.message.text


def test_a_table_that_saw_no_level_gets_a_strong_substitute_and_the_group_keeps_its_choice(bot):
    party = bot.party().open()
    for label in ("Add computer", "Easy", "Remove computer", "Start game"):
        party.press(party.users[0], label)
        bot.wait(2)
    assert party.loaded.is_playing
    assert party.loaded.setup.level is Level.STRONG
    assert Setup.from_stored(Group.objects.get().last_setup).level is Level.EASY


def test_it_is_exported_imported_and_shown_in_the_admin(party, admin_client):
    play_easy(party)
    assert json.loads(content := exported())["computer_level"] == "easy"
    assert imported(content) == (0, 1, [])
    assert imported(content, source="elsewhere") == (1, 0, [])
    copy = Game.objects.get(source="elsewhere")
    assert LoadedGame.read(copy.pk).setup.level is Level.EASY
    page = admin_client.get(f"/admin/games/game/{copy.pk}/change/")
    assert page.context["facts"]["Computer level"] == "Easy"


def test_a_record_is_strong_unless_it_says_otherwise():
    spellings = ({}, {"computer_level": " Easy"}, {"computer_level": "hard"})
    unsaid, easy, wrong = read(lines(*(record(**each) for each in spellings)))
    assert (unsaid.record.computer_level, easy.record.computer_level) == ("strong", "easy")
    assert "`computer_level` is one of: easy, strong" in wrong.reason
