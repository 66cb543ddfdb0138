"""Who is offered the lesson, and what asking for it does, whatever else is going on."""

import pytest

from games.models import Game, Player, Status
from telegram_bot.handlers.registry import Where
from telegram_bot.handlers.sections import menu_for
from telegram_bot.handlers.throttle import USUAL_BUDGET

OFFER, OPENING = "Learn to play", "Your first game"


def is_offered(message):
    return any(OFFER in label for label in message.labels)


@pytest.mark.parametrize("command", ["/start", "/help"])
def test_a_newcomer_is_one_press_from_the_lesson(learner, command):
    assert OFFER in learner.say(command).labels[0]
    learner.press(OFFER)
    assert OPENING in learner.chat.last.text


def test_it_is_offered_to_someone_who_came_for_a_role_but_not_once_they_have_played(bot):
    party = bot.party().open()
    ann = party.users[0]
    assert is_offered(bot.say(ann, ann.chat, "/start role"))
    party.press(ann, "Start game")
    assert "Your role" in bot.say(ann, ann.chat, "/start").text
    Game.objects.update(status=Status.FINISHED)
    assert not is_offered(bot.say(ann, ann.chat, "/start"))
    assert not is_offered(bot.say(ann, ann.chat, "/start role"))
    help_message = bot.say(ann, ann.chat, "/help")
    assert not is_offered(help_message)
    assert "/learn" in help_message.text


def test_only_the_private_menu_lists_it():
    assert "learn" in dict(menu_for(Where.PRIVATE))
    assert "learn" not in dict(menu_for(Where.GROUP))


def test_a_group_is_pointed_to_the_private_chat_once_a_minute(bot, settings):
    settings.TELEGRAM_GROUP_CALLS_PER_MINUTE = USUAL_BUDGET
    party = bot.party()
    ann = party.users[0]
    pointer = party.say(ann, "/learn")
    for user in party.users:
        assert party.say(user, "/learn") is pointer
    forged = ann.press_data(pointer, "learn:0:0:")
    bot.settle()
    assert "no longer works" in forged.answer.text
    assert not Game.objects.exists()
    assert pointer.button(OFFER).url.endswith("?start=learn")
    assert OPENING in bot.say(ann, ann.chat, "/start learn").text


def test_asking_again_or_by_an_old_button_brings_back_the_same_lesson(learner, bot):
    offer = learner.say("/start")
    learner.say("/learn")
    vote = learner.play(until="vote on the team")
    text, again = vote.text, learner.say("/learn")
    bot.press(learner.user, offer, OFFER)
    assert vote.id < again.id < learner.chat.last.id
    assert learner.chat.last.text == text
    assert Game.objects.count() == 1


def test_start_leaves_a_learner_at_their_step_unless_they_came_for_a_role(learner, bot):
    opening = learner.say("/learn")
    learner.say("/start")
    assert learner.chat.last.id > opening.id
    assert OPENING in learner.chat.last.text
    learner.say("/start role")
    assert OPENING not in learner.chat.last.text


def test_it_takes_the_place_of_a_lobby_but_never_of_a_game(learner):
    learner.say("/newgame")
    assert OPENING in learner.say("/learn").text
    learner.say("/cancel")
    learner.say("/newgame")
    learner.press("Start game")
    assert "Finish it or /cancel it" in learner.say("/learn").text
    assert learner.loaded.is_playing
    assert not learner.loaded.setup.is_lesson
    forged = learner.user.press_data(learner.chat.last, f"read_on:{learner.loaded.game.pk}:1:")
    learner.bot.settle()
    assert "no longer works" in forged.answer.text


def test_it_leaves_their_game_in_a_group_alone(bot):
    party = bot.party().start()
    ann = party.users[0]
    answer = bot.press(ann, bot.say(ann, ann.chat, "/learn"), "End lesson")
    assert answer == "The game was cancelled."
    assert "/learn starts a new lesson" in ann.chat.last.text
    assert party.loaded.is_playing
    assert not party.loaded.seat_of(Player.objects.get(telegram_id=ann.id)).wants_cancel


def test_a_bot_for_certain_groups_neither_offers_nor_plays_it(learner, settings):
    settings.TELEGRAM_ALLOWED_GROUPS = [-1]
    assert not is_offered(learner.say("/start"))
    assert "only in certain groups" in learner.say("/learn").text
    assert not Game.objects.exists()


def test_the_offer_cannot_be_pressed_without_limit(learner, bot, settings):
    settings.TELEGRAM_GROUP_CALLS_PER_MINUTE = USUAL_BUDGET
    offer = learner.say("/start")
    answers = [bot.press(learner.user, offer, OFFER) for _ in range(11)]
    assert "Not so often" in answers[-1]
