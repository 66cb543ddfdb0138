"""What a player reads in private about their own seat."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, SeatFacts
from games.models import Vacancy
from games.wording.buttons import quoted
from telegram_bot.screens.game.ending import review_button
from telegram_bot.screens.game.keyboards import back_button
from telegram_bot.screens.markup import (
    Screen,
    bold,
    fits_message,
    moment_markup,
    paragraphs,
)
from telegram_bot.screens.miniapp.buttons import with_table
from telegram_bot.screens.seat.where import open_buttons, where_line


def offer_screen(game: GameFacts, seat: SeatFacts, step_link: str | None) -> Screen:
    heading = "🪑 " + bold(_("Your seat is on offer"))
    is_kicked = seat.vacancy == Vacancy.KICKED
    lines = [
        _("You were removed from the game.")
        if is_kicked
        else _("You missed two deadlines running."),
        _("Someone else may take your seat now."),
    ]
    if seat.kept_until and seat.missed_last_deadline:
        lines.append(
            _("A computer must wait until %(time)s.") % {"time": moment_markup(seat.kept_until)}
        )
    row = [] if seat.is_thrown_out else open_buttons(step_link)
    if seat.is_barred:
        next_move = _(
            "You are out of this game. Please keep what you know of the roles to yourself."
        )
    elif seat.is_welcome_in_private:
        next_move, row = _("To keep it, press <b>I'm back</b>."), [back_button(game), *row]
    else:
        next_move = _("To keep it, press %(button)s in the group.") % {
            "button": quoted("I'm back", game.group_language)
        }
    return Screen(paragraphs([heading, where_line(game)], lines, [next_move]), [row])


def replaced_screen(game: GameFacts) -> Screen:
    text = _("Your seat has been filled. Please keep what you know of the roles to yourself.")
    return Screen(paragraphs(["🪑 " + text, where_line(game)]))


def step_copy_screen(game: GameFacts, shown: Screen, own_lines: Sequence[str] = ()) -> Screen:
    """What is `shown` in the group, for a player who does not read it there."""
    text = paragraphs([where_line(game)], [shown.text], own_lines)
    # Play again would start a game against computers here.
    rows = shown.rows if game.is_playing else [[review_button(game)]]
    return with_table(Screen(text if fits_message(text) else shown.text, rows), game.id)
