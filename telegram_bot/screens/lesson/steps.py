"""A lesson's messages: an ordinary game's, with less of the board and with what it teaches."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.inference.lesson.topics import (
    LessonTopic,
    has_move,
    is_for_reading,
    latest_news,
    news_topics,
    step_topic,
)
from games.rules.board import Event, Phase, QuestPlayed
from games.rules.timeline import team_turns, timeline
from games.rules.view import PlayerView
from games.wording.names import Naming
from telegram_bot.screens.game.board import played_line, quest_track, rejection_count
from telegram_bot.screens.game.keyboards import role_button
from telegram_bot.screens.game.news import event_news, step_talk
from telegram_bot.screens.game.phases import move_rows, step_title, task_lines
from telegram_bot.screens.lesson.explanations import explanation
from telegram_bot.screens.lesson.hints import move_hint, result_hint
from telegram_bot.screens.markup import Button, Screen, bold, button, naming, paragraphs
from telegram_bot.screens.seat.prompts import choice_lines


def lesson_screen(view: PlayerView, game: GameFacts, events: Sequence[Event]) -> Screen:
    """Each explanation stands under what it explains, and the hint beside the buttons."""
    names = naming(game.names)
    # Only the leader's: with the voters' reasons too, a lesson would take too long to read.
    reason = step_talk((), view.board, game).on_proposal
    text = paragraphs(
        event_news(events, view.board, names),
        _news_notes(view, names, news_topics(view.board)),
        _evidence(view, names, events),
        [*_task(view, names), *reason, *_step_notes(view, names)],
    )
    tools = [role_button(game), button(_("End lesson"), "cancel", game, 1)]
    return Screen(text, [*_rows(view, game), tools])


def lesson_part(view: PlayerView, game: GameFacts) -> Screen:
    """For the table, which shows the news and the board itself."""
    names = naming(game.names)
    # The score has other signs there.
    topics = [topic for topic in news_topics(view.board) if topic is not LessonTopic.SCORE]
    notes = _news_notes(view, names, topics)
    text = paragraphs(notes, _task(view, names), _step_notes(view, names))
    return Screen(text, _rows(view, game))


def _news_notes(view: PlayerView, names: Naming, topics: Sequence[LessonTopic]) -> list[str]:
    return [*map(explanation, topics), result_hint(view, names)]


def _step_notes(view: PlayerView, names: Naming) -> list[str]:
    return [explanation(step_topic(view)), move_hint(view, names), *choice_lines(view)]


def _evidence(view: PlayerView, names: Naming, news: Sequence[Event]) -> list[str]:
    """The score when it changes, and the failed quests when there is a team to judge."""
    board = view.board
    is_judging = has_move(view) and board.phase is not Phase.QUEST
    failed = (
        played_line(turn, names)
        for turn in team_turns(timeline(view))
        if is_judging and turn.result and not (turn.result.succeeded or turn.result in news)
    )
    has_scored = isinstance(latest_news(board), QuestPlayed) and board.quests_played > 1
    shows_score = has_scored or LessonTopic.SCORE in news_topics(board)
    return [quest_track(board) if shows_score else "", *failed, rejection_count(board)]


def _task(view: PlayerView, names: Naming) -> list[str]:
    board = view.board
    if board.phase in (Phase.QUEST, Phase.ASSASSIN):
        return [bold(step_title(board))]
    return task_lines(board, names, view.me.seat) if has_move(view) else []


def _rows(view: PlayerView, game: GameFacts) -> list[list[Button]]:
    if has_move(view):
        return move_rows(game, view.board, view.me.draft)
    go_on = button("▶️ " + _("Continue"), "read_on", game, style="primary")
    return [[go_on]] if is_for_reading(view) else []
