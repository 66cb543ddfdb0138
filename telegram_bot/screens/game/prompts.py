"""The step as one awaited player gets it in private, and their list of games."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from telegram_bot.outbox.chats import place_of
from telegram_bot.screens.game.keyboards import cards_ahead_row, move_rows, role_button
from telegram_bot.screens.game.secrets import own_view, where_line
from telegram_bot.screens.game.step import board_lines, clock_line, step_title, task_lines
from telegram_bot.screens.markup import Button, Screen, bold, fits_message, naming, paragraphs


def prompt_screen(
    loaded: LoadedGame, seat: Seat, message_id: int | None, *, reminder: bool
) -> Screen:
    board, names = loaded.view(seat).board, naming(loaded.seats)
    rows, notes = move_rows(loaded, board), []
    if board.phase is Phase.VOTE and seat.position in board.team:
        rows.append(cards_ahead_row(loaded))
        notes.append(_("You are on it, so you may play your card now. A rejection voids it."))
    elif board.phase is Phase.QUEST:
        notes.append(_("The team: %(names)s") % {"names": names(board.team)})
    elif board.phase is Phase.ASSASSIN:
        notes.append(_("You are the assassin."))
    link = step_link(loaded, message_id)
    rows.append([role_button(loaded), *([Button(_("Open the game"), url=link)] if link else [])])
    heading = "⏰ " + bold(_("Reminder: your move")) if reminder else "🔔 " + bold(_("Your move"))
    text = paragraphs(
        [heading, where_line(loaded)],
        [*task_lines(board, names), *notes],
        board_lines(board, names),
        [clock_line(loaded, loaded.game.deadline)],
    )
    return Screen(text, rows)


def step_link(loaded: LoadedGame, message_id: int | None) -> str | None:
    """Only supergroups have links to their messages."""
    chat_id, topic = place_of(loaded.game)
    inner = -chat_id - 10**12
    if inner <= 0 or message_id is None:
        return None
    return f"https://t.me/c/{inner}/{f'{topic}/' if topic else ''}{message_id}"


def games_screen(games: Sequence[tuple[LoadedGame, Seat, int | None]]) -> Screen:
    if not games:
        return Screen(_("You are in no game. Send /newgame in a group, or here to play computers."))
    awaited_first = sorted(games, key=lambda game: not _is_awaited(*game[:2]))
    blocks = [_game_lines(*game) for game in awaited_first]
    unlisted = ""
    while not fits_message(text := paragraphs(*blocks, [unlisted])):
        blocks.pop()
        unlisted = _("Games not listed: %(count)d") % {"count": len(games) - len(blocks)}
    return Screen(text)


def _is_awaited(loaded: LoadedGame, seat: Seat) -> bool:
    return loaded.is_playing and own_view(loaded, seat).awaited


def _game_lines(loaded: LoadedGame, seat: Seat, message_id: int | None) -> list[str]:
    where = where_line(loaded) or _("Game in this chat")
    if not loaded.is_playing:
        return [where, _("In the lobby, waiting to start.")]
    board, link = loaded.board, step_link(loaded, message_id)
    if _is_awaited(loaded, seat):
        awaited = "🔔 " + bold(_("Your move"))
    elif board.publicly_awaited:
        awaited = _("Waiting for %(names)s") % {
            "names": naming(loaded.seats)(board.publicly_awaited)
        }
    else:
        awaited = _("Nothing for you to do now.")
    title = f'<a href="{link}">{step_title(board)}</a>' if link else step_title(board)
    return [where, title, awaited, clock_line(loaded, loaded.game.deadline)]
