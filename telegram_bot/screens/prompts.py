"""The step as one awaited player gets it in private, and their list of games."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Seat
from games.rules.board import Phase
from games.table import Table
from telegram_bot.chats import place_of
from telegram_bot.screens.keyboards import cards_ahead_row, move_rows, role_button
from telegram_bot.screens.markup import Button, Screen, bold, fits_message, naming, paragraphs
from telegram_bot.screens.secrets import own_view, where_line
from telegram_bot.screens.step import board_lines, clock_line, step_title, task_lines


def prompt_screen(table: Table, seat: Seat, message_id: int | None, *, reminder: bool) -> Screen:
    board, names = table.view(seat).board, naming(table.seats)
    rows, notes = move_rows(table, board), []
    if board.phase is Phase.VOTE and seat.position in board.team:
        rows.append(cards_ahead_row(table))
        notes.append(_("You are on it, so you may play your card now. A rejection voids it."))
    elif board.phase is Phase.QUEST:
        notes.append(_("The team: %(names)s") % {"names": names(board.team)})
    elif board.phase is Phase.ASSASSIN:
        notes.append(_("You are the assassin."))
    link = step_link(table, message_id)
    rows.append([role_button(table), *([Button(_("Open the game"), url=link)] if link else [])])
    heading = "⏰ " + bold(_("Reminder: your move")) if reminder else "🔔 " + bold(_("Your move"))
    text = paragraphs(
        [heading, where_line(table)],
        [*task_lines(board, names), *notes],
        board_lines(board, names),
        [clock_line(table, table.game.deadline)],
    )
    return Screen(text, rows)


def step_link(table: Table, message_id: int | None) -> str | None:
    """Only supergroups have links to their messages."""
    chat_id, topic = place_of(table.game)
    inner = -chat_id - 10**12
    if inner <= 0 or message_id is None:
        return None
    return f"https://t.me/c/{inner}/{f'{topic}/' if topic else ''}{message_id}"


def games_screen(games: Sequence[tuple[Table, Seat, int | None]]) -> Screen:
    if not games:
        return Screen(_("You are in no game. Send /newgame in a group, or here to play computers."))
    awaited_first = sorted(games, key=lambda game: not _is_awaited(*game[:2]))
    blocks = [_game_lines(*game) for game in awaited_first]
    unlisted = ""
    while not fits_message(text := paragraphs(*blocks, [unlisted])):
        blocks.pop()
        unlisted = _("Games not listed: %(count)d") % {"count": len(games) - len(blocks)}
    return Screen(text)


def _is_awaited(table: Table, seat: Seat) -> bool:
    return table.is_playing and own_view(table, seat).awaited


def _game_lines(table: Table, seat: Seat, message_id: int | None) -> list[str]:
    where = where_line(table) or _("Game in this chat")
    if not table.is_playing:
        return [where, _("In the lobby, waiting to start.")]
    board, link = table.board, step_link(table, message_id)
    if _is_awaited(table, seat):
        awaited = "🔔 " + bold(_("Your move"))
    elif board.publicly_awaited:
        awaited = _("Waiting for %(names)s") % {
            "names": naming(table.seats)(board.publicly_awaited)
        }
    else:
        awaited = _("Nothing for you to do now.")
    title = f'<a href="{link}">{step_title(board)}</a>' if link else step_title(board)
    return [where, title, awaited, clock_line(table, table.game.deadline)]
