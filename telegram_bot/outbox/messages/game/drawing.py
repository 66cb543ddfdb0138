"""Gathering what a game's current message shows: its lobby, its step or its ending."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import translation

from games.facts.gathering import game_facts, lobby_facts, step_facts
from games.models import Notice, Seat
from games.models.loaded_game import LoadedGame
from games.replay.links import public_link
from games.rules.board import Event
from games.services import lessons
from games.stats.collection import reached_anywhere, reached_in_group
from telegram_bot.models import ToldSoFar
from telegram_bot.outbox.messages.leagues import lines_for_ending, lines_for_lobby
from telegram_bot.screens.game.ending import ending_screen
from telegram_bot.screens.game.step import step_screen
from telegram_bot.screens.languages import group_language
from telegram_bot.screens.lesson.ending import lesson_ending_screen
from telegram_bot.screens.lesson.steps import lesson_screen
from telegram_bot.screens.lobby import closed_lobby_screen, lobby_screen
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.seat.prompts import solo_screen


def draw_current(
    loaded: LoadedGame, told: ToldSoFar, notices: list[Notice], deadline: datetime | None
) -> Screen:
    assert loaded.game.group is not None
    with translation.override(group_language(loaded.game.group)):
        if loaded.is_dealt:
            events = loaded.board.history[told.events_from :]
            if loaded.setup.is_lesson:
                return draw_lesson(loaded, events)
            step = draw_step(loaded, events, notices, deadline, told.votes_when_named)
            if loaded.is_solo and loaded.is_playing:
                return solo_screen(step, loaded.view(loaded.people[0]), game_facts(loaded))
            return step
        if not loaded.game.is_live:
            return closed_lobby_screen(game_facts(loaded))
        lobby = lobby_facts(loaded)
        return lobby_screen(lobby, told.page, lines_for_lobby(lobby))


def draw_lesson(loaded: LoadedGame, events: Sequence[Event]) -> Screen:
    if loaded.is_playing:
        return lesson_screen(lessons.learner_view(loaded), game_facts(loaded), events)
    return lesson_ending_screen(loaded.view(), game_facts(loaded), events, public_link(loaded.game))


def draw_step(
    loaded: LoadedGame,
    events: Sequence[Event],
    notices: Sequence[Notice],
    deadline: datetime | None,
    votes_when_named: int | None = None,
    reader: Seat | None = None,
) -> Screen:
    """The present step or, once the game is over, its ending: the group's, or one `reader`'s."""
    if loaded.is_playing:
        step = step_facts(loaded, notices, deadline)
        return step_screen(loaded.view(), step, events, votes_when_named)
    game = game_facts(loaded)
    lines, link = lines_for_ending(game), public_link(loaded.game)
    reached = reached_anywhere(loaded, reader) if reader else reached_in_group(loaded)
    return ending_screen(
        loaded.view(), game, events, reached=reached, league_lines=lines, replay_link=link
    )
