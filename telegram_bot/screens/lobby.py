from django.utils.translation import gettext as _

from games.models import Player
from games.models.loaded_game import LoadedGame
from games.models.setup import DEFAULT_TURN, LIVE_PACE, Setup
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS, build_deck, pointless_roles
from games.rules.refusals import IllegalMove
from games.services.seating.lobby import is_reserved
from games.wording.durations import duration_text
from games.wording.lists import listed
from games.wording.names import seat_name
from games.wording.options import options_in_play
from games.wording.refusals import refusal_text
from games.wording.roles import deck_text, role_name
from telegram_bot.client import identity
from telegram_bot.screens.leagues import seasons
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


def lobby_screen(loaded: LoadedGame, page: str) -> Screen:
    seats, setup = loaded.seats, loaded.setup
    heading = _("Avalon: %(count)d of 5–10 players") % {"count": len(seats)}
    host = _("%(name)s (host)")
    roster = [
        host % {"name": name_markup(seat.name)}
        if seat.player_id == loaded.game.host_id
        else name_markup(seat.name)
        for seat in seats
    ]
    options = listed(name for name, _rule in options_in_play(setup.options))
    text = paragraphs(
        [f"🏰 {bold(heading)}", listed(roster), *_reserved_lines(loaded)],
        [
            "⏱ " + pace_text(setup),
            *map(escape, deck_lines(len(seats), setup)),
            _("Also in play: %(options)s") % {"options": options} if options else "",
        ],
        seasons.lobby_lines(loaded),
        [_next_move(loaded, page)],
    )
    return Screen(text, setup_rows(loaded, page) if page else _lobby_rows(loaded))


def closed_lobby_screen(loaded: LoadedGame) -> Screen:
    return Screen(_("The lobby has closed."), [[button("🔁 " + _("New game"), "again", loaded)]])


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


def _reserved_lines(loaded: LoadedGame) -> list[str]:
    game = loaded.game
    if not is_reserved(loaded) or game.reserved_until is None:
        return []
    seated = [seat.player_id for seat in loaded.seats]
    missing = Player.objects.filter(pk__in=game.reserved_for).exclude(pk__in=seated).order_by("pk")
    taken = [seat.name for seat in loaded.seats]
    for player in missing:
        taken.append(seat_name(player, taken))
    names = listed(map(name_markup, taken[len(seated) :]))
    text = _("Seats kept until %(time)s for: %(names)s")
    return [text % {"time": moment_markup(game.reserved_until), "names": names}] if names else []


def _next_move(loaded: LoadedGame, page: str) -> str:
    if page:
        return _("The host is choosing the setup. <b>Done</b> brings back the other buttons.")
    if len(loaded.seats) < MIN_PLAYERS and loaded.game.reserved_for:
        return _("Press <b>Join</b> to play.")
    if len(loaded.seats) < MIN_PLAYERS:
        return _("Press <b>Join</b> to play. Short of five? The host can add computer players.")
    return _("Press <b>Start game</b> once everyone is in.")


def _lobby_rows(loaded: LoadedGame) -> list[list[Button]]:
    computers = len(loaded.seats) - len(loaded.people)
    pace = (
        button("⚡ " + _("Live"), "pace", loaded, LIVE_PACE)
        if loaded.setup.is_slow
        else button("🐢 " + _("Slow"), "pace", loaded, DEFAULT_TURN)
    )
    add = button("🤖 " + _("Add computer"), "computers", loaded, computers + 1)
    remove = button("🤖 " + _("Remove computer"), "computers", loaded, computers - 1)
    in_group = not loaded.is_solo
    by_message = Button("✉️ " + _("Get my role in private"), url=identity.start_link("role"))
    return [
        [button(_("Join"), "join", loaded, style="success")] * in_group
        + [button(_("Leave"), "leave", loaded)],
        [button("⚙️ " + _("Setup"), "page", loaded, "decks"), pace],
        [add] * (len(loaded.seats) < MAX_PLAYERS and not loaded.game.reserved_for)
        + [remove] * (computers > 0),
        [by_message] * in_group,
        [button("▶️ " + _("Start game"), "start", loaded, style="primary")],
    ]
