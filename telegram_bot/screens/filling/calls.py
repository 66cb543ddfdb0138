"""Calling someone to a table: in private, or by mention in its group."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, LobbyFacts, SeatFacts
from games.wording.lists import listed
from telegram_bot.screens.filling.requests import withdraw_button
from telegram_bot.screens.lobby import join_button, leave_button, ready_button, timing_lines
from telegram_bot.screens.markup import Screen, bold, mention, moment_markup, paragraphs
from telegram_bot.screens.miniapp.buttons import with_table
from telegram_bot.screens.seat.where import open_buttons, where_line
from telegram_bot.screens.setup import pace_text


def opening_screen(lobby: LobbyFacts, link: str | None, group_id: int) -> Screen:
    """A lobby, or a seat in a game that is being played."""
    game = lobby.game
    heading = _("A seat is on offer") if game.is_playing else _("A lobby is open")
    last = _("To hear of a later game too, send /nextgame there.")
    screen = _invitation("🔔 " + bold(heading), lobby, link, last)
    return Screen(screen.text, [*screen.rows, [withdraw_button(group_id)]])


def last_table_screen(lobby: LobbyFacts, link: str | None) -> Screen:
    return _invitation("🔁 " + bold(_("Your last table is playing again")), lobby, link, "")


def _invitation(heading: str, lobby: LobbyFacts, link: str | None, last: str) -> Screen:
    game = lobby.game
    text = paragraphs(
        [heading, where_line(game)],
        ["⏱ " + pace_text(game.setup), *timing_lines(lobby)],
        ["" if link else _("Open the group to join."), last],
    )
    screen = Screen(text, [open_buttons(link)])
    return screen if game.is_playing else with_table(screen, game.id)


def seated_screen(lobby: LobbyFacts, seat: SeatFacts, link: str | None) -> Screen:
    """For someone who was on the waiting list."""
    return _own_seat("🪑 " + bold(_("Your wait is over: you have a seat")), lobby, seat, link)


def ready_check_screen(lobby: LobbyFacts, seat: SeatFacts, link: str | None) -> Screen:
    return _own_seat("🕗 " + bold(_("It is time to play")), lobby, seat, link)


def _own_seat(heading: str, lobby: LobbyFacts, seat: SeatFacts, link: str | None) -> Screen:
    game = lobby.game
    text = paragraphs([heading, where_line(game)], timing_lines(lobby), [_asking([seat])])
    row = [ready_button(game)] * (not seat.is_ready) + [leave_button(game)]
    return Screen(text, [row, open_buttons(link)])


def mentions_screen(game: GameFacts, seats: Sequence[SeatFacts]) -> Screen:
    """For those who sit in this lobby."""
    asking = _asking(seats)
    text = paragraphs([_names(seats), asking or _("Your wait is over: you have a seat")])
    return Screen(text, [[ready_button(game)] * bool(asking) + [leave_button(game)]])


def last_table_mentions_screen(game: GameFacts, seats: Sequence[SeatFacts]) -> Screen:
    """The seats are those of the game before."""
    text = paragraphs([_names(seats), _("Your last table is playing again")])
    return Screen(text, [[join_button(game)]])


def _names(seats: Sequence[SeatFacts]) -> str:
    return "🔔 " + listed(map(mention, seats))


def _asking(seats: Sequence[SeatFacts]) -> str:
    if all(seat.is_ready for seat in seats):
        return ""
    text = _("Press <b>I'm ready</b>, or the game starts without you.")
    if until := min(filter(None, (seat.kept_until for seat in seats)), default=None):
        hold = _("After %(time)s the seat can go to the next in line.")
        text += " " + hold % {"time": moment_markup(until)}
    return text
