from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, LobbyFacts
from games.models.setup import DEFAULT_TURN, LIVE_PACE, Setup
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS, build_deck, pointless_roles
from games.rules.refusals import IllegalMove
from games.wording.durations import duration_text
from games.wording.lists import listed
from games.wording.options import options_in_play
from games.wording.refusals import refusal_text
from games.wording.roles import deck_text, role_name
from telegram_bot.client import identity
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    escape,
    moment_markup,
    name_markup,
    paragraphs,
)
from telegram_bot.screens.setup import setup_rows


def lobby_screen(lobby: LobbyFacts, page: str, league_lines: Sequence[str]) -> Screen:
    game = lobby.game
    seats, setup = game.seats, game.setup
    heading = _("Avalon: %(count)d of 5–10 players") % {"count": len(seats)}
    host = _("%(name)s (host)")
    roster = [
        host % {"name": name_markup(seat.name)} if seat.is_host else name_markup(seat.name)
        for seat in seats
    ]
    options = listed(name for name, _rule in options_in_play(setup.options))
    text = paragraphs(
        [f"🏰 {bold(heading)}", listed(roster), _kept_seats_line(lobby)],
        [
            "⏱ " + pace_text(setup),
            *map(escape, deck_lines(len(seats), setup)),
            _("Also in play: %(options)s") % {"options": options} if options else "",
        ],
        league_lines,
        [_next_move(lobby, page)],
    )
    return Screen(text, setup_rows(game, page) if page else _lobby_rows(lobby))


def closed_lobby_screen(game: GameFacts) -> Screen:
    return Screen(_("The lobby has closed."), [[button("🔁 " + _("New game"), "again", game)]])


def pace_text(setup: Setup) -> str:
    if setup.turn_seconds == LIVE_PACE:
        return _("Live: 3 minutes to propose, 1 to vote, half a minute to play a card")
    text = _("Slow: %(length)s a turn") if setup.is_slow else _("Live: %(length)s a turn")
    return text % {"length": duration_text(setup.turn_seconds)}


def deck_lines(players: int, setup: Setup) -> list[str]:
    size = max(players, MIN_PLAYERS)
    try:
        deck = build_deck(size, setup.roles)
    except IllegalMove as error:
        return ["⚠️ " + refusal_text(error)]
    pointless = _("%(role)s changes nothing without %(needed)s.")
    return [
        "🎭 " + _("Deck for %(size)d: %(deck)s") % {"size": size, "deck": deck_text(deck)},
        *(
            "⚠️ " + pointless % {"role": role_name(role), "needed": role_name(needed)}
            for role, needed in pointless_roles(deck)
        ),
    ]


def _kept_seats_line(lobby: LobbyFacts) -> str:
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


def _lobby_rows(lobby: LobbyFacts) -> list[list[Button]]:
    game = lobby.game
    computers = len(game.seats) - len(game.people)
    pace = (
        button("⚡ " + _("Live"), "pace", game, LIVE_PACE)
        if game.setup.is_slow
        else button("🐢 " + _("Slow"), "pace", game, DEFAULT_TURN)
    )
    add = button("🤖 " + _("Add computer"), "computers", game, computers + 1)
    remove = button("🤖 " + _("Remove computer"), "computers", game, computers - 1)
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
