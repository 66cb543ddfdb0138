from django.utils.translation import gettext as _

from games.durations import duration_text
from games.lobby import is_reserved
from games.models import Player
from games.names import seat_name
from games.rules.refusals import IllegalMove
from games.rules.setup import MAX_PLAYERS, MIN_PLAYERS, build_deck, pointless_roles
from games.setups import DEFAULT_TURN, LIVE_PACE, Setup
from games.table import Table
from games.wording.lists import listed
from games.wording.options import options_in_play
from games.wording.refusals import refusal_text
from games.wording.roles import deck_text, role_name
from telegram_bot import identity
from telegram_bot.screens import leagues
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


def lobby_screen(table: Table, page: str) -> Screen:
    seats, setup = table.seats, table.setup
    heading = _("Avalon: %(count)d of 5–10 players") % {"count": len(seats)}
    host = _("%(name)s (host)")
    roster = [
        host % {"name": name_markup(seat.name)}
        if seat.player_id == table.game.host_id
        else name_markup(seat.name)
        for seat in seats
    ]
    options = listed(name for name, _rule in options_in_play(setup.options))
    text = paragraphs(
        [f"🏰 {bold(heading)}", listed(roster), *_reserved_lines(table)],
        [
            "⏱ " + pace_text(setup),
            *map(escape, deck_lines(len(seats), setup)),
            _("Also in play: %(options)s") % {"options": options} if options else "",
        ],
        leagues.lobby_lines(table),
        [_next_move(table, page)],
    )
    return Screen(text, setup_rows(table, page) if page else _lobby_rows(table))


def closed_lobby_screen(table: Table) -> Screen:
    return Screen(_("The lobby has closed."), [[button("🔁 " + _("New game"), "again", table)]])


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


def _reserved_lines(table: Table) -> list[str]:
    game = table.game
    if not is_reserved(table) or game.reserved_until is None:
        return []
    seated = [seat.player_id for seat in table.seats]
    missing = Player.objects.filter(pk__in=game.reserved_for).exclude(pk__in=seated).order_by("pk")
    taken = [seat.name for seat in table.seats]
    for player in missing:
        taken.append(seat_name(player, taken))
    names = listed(map(name_markup, taken[len(seated) :]))
    text = _("Seats kept until %(time)s for: %(names)s")
    return [text % {"time": moment_markup(game.reserved_until), "names": names}] if names else []


def _next_move(table: Table, page: str) -> str:
    if page:
        return _("The host is choosing the setup. <b>Done</b> brings back the other buttons.")
    if len(table.seats) < MIN_PLAYERS and table.game.reserved_for:
        return _("Press <b>Join</b> to play.")
    if len(table.seats) < MIN_PLAYERS:
        return _("Press <b>Join</b> to play. Short of five? The host can add computer players.")
    return _("Press <b>Start game</b> once everyone is in.")


def _lobby_rows(table: Table) -> list[list[Button]]:
    computers = len(table.seats) - len(table.people)
    pace = (
        button("⚡ " + _("Live"), "pace", table, LIVE_PACE)
        if table.setup.is_slow
        else button("🐢 " + _("Slow"), "pace", table, DEFAULT_TURN)
    )
    add = button("🤖 " + _("Add computer"), "computers", table, computers + 1)
    remove = button("🤖 " + _("Remove computer"), "computers", table, computers - 1)
    in_group = not table.is_solo
    by_message = Button("✉️ " + _("Get my role in private"), url=identity.start_link("role"))
    return [
        [button(_("Join"), "join", table, style="success")] * in_group
        + [button(_("Leave"), "leave", table)],
        [button("⚙️ " + _("Setup"), "page", table, "decks"), pace],
        [add] * (len(table.seats) < MAX_PLAYERS and not table.game.reserved_for)
        + [remove] * (computers > 0),
        [by_message] * in_group,
        [button("▶️ " + _("Start game"), "start", table, style="primary")],
    ]
