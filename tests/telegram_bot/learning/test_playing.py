"""A lesson is a real game that goes at its learner's pace."""

import re

from django.core.management import call_command

from games.inference.level import Level
from games.models import Status
from games.models.setup import Setup
from games.stats.models import GameSummary


def test_a_whole_lesson_waits_at_every_message_and_leads_to_an_ordinary_game(learner):
    learner.say("/learn")
    loaded = learner.loaded
    assert loaded.board.deck == ("merlin", "servant", "servant", "assassin", "minion")
    assert loaded.setup.level is Level.EASY
    ending = learner.play()
    # Nothing came that they did not then act on, and nothing comes after the ending.
    sent = [call for call in learner.bot.tg.calls if call.method.startswith("send")]
    assert len(sent) == len(learner.read) + 1
    assert "You lead: pick" in " ".join(learner.read[:5])
    assert "Now play for real" in ending.text
    assert ending.labels == ["🔁 Play again", "🎓 Review my game", "Add me to a group"]
    assert "🏅" not in ending.text
    assert len(ending.text.splitlines()) <= 14
    names = dict(zip(loaded.state.deal.roles, (seat.name for seat in loaded.seats), strict=True))
    evil, merlin = re.search("^Evil: (.*)\nMerlin: (.*)", ending.text, re.MULTILINE).groups()
    assert ({*evil.split(", ")}, merlin) == ({names["assassin"], names["minion"]}, names["merlin"])
    assert GameSummary.objects.get().with_computers

    learner.press("Play again")
    assert (learner.loaded.setup, len(learner.loaded.seats)) == (Setup(level=Level.EASY), 5)


def test_the_first_team_takes_the_learner_and_they_lead_next(learner):
    learner.say("/learn")
    learner.press("Continue")
    board, seat = learner.loaded.board, learner.loaded.people[0].position
    assert set(board.team) == {board.leader, seat}
    assert (board.leader + 1) % 5 == seat
    assert "💬" in learner.chat.last.text


def test_whoever_walks_away_misses_nothing_and_is_not_nagged(learner, bot):
    opening = learner.say("/learn")
    bot.wait(days=6)
    assert learner.chat.last is opening
    vote = learner.play(until="vote on the team")
    bot.wait(days=13)
    assert learner.chat.last is vote
    assert (learner.loaded.step, learner.loaded.people[0].misses) == (2, 0)
    bot.wait(days=2)
    assert learner.loaded.game.status == Status.ABANDONED
    assert "/learn starts a new lesson" in learner.chat.last.text


def test_a_double_press_skips_nothing(learner, bot):
    opening = learner.say("/learn")
    data = opening.button("Continue").callback_data
    for _ in range(2):
        learner.user.press_data(opening, data)
    bot.settle()
    late = learner.user.press_data(opening, data)
    bot.settle()
    assert late.answer.text == "That step is over."
    assert learner.loaded.step == 2


def test_a_step_that_waits_for_continue_is_said_to_be_the_learners_move(learner, bot):
    opening = learner.say("/learn")
    late = learner.user.press_data(opening, f"vote:{learner.loaded.game.pk}:0:1")
    bot.settle()
    assert "It is your move" in late.answer.text
    assert "Your move" in learner.say("/games").text


def test_nothing_speaks_of_a_clock(learner):
    learner.say("/learn")
    assert "no clock" in learner.say("/pause").text
    assert "⏱" not in learner.say("/rules").text


def test_it_goes_on_as_a_lesson_after_a_restore_and_in_another_language(learner, bot, tmp_path):
    learner.say("/learn")
    call_command("backup", str(tmp_path / "saved"))
    learner.press("Continue")
    call_command("restore", str(tmp_path / "saved"), replace=True)
    bot.settle()
    assert "Your first game" in learner.chat.last.text
    learner.press("Continue")
    learner.say("/settings")
    learner.press("Deutsch")
    assert "Reihum führt jemand an" in learner.say("/learn").text


def test_it_does_not_hold_up_an_erasure(learner):
    learner.say("/learn")
    loaded = learner.loaded
    learner.say("/forgetme")
    learner.press("Forget me")
    loaded.game.refresh_from_db()
    assert loaded.game.status == Status.CANCELLED
