from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, LobbyFacts
from games.models.setup import DEFAULT_TURN, LIVE_PACE
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS
from games.wording.lists import listed
from telegram_bot.client import identity
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    moment_markup,
    name_markup,
    paragraphs,
)
from telegram_bot.screens.setup import setup_lines, setup_rows


def lobby_screen(lobby: LobbyFacts, page: str, league_lines: Sequence[str]) -> Screen:
    game = lobby.game
    seats = game.seats
    host = _("%(name)s (host)")
    roster = [
        host % {"name": name_markup(seat.name)} if seat.is_host else name_markup(seat.name)
        for seat in seats
    ]
    text = paragraphs(
        [f"🏰 {bold(lobby_heading(game))}", listed(roster), kept_seats_line(lobby)],
        setup_lines(game),
        league_lines,
        [_next_move(lobby, page)],
    )
    rows = setup_rows(game, page, with_join=not game.is_solo) if page else lobby_rows(lobby)
    return Screen(text, rows)


def closed_lobby_screen(game: GameFacts) -> Screen:
    return Screen(_("The lobby has closed."), [[button("🔁 " + _("New game"), "again", game)]])


def lobby_heading(game: GameFacts) -> str:
    if game.kept_seats:
        text = _("Avalon: %(count)d of %(size)d players")
        return text % {"count": len(game.seats), "size": game.size}
    return _("Avalon: %(count)d of 5–10 players") % {"count": len(game.seats)}


def kept_seats_line(lobby: LobbyFacts) -> str:
    if lobby.kept_until is None or not lobby.kept_for:
        return ""
    values = {
        "time": moment_markup(lobby.kept_until),
        "names": listed(map(name_markup, lobby.kept_for)),
    }
    return _("Seats kept until %(time)s for: %(names)s") % values


def _next_move(lobby: LobbyFacts, page: str) -> str:
    if page:
        return _("The host is choosing the setup. <b>Done</b> brings back the other buttons.")
    if len(lobby.game.seats) < MIN_PLAYERS and lobby.has_guest_list:
        return _("Press <b>Join</b> to play.")
    if len(lobby.game.seats) < MIN_PLAYERS:
        return _("Press <b>Join</b> to play. Short of five? The host can add computer players.")
    return _("Press <b>Start game</b> once everyone is in.")


def lobby_rows(lobby: LobbyFacts) -> list[list[Button]]:
    game = lobby.game
    computers = len(game.seats) - len(game.people)
    pace = (
        button("⚡ " + _("Live"), "pace", game, LIVE_PACE)
        if game.setup.is_slow
        else button("🐢 " + _("Slow"), "pace", game, DEFAULT_TURN)
    )
    add = button("🤖 " + _("Add computer"), "add_computer", game)
    remove = button("🤖 " + _("Remove computer"), "drop_computer", game)
    in_group = not game.is_solo
    by_message = Button("✉️ " + _("Get my role in private"), url=identity.start_link("role"))
    return [
        [button(_("Join"), "join", game, style="success")] * in_group
        + [button(_("Leave"), "leave", game)],
        [button("⚙️ " + _("Setup"), "page", game, "decks"), pace],
        [add] * (len(game.seats) < MAX_PLAYERS and not lobby.has_guest_list)
        + [remove] * (computers > 0),
        [by_message] * in_group,
        [button("▶️ " + _("Start game"), "start", game, style="primary")],
    ]
