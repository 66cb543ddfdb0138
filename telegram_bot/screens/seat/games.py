"""A player's games as a whole: their list, and the vote to cancel one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, StepFacts
from games.rules.view import PlayerView
from telegram_bot.screens.game.phases import step_title
from telegram_bot.screens.game.step import clock_line
from telegram_bot.screens.markup import Screen, bold, button, fits_message, paragraphs
from telegram_bot.screens.seat.prompts import awaits_reading, waiting_line
from telegram_bot.screens.seat.where import where_line


class ListedGame(NamedTuple):
    game: GameFacts
    # None in the lobby.
    view: PlayerView | None
    step_link: str | None


def games_screen(games: Sequence[ListedGame]) -> Screen:
    if not games:
        return Screen(_("You are in no game. Send /newgame in a group, or here to play computers."))
    awaited_first = sorted(games, key=lambda each: not is_awaited(each.game, each.view))
    blocks = [_game_lines(*game) for game in awaited_first]
    unlisted = ""
    while not fits_message(text := paragraphs(*blocks, [unlisted])):
        blocks.pop()
        unlisted = _("Games not listed: %(count)d") % {"count": len(games) - len(blocks)}
    return Screen(text)


def cancel_screen(step: StepFacts) -> Screen:
    """The answer to /cancel in private."""
    game = step.game
    if not game.is_playing:
        text = _("The game was cancelled.") if game.step else _("The lobby is closed.")
        return Screen(paragraphs([text, where_line(game)]))
    note = _("It takes %(needed)d votes before this quest ends. Nobody is told who voted.")
    heading = [bold(_("You voted to cancel the game.")), where_line(game)]
    return Screen(
        paragraphs(heading, [note % {"needed": step.needed_to_cancel}]),
        [[button(_("Play on"), "play_on", game)]],
    )


def _game_lines(game: GameFacts, view: PlayerView | None, link: str | None) -> list[str]:
    where, awaited = where_line(game) or _("Game in this chat"), awaited_line(game, view)
    if view is None:
        return [where, awaited]
    board = view.board
    title = f'<a href="{link}">{step_title(board)}</a>' if link else step_title(board)
    return [where, title, awaited, clock_line(game, board)]


def awaited_line(game: GameFacts, view: PlayerView | None) -> str:
    if view is None:
        return _("In the lobby, waiting to start.")
    if game.seats[view.me.seat].is_given_up:
        return "🪑 " + _("Your seat is on offer")
    return "🔔 " + bold(_("Your move")) if is_awaited(game, view) else waiting_line(view, game)


def is_awaited(game: GameFacts, view: PlayerView | None) -> bool:
    if view is None or game.seats[view.me.seat].is_given_up:
        return False
    return view.me.awaited or awaits_reading(view, game.setup)
