"""What a player reads in private about their own seat."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games import clock
from games.models import Seat, Vacancy
from games.rules.board import Event
from games.table import Table
from telegram_bot.screens.ending import ending_screen
from telegram_bot.screens.keyboards import back_button
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    fits_message,
    moment_markup,
    paragraphs,
)
from telegram_bot.screens.prompts import step_link
from telegram_bot.screens.secrets import where_line
from telegram_bot.screens.step import step_screen


def offer_screen(table: Table, seat: Seat, message_id: int | None) -> Screen:
    heading = "🪑 " + bold(_("Your seat is on offer"))
    is_kicked = seat.vacancy == Vacancy.KICKED
    lines = [
        _("You were removed from the game.")
        if is_kicked
        else _("You missed two deadlines running."),
        _("Someone else may take your seat now."),
    ]
    if seat.kept_until and seat.misses_running:
        lines.append(
            _("A computer must wait until %(time)s.") % {"time": moment_markup(seat.kept_until)}
        )
    link = step_link(table, message_id)
    row = [Button(_("Open the game"), url=link)] if link and not seat.thrown_out else []
    if seat.is_welcome_in_private:
        next_move, row = _("To keep it, press <b>I'm back</b>."), [back_button(table), *row]
    else:
        next_move = _("To keep it, press <b>I'm back</b> in the group.")
    return Screen(paragraphs([heading, where_line(table)], lines, [next_move]), [row])


def replaced_screen(table: Table) -> Screen:
    text = _("Your seat has been filled. Please keep what you know of the roles to yourself.")
    return Screen(paragraphs(["🪑 " + text, where_line(table)]))


def step_copy_screen(table: Table, events: Sequence[Event]) -> Screen:
    if not table.is_playing:
        # Play again would start a game against computers here.
        shown = Screen(ending_screen(table, events).text)
    elif clock.needs_starting(table):
        # The clock starts once the group has the step, so this is the earliest that it can end.
        shown = step_screen(table, events, (), clock.deadline_from(table, timezone.now()))
    else:
        shown = step_screen(table, events, (), table.game.deadline)
    text = paragraphs([where_line(table)], [shown.text])
    return Screen(text if fits_message(text) else shown.text, shown.rows)
