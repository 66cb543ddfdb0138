"""Computers' reasons in a step's message, in what it shrinks to, and at the table."""

import pytest
from django.conf import settings
from django.db import transaction
from django.utils import translation

from games.facts.gathering import game_facts, step_facts
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Phase
from games.services.seating import lobby
from telegram_bot.miniapp.drawing.game.public import past_parts, settled_parts
from telegram_bot.screens import markup
from telegram_bot.screens.game.results import results_screen
from telegram_bot.screens.game.step import step_screen
from tests.support.games.rules import new_game, propose, quest, random_game, reject, vote
from tests.support.games.stored import make_group, make_player


@transaction.atomic
def with_computers(state, names=("Ann",)):
    """People have the first seats."""
    host, *others = map(make_player, names)
    loaded = lobby.open_lobby(group=make_group(), topic=0, host=host, setup=Setup())
    for player in others:
        lobby.join(loaded, player)
    lobby.set_computers(loaded, by=host, count=state.board.size - len(names))
    lobby.deal(loaded)
    loaded.stints.sort(key=lambda seat: (seat.player.is_computer, seat.player.pk))
    for position, seat in enumerate(loaded.stints):
        seat.position = position
    loaded.set_state(state)
    return loaded


def lines_of(screen):
    return screen.text.replace("<i>", "").replace("</i>", "").replace("\xa0", " ").split("\n")


def step_lines(loaded, news):
    return lines_of(step_screen(loaded.view(), step_facts(loaded), loaded.board.history[-news:]))


def talk(lines):
    return [line for line in lines if line.startswith("💬")]


@pytest.fixture
def moved_ahead(db):
    """A vote and the next proposal, with no message between them."""
    state = vote(propose(quest(new_game(), [3], team=(3, 4)), (1, 2, 3)), approve=[1])
    return with_computers(propose(state, (0, 1, 2)))


VOTERS = "💬 🤖 Gareth 👎: “Not 🤖 Enid: quest 1 failed with just the two of us.”"
LEADER = "💬 🤖 Bors: “Nobody on it has been on a failed quest.”"


def test_each_reason_stands_under_its_move(moved_ahead):
    lines = step_lines(moved_ahead, news=1)
    assert lines[lines.index(VOTERS) - 1].startswith("Against: ")
    assert lines[lines.index(LEADER) - 1] == "🤖 Bors proposes: Ann, 🤖 Kay, 🤖 Bors."
    assert talk(step_lines(moved_ahead, news=3)) == talk(lines)


def test_a_shrunk_message_keeps_the_reasons_of_all_its_steps(moved_ahead):
    view, game = moved_ahead.view(), game_facts(moved_ahead)
    lines = lines_of(results_screen(view, game, range(5, 7), is_signpost=False))
    assert [line[0] for line in lines] == list("👎💬💬👑💬")
    assert talk(lines) == talk(step_lines(moved_ahead, news=1))


def test_the_table_has_them_in_its_news_its_story_and_its_past(moved_ahead):
    view, game = moved_ahead.view(), game_facts(moved_ahead)
    parts = settled_parts(view, game) | past_parts(view, game)
    leader, voters = "Nobody on it has been on a failed quest.", "just the two of us"
    assert leader in parts["news"]
    assert voters not in parts["news"]
    assert all(words in parts[name] for words in (leader, voters) for name in ("story", "past"))


def test_a_fifth_team_that_goes_without_a_vote_has_its_leader_s_reason(db):
    state = reject(quest(quest(new_game(fifth_unvoted=True)), team=(2, 3, 4)), 4)
    lines = step_lines(with_computers(propose(state, (2, 3))), news=1)
    assert lines[0].startswith("👍 The fifth team goes without a vote")
    assert lines[1] == "💬 🤖 Kay: “Everyone on it was on quest 2, which succeeded.”"


def test_talk_gives_way_before_any_news(moved_ahead, monkeypatch):
    view, step = moved_ahead.view(), step_facts(moved_ahead)
    for draw in (
        lambda: step_screen(view, step, view.board.history),
        lambda: results_screen(view, step.game, range(7), is_signpost=True),
    ):
        monkeypatch.undo()
        whole = draw()
        monkeypatch.setattr(markup, "MESSAGE_LENGTH", markup.visible_length(whole.text) - 1)
        assert lines_of(draw()) == [line for line in lines_of(whole) if line[:1] != "💬"]


def is_full_and_open(board):
    """Nobody gives a reason for a secret vote."""
    return board.size == 10 and not (board.options.secret_votes or board.options.plot_cards)


def test_ten_long_names_leave_room_for_talk_in_every_language(db):
    states = next(each for each in map(random_game, range(199)) if is_full_and_open(each[0].board))
    loaded = with_computers(states[0], [letter * 128 for letter in "ABCDEF"])
    voting = {state.board.step: state for state in states if state.board.phase is Phase.VOTE}
    counts = set()
    for language, _name in settings.LANGUAGES:
        count = 0
        for state in voting.values():
            loaded.set_state(state)
            with translation.override(language):
                screen = step_screen(loaded.view(), step_facts(loaded), state.board.history[-6:])
            assert markup.fits_message(screen.text)
            count += screen.text.count("💬")
        counts.add(count)
    assert len(counts) == 1
    assert counts.pop() > 5


def test_computers_talk_in_a_game_in_private_and_it_stays_in_the_chat(bot):
    ann = bot.tg.user("Ann")
    bot.press(ann, bot.say(ann, ann.chat, "/newgame"), "Start game")
    game_id, said = Game.objects.get().pk, set()
    while not LoadedGame.read(game_id).board.history:
        bot.wait(3)
        step = next(each for each in reversed(ann.chat.bot_messages) if each.buttons)
        said.update(talk(step.text.split("\n")))
        for label in [*[each for each in step.labels if "🤖" in each][:2], "Propose", "Approve"]:
            if any(label in each for each in step.labels):
                bot.press(ann, step, label)
    bot.wait(1)
    said.update(talk(ann.chat.last.text.split("\n")))
    # Whatever they choose, the first team's leader or else its voters have something to say.
    assert said
    bot.wait(60)
    shrunk = "\n".join(each.text for each in ann.chat.bot_messages if not each.buttons)
    assert all(line in shrunk for line in said)
