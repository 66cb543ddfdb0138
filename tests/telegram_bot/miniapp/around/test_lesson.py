"""A lesson can be taken at the table, and go back to its chat."""

from tests.support.bot.learner import Learner


def test_the_table_explains_each_step_and_waits_as_the_chat_does(bot, tables):
    learner = Learner(bot)
    opening, game_id = learner.say("/learn"), learner.loaded.game.pk
    page = tables.open(learner.user, game_id)
    assert "Your first game" in page.parts["move"]
    assert tables.act(learner.user, game_id, "read_on")["stored"]
    bot.wait(60)
    assert "Players take turns" in tables.open(learner.user, game_id).parts["move"]
    assert learner.chat.last is opening
    assert "Players take turns" in learner.say("/learn").text


def test_no_computer_is_said_to_be_awaited_while_the_learner_reads(bot, tables):
    learner = Learner(bot)
    learner.say("/learn")
    parts = tables.open(learner.user, learner.loaded.game.pk).parts
    assert "Waiting" not in parts["status"] + parts["awaited"]
    assert "Your move" in parts["move"]


def test_the_table_has_the_closing_words(bot, tables):
    learner = Learner(bot)
    learner.say("/learn")
    learner.play()
    assert "Now play for real" in tables.open(learner.user, learner.loaded.game.pk).parts["move"]
