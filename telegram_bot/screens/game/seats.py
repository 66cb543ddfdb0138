"""What a player reads in private about their own seat."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.rules.board import Event
from games.services import clock
from telegram_bot.screens.game.ending import ending_screen
from telegram_bot.screens.game.keyboards import back_button
from telegram_bot.screens.game.prompts import step_link
from telegram_bot.screens.game.secrets import where_line
from telegram_bot.screens.game.step import step_screen
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    fits_message,
    moment_markup,
    paragraphs,
)


def offer_screen(loaded: LoadedGame, seat: Seat, message_id: int | None) -> Screen:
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
    link = step_link(loaded, message_id)
    row = [Button(_("Open the game"), url=link)] if link and not seat.thrown_out else []
    if seat.is_welcome_in_private:
        next_move, row = _("To keep it, press <b>I'm back</b>."), [back_button(loaded), *row]
    else:
        next_move = _("To keep it, press <b>I'm back</b> in the group.")
    return Screen(paragraphs([heading, where_line(loaded)], lines, [next_move]), [row])


def replaced_screen(loaded: LoadedGame) -> Screen:
    text = _("Your seat has been filled. Please keep what you know of the roles to yourself.")
    return Screen(paragraphs(["🪑 " + text, where_line(loaded)]))


def step_copy_screen(loaded: LoadedGame, events: Sequence[Event]) -> Screen:
    if not loaded.is_playing:
        # Play again would start a game against computers here.
        shown = Screen(ending_screen(loaded, events).text)
    elif clock.needs_starting(loaded):
        # The clock starts once the group has the step, so this is the earliest that it can end.
        shown = step_screen(loaded, events, (), clock.deadline_from(loaded, timezone.now()))
    else:
        shown = step_screen(loaded, events, (), loaded.game.deadline)
    text = paragraphs([where_line(loaded)], [shown.text])
    return Screen(text if fits_message(text) else shown.text, shown.rows)
