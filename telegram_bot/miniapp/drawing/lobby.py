"""A lobby, with the whole of Setup for its host. The buttons are the chat's own."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.facts.public import GameFacts, LobbyFacts, SeatFacts
from games.models import Status
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS
from telegram_bot.miniapp.drawing.chat_text import game_title, lines_html
from telegram_bot.miniapp.drawing.game.controls import Control, control_of
from telegram_bot.screens.lobby import (
    awaited_lines,
    kept_seats_line,
    lobby_heading,
    lobby_rows,
    timing_lines,
)
from telegram_bot.screens.setup import Switch, level_line, setup_lines, switches


class SetupCard(NamedTuple):
    key: str
    title: str
    switches: list[Switch]
    is_folded: bool

    @property
    def chosen(self) -> list[str]:
        return [each.button.label for each in self.switches if each.is_on]


def lobby_parts(lobby: LobbyFacts, league_lines: Sequence[str], reader_id: int) -> dict[str, str]:
    game = lobby.game
    if game.status != Status.LOBBY:
        return {"page": render_to_string("miniapp/lobby_closed.html", {"title": game_title(game)})}
    me = next((seat for seat in game.seats if seat.telegram_id == reader_id), None)
    controls = (control_of(each) for row in lobby_rows(lobby) for each in row if each.data)
    offered = {control.action: control for control in controls}

    def buttons(*actions: str) -> list[Control]:
        return [offered[action] for action in actions if action in offered]

    is_host = me is not None and me.is_host
    is_waiting = any(each.telegram_id == reader_id for each in lobby.waiting)
    main = ["join"] * (not is_waiting) if me is None else ["start" if me.is_ready else "ready"]
    lines = [kept_seats_line(lobby), *timing_lines(lobby), *awaited_lines(lobby), *league_lines]
    pace, *deck = filter(None, setup_lines(game))
    context = {
        "title": game_title(game),
        "heading": lobby_heading(game),
        "seats": game.seats,
        "lines": lines_html([level_line(game), pace, *lines]),
        "hint": _hint(lobby, me),
        "seating": buttons(
            *["add_computer", "drop_computer"] * is_host, *["leave"] * bool(me or is_waiting)
        ),
        "deck": [(lines_html([line]), line.startswith("⚠")) for line in deck],
        "main": buttons(*main),
    }
    return {
        "page": render_to_string("miniapp/lobby.html", context),
        "setup": render_to_string("miniapp/setup.html", {"cards": _cards(game) if is_host else []}),
    }


def _hint(lobby: LobbyFacts, me: SeatFacts | None) -> str:
    if me is None and len(lobby.game.seats) == MAX_PLAYERS:
        return _("The table is full.")
    if me is None or len(lobby.game.seats) >= MIN_PLAYERS:
        return ""
    return _("A game needs at least five players.")


def _cards(game: GameFacts) -> list[SetupCard]:
    titles = {
        "level": _("Computer level"),
        "decks": _("Setup"),
        "roles": _("Single roles"),
        "pace": _("Turn length"),
        "expansions": _("Expansions"),
        "rules": _("House rules"),
    }
    return [
        SetupCard(page, title, choices, is_folded=page in ("expansions", "rules"))
        for page, title in titles.items()
        if (choices := switches(game, page))
    ]
