"""Over lessons played at random: each thing is explained once, truly, and from the view alone."""

from collections import Counter
from random import Random

import pytest
from django.utils import translation
from msgspec.structs import replace

from games.facts.gathering import game_facts
from games.inference.lesson.topics import LessonTopic, has_move, is_for_reading
from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.rules.engine.flow import begin
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, CastVote, PlayCard, Propose
from games.rules.view import covered, view
from games.services.actions.learning import start_lesson
from games.services.seating import lobby
from telegram_bot.screens.lesson.ending import closing_words
from telegram_bot.screens.lesson.explanations import explanation
from telegram_bot.screens.lesson.hints import move_hint, result_hint
from telegram_bot.screens.lesson.steps import lesson_part, lesson_screen
from telegram_bot.screens.markup import fits_message


@pytest.fixture
def new_lesson(db, monkeypatch):
    monkeypatch.setattr(lobby, "chance", Random(0))
    player = Player.objects.create(name="Uma", record_key="uma")

    def start():
        chat = Group.objects.create(title="Uma", is_private=True)
        start_lesson(chat, player)
        return LoadedGame.read(chat.games.get().pk)

    return start


def steps_at_random(loaded, seed):
    """The state at the start of each step, and at the end."""
    rng, state = Random(seed), loaded.state
    while True:
        yield state
        board = state.board
        if board.phase is Phase.OVER:
            return
        for seat in state.awaited:
            others = [other for other in board.seats if other != seat]
            if board.phase is Phase.PROPOSE:
                size = board.team_size(board.open_quests[0])
                move = Propose(seat, tuple(rng.sample(board.seats, size)))
            elif board.phase is Phase.VOTE:
                move = CastVote(seat, rng.random() < 0.55)
            elif board.phase is Phase.QUEST:
                move = PlayCard(seat, state.side(seat) == "good" or rng.random() < 0.5)
            else:
                move = Assassinate(seat, (rng.choice(others),))
            state = apply(state, move)


def test_the_learner_is_a_servant_and_any_computer_may_have_any_other_role(new_lesson):
    seen = set()
    for _ in range(30):
        loaded = new_lesson()
        seat, roles = loaded.people[0].position, loaded.state.deal.roles
        assert roles[seat] == "servant"
        seen |= {(ahead, roles[(seat + ahead) % 5]) for ahead in range(1, 5)}
    assert len(seen) == 4 * 4


def test_each_topic_is_explained_once_in_a_step_that_waits(new_lesson):
    loaded, ever = new_lesson(), set()
    game, seat = game_facts(loaded), loaded.people[0].position
    for seed in range(20):
        told, (*steps, end) = Counter(), steps_at_random(loaded, seed)
        for own in (view(state, seat) for state in steps):
            if has_move(own) or is_for_reading(own):
                text = lesson_screen(own, game, ()).text
                assert "✅" not in lesson_part(own, game).text
                told.update(topic for topic in LessonTopic if explanation(topic) in text)
        assert set(told.values()) == {1}
        assert {LessonTopic.GOAL, LessonTopic.VOTING, LessonTopic.LEADING} <= set(told)
        assert (LessonTopic.FAIL in told) == (False in end.board.results)
        assert (LessonTopic.ASSASSINATION in told) != ("guess" in closing_words(end.board))
        assert ("You won," in closing_words(end.board)) == (end.board.ending.winner == "good")
        ever |= set(told)
    assert ever == set(LessonTopic)


def test_whatever_a_hint_states_is_true(new_lesson):
    loaded, checked = new_lesson(), set()
    seat = loaded.people[0].position

    def names(seats, at=None):
        return "".join(f"#{each}" for each in seats)

    for seed in range(150):
        for state in list(steps_at_random(loaded, seed))[:-1]:
            own, board = view(state, seat), state.board
            evil = {each for each in board.seats if state.side(each) == "evil"}
            for hint in (move_hint(own, names), result_hint(own, names)):
                named = {each for each in board.seats if f"#{each}" in hint}
                truths = {
                    "Reject:": evil & {*board.team} and named <= evil,
                    "Approve:": not evil & {*board.team},
                    "Proved Evil": named <= evil,
                    "the Fail came from": state.cards and {*state.cards[-1].failed_by} <= named,
                    "One more failed": board.results.count(False) == 2,
                    "whoever is on it": board.rejections == 4,
                    "You are on it": seat in board.team,
                }
                stated = {words for words in truths if words in hint}
                assert all(truths[words] for words in stated), hint
                assert not (board.is_last_proposal and "Reject" in hint)
                checked |= stated
    assert checked == set(truths)


def test_the_same_moves_read_the_same_whoever_is_evil(new_lesson):
    loaded = new_lesson()
    game, seat, deal = game_facts(loaded), loaded.people[0].position, loaded.state.deal
    roles = [role for each, role in enumerate(deal.roles) if each != seat]
    roles = [*roles[1:], roles[0]]
    roles.insert(seat, "servant")
    other = replace(deal, roles=tuple(roles), assassin=roles.index("assassin"))
    twin = begin(other, loaded.board.options)
    for seed in range(5):
        for state in list(steps_at_random(loaded, seed))[:-1]:
            own = view(state, seat)
            in_twin = view(replace(state, deal=other, duty_holders=twin.duty_holders), seat)
            assert lesson_screen(own, game, ()) == lesson_screen(in_twin, game, ())
            assert lesson_part(own, game) == lesson_part(covered(in_twin), game)


def test_every_step_fits_in_every_language(new_lesson, settings):
    loaded = new_lesson()
    game, seat = game_facts(loaded), loaded.people[0].position
    for seed, (language, _name) in enumerate(settings.LANGUAGES):
        with translation.override(language):
            for state in list(steps_at_random(loaded, seed))[:-1]:
                assert fits_message(
                    lesson_screen(view(state, seat), game, state.board.history).text
                )
