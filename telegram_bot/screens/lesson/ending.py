"""A lesson's ending. It is shorter than a game's, so that a phone shows all of it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.models import Status
from games.rules.board import Board, Event
from games.rules.deal import QUESTS_TO_WIN
from games.rules.roles import Side
from games.rules.view import SpectatorView
from games.wording.lists import labelled
from games.wording.outcomes import ENDINGS, verdict
from games.wording.roles import SIDE_NAMES, role_name
from telegram_bot.screens.game.board import quest_track
from telegram_bot.screens.game.ending import again_button, replay_line, review_button
from telegram_bot.screens.game.news import event_news
from telegram_bot.screens.guides import add_to_group_button
from telegram_bot.screens.markup import Screen, bold, naming, paragraphs


def lesson_ending_screen(
    view: SpectatorView, game: GameFacts, events: Sequence[Event], replay_link: str | None
) -> Screen:
    assert view.reveal is not None
    board, names = view.board, naming(game.names)
    title, how = verdict(board, abandoned=game.status == Status.ABANDONED)
    evil = [seat for seat in board.seats if view.reveal.sides[seat] is Side.EVIL]
    merlin = view.reveal.roles.index("merlin")
    text = paragraphs(
        [
            "🏆 " + bold(title) if board.ending else bold(how),
            *event_news(events, board, names),
            quest_track(board),
        ],
        [
            labelled(bold(SIDE_NAMES[Side.EVIL]), names(evil)),
            labelled(bold(role_name("merlin")), names([merlin])),
            replay_line(replay_link),
        ],
        [closing_words(board)],
    )
    return Screen(text, [[again_button(game)], [review_button(game)], [add_to_group_button()]])


def closing_words(board: Board) -> str:
    if board.ending is None:
        return "🎓 " + _("/learn starts a new lesson whenever you like.")
    if board.results.count(True) < QUESTS_TO_WIN:
        lost = _(
            "So you lost, as Good often does. "
            "Had three quests succeeded, Evil could still have guessed at Merlin."
        )
        outcome = f"{ENDINGS[board.ending]} {lost}"
    elif board.ending.winner is Side.GOOD:
        outcome = _("You won, since Merlin stayed hidden.")
    else:
        outcome = _("You won the quests, but lost the game, since Merlin was found.")
    onward = _("Now play for real, with any role: again here, or with friends in a group.")
    return f"🎓 {outcome} {onward}"
