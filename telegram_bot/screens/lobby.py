from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, LobbyFacts
from games.models.setup import DEFAULT_TURN, LIVE_PACE, SLOW_FROM
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS
from games.wording.lists import listed
from telegram_bot.client import identity
from telegram_bot.screens.game.keyboards import next_game_button
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    moment_markup,
    name_markup,
    paragraphs,
)
from telegram_bot.screens.setup import chosen_lines, level_line, level_row, setup_lines, setup_rows

_WAITING_NAMED = 5


def lobby_screen(lobby: LobbyFacts, page: str, league_lines: Sequence[str]) -> Screen:
    game = lobby.game
    seats = game.seats
    host = _("%(name)s (host)")
    roster = [
        host % {"name": name_markup(seat.name)} if seat.is_host else name_markup(seat.name)
        for seat in seats
    ]
    text = paragraphs(
        [
            f"🏰 {bold(lobby_heading(game))}",
            listed(roster),
            level_line(game),
            kept_seats_line(lobby),
        ],
        [*timing_lines(lobby), *awaited_lines(lobby)],
        chosen_lines(game, page) if game.is_solo else [],
        setup_lines(game),
        league_lines,
        [_next_move(lobby, page)],
    )
    rows = setup_rows(game, page, with_join=not game.is_solo) if page else lobby_rows(lobby)
    return Screen(text, rows)


def closed_lobby_screen(game: GameFacts) -> Screen:
    rows = [
        [button("🔁 " + _("New game"), "again", game)],
        [next_game_button()] * (not game.is_solo),
    ]
    return Screen(_("The lobby has closed."), rows)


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


def timing_lines(lobby: LobbyFacts) -> list[str]:
    lines = []
    if lobby.starts_at:
        text = _("Starts %(time)s. I will then ask who is ready.")
        lines.append("🕗 " + text % {"time": moment_markup(lobby.starts_at)})
    if lobby.ready_until:
        text = (
            _("It starts early if everyone is ready by %(time)s.")
            if lobby.starts_at
            else _("It starts once everyone is ready, or else %(time)s with those who are.")
        )
        lines.append("🔔 " + text % {"time": moment_markup(lobby.ready_until)})
    if lobby.missed_start and not lobby.game.is_playing:
        lines.append("🕗 " + _("Too few were ready at the start time. The lobby stays open."))
    return lines


def awaited_lines(lobby: LobbyFacts) -> list[str]:
    """Whose word is awaited, and who awaits a seat."""
    lines = []
    if unready := [name_markup(seat.name) for seat in lobby.unready]:
        lines.append("⏳ " + _("Not ready yet: %(names)s") % {"names": listed(unready)})
    if waiting := lobby.waiting:
        names = [name_markup(each.name) for each in waiting[:_WAITING_NAMED]]
        names += ["…"] * (len(waiting) > _WAITING_NAMED)
        text = _("Waiting list (%(count)d): %(names)s")
        lines.append("🪑 " + text % {"count": len(waiting), "names": listed(names)})
    return lines


def _next_move(lobby: LobbyFacts, page: str) -> str:
    if page:
        return _("The host is choosing the setup. <b>Done</b> brings back the other buttons.")
    if lobby.unready and not lobby.starts_at:
        return _("Press <b>I'm ready</b>, or the game starts without you.")
    if lobby.starts_at and len(lobby.game.seats) == MAX_PLAYERS:
        return _full_hint()
    if lobby.starts_at or lobby.ready_until:
        return _("Press <b>Join</b> to play.")
    if len(lobby.game.seats) < MIN_PLAYERS and lobby.has_guest_list:
        return _("Press <b>Join</b> to play.")
    if len(lobby.game.seats) < MIN_PLAYERS:
        return _("Press <b>Join</b> to play. Short of five? The host can add computer players.")
    start = _("Press <b>Start game</b> once everyone is in.")
    return f"{start} {_full_hint()}" if len(lobby.game.people) == MAX_PLAYERS else start


def _full_hint() -> str:
    return _("<b>Join</b> now puts you on the waiting list.")


def lobby_rows(lobby: LobbyFacts) -> list[list[Button]]:
    game = lobby.game
    pace = (
        button("⚡ " + _("Live"), "pace", game, LIVE_PACE)
        if game.setup.is_slow
        else button("🐢 " + _("Slow"), "pace", game, min(DEFAULT_TURN, game.longest_turn))
    )
    has_two_paces = game.setup.is_slow or game.longest_turn >= SLOW_FROM
    add = button("🤖 " + _("Add computer"), "add_computer", game)
    remove = button("🤖 " + _("Remove computer"), "drop_computer", game)
    in_group = not game.is_solo
    by_message = Button("✉️ " + _("Get my role in private"), url=identity.start_link("role"))
    return [
        [join_button(game)] * in_group + [leave_button(game)],
        [button("⚙️ " + _("Setup"), "page", game, "decks")] + [pace] * has_two_paces,
        [add] * (len(game.seats) < MAX_PLAYERS and not lobby.has_guest_list),
        [remove] * game.has_computers,
        level_row(game),
        [by_message] * in_group,
        [ready_button(game)] * bool(lobby.unready),
        [button("▶️ " + _("Start game"), "start", game, style="primary")] * (not lobby.ready_until),
    ]


def join_button(game: GameFacts) -> Button:
    return button(_("Join"), "join", game, style="success")


def leave_button(game: GameFacts) -> Button:
    return button(_("Leave"), "leave", game)


def ready_button(game: GameFacts) -> Button:
    return button("✋ " + _("I'm ready"), "ready", game, style="primary")
