"""A lobby's setup in words, and the keyboards that change it."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.facts.public import GameFacts
from games.models.setup import LIVE_PACE, Setup
from games.rules.deal import EVERY_EXPANSION, PRESETS, Options
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.wording.durations import DAY, HOUR, MINUTE, duration_text
from games.wording.lists import listed, printed_width
from games.wording.options import (
    LEVEL_NAMES,
    OPTION_TEXTS,
    PRESET_NAMES,
    options_in_play,
    page_of,
    replacing_line,
)
from games.wording.refusals import refusal_text
from games.wording.roles import SIDE_NAMES, deck_text, role_name
from games.wording.rules.game import GameRules
from games.wording.rules.pointless import pointless_lines
from games.wording.rules.powers import power_text
from telegram_bot.screens.markup import (
    Button,
    button,
    defined,
    escape,
    in_rows,
    ticked,
)

PAGES = ("", "decks", "roles", "expansions", "rules", "pace")
_TURNS = (2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY)
# Telegram cuts off a longer label, with its tick, on half of a phone's keyboard.
_HALF_ROW = 14


def setup_lines(game: GameFacts) -> list[str]:
    return [
        "⏱ " + pace_text(game.setup),
        *map(escape, deck_lines(game.size, game.setup)),
        also_in_play_line(game.setup.options),
    ]


def also_in_play_line(options: Options) -> str:
    names = listed(name for name, _rule in options_in_play(options))
    return _("Also in play: %(options)s") % {"options": names} if names else ""


def pace_text(setup: Setup) -> str:
    if setup.turn_seconds == LIVE_PACE:
        return _("Live: 3 minutes to propose, 1 to vote, half a minute to play a card")
    text = _("Slow: %(length)s a turn") if setup.is_slow else _("Live: %(length)s a turn")
    return text % {"length": duration_text(setup.turn_seconds)}


def level_line(game: GameFacts) -> str:
    return level_text(game.setup) if game.has_computers else ""


def level_text(setup: Setup) -> str:
    return _("Computer level: %(level)s") % {"level": LEVEL_NAMES[setup.level]}


def deck_lines(size: int, setup: Setup) -> list[str]:
    try:
        deck = setup.deck_for(size)
    except IllegalMove as error:
        warning = "⚠️ " + refusal_text(error)
        if error.reason in (Reason.TOO_MANY_GOOD, Reason.TOO_MANY_EVIL):
            warning += " " + _("To make room, untick one in Setup, under “Single roles”.")
        return ["🎭 " + deck_text(setup.roles_for(size)), warning]
    return [
        *other_deck_lines(size, setup),
        "🎭 " + _("Deck for %(size)d: %(deck)s") % {"size": size, "deck": deck_text(deck)},
        *("⚠️ " + line for line in pointless_lines(GameRules(size, deck, setup.options))),
    ]


def other_deck_lines(players: int, setup: Setup) -> list[str]:
    """Why this table is not dealt the deck that the group remembers, if it is not."""
    if not setup.deck_gives_way(players):
        return []
    if size := setup.smallest_table:
        text = _("Your last deck needs a table of %(size)d. A smaller one gets the balanced deck.")
        return ["♻️ " + text % {"size": size}]
    return ["♻️ " + _("Your last deck fits no table, so you get the balanced deck.")]


class Switch(NamedTuple):
    """One thing that the host can choose, in the chat or at the table."""

    button: Button
    is_on: bool
    # What it does, where there is room to say.
    about: str = ""


def switches(game: GameFacts, page: str) -> list[Switch]:
    match page:
        case "decks":
            return _presets(game) + _options(game, page)
        case "roles":
            return _roles(game, expansion=False)
        case "expansions":
            return _options(game, page) + _roles(game, expansion=True)
        case "rules":
            return _options(game, page)
        case "level":
            return _levels(game)
    turns = (min(turn, game.longest_turn) for turn in _TURNS)
    labels = {LIVE_PACE: _("Live")} | {turn: duration_text(turn) for turn in turns}
    return [
        Switch(button(label, "pace", game, turn), game.setup.turn_seconds == turn)
        for turn, label in labels.items()
    ]


def chosen_lines(game: GameFacts, page: str) -> list[str]:
    """What the ticked expansions do, since their names tell a newcomer nothing."""
    chosen = (each for each in switches(game, page) if each.is_on and page == "expansions")
    return defined((each.button.label, each.about) for each in chosen)


def setup_rows(game: GameFacts, page: str, *, with_join: bool) -> list[list[Button]]:
    def opens(label: str, target: str) -> Button:
        return button(label, "page", game, target)

    rows = _switch_rows(switches(game, page))
    way_out = [button(_("Done"), "page", game, style="primary")]
    if page == "decks":
        rows += [
            [opens(_("Single roles") + " ›", "roles"), opens(_("House rules") + " ›", "rules")],
            [opens(_("Turn length") + " ›", "pace"), opens(_("Expansions") + " ›", "expansions")],
        ]
    else:
        way_out.insert(0, opens("‹ " + _("Back"), "decks"))
    # Latecomers need not wait for the host to finish.
    return [*rows, [button(_("Join"), "join", game, style="success")] * with_join + way_out]


def level_row(game: GameFacts) -> list[Button]:
    return [_with_tick(switch) for switch in _levels(game)]


def _switch_rows(choices: list[Switch]) -> list[list[Button]]:
    """Two to a row where both fit. A tick moves nothing, so the next tap finds its button."""
    rows = []
    for are_short, run in groupby(
        choices, lambda each: printed_width(each.button.label) <= _HALF_ROW
    ):
        rows += in_rows(map(_with_tick, run), 2 if are_short else 1)
    return rows


def _with_tick(switch: Switch) -> Button:
    return replace(switch.button, label=ticked(switch.button.label, switch.is_on))


def _levels(game: GameFacts) -> list[Switch]:
    """Offered only while a computer is seated."""
    return [
        Switch(button(str(name), "level", game, level), game.setup.level is level)
        for level, name in LEVEL_NAMES.items()
        if game.has_computers
    ]


def _presets(game: GameFacts) -> list[Switch]:
    return [
        Switch(button(str(PRESET_NAMES[key]), "preset", game, key), game.setup.roles == roles)
        for key, roles in PRESETS.items()
    ]


def _roles(game: GameFacts, *, expansion: bool) -> list[Switch]:
    chosen = game.setup.roles_for(game.size)
    return [
        Switch(button(role_name(key), "toggle_role", game, key), key in chosen, _about(key))
        for key in SPECIAL_ROLES
        if ROLES[key].expansion == expansion
    ]


def _about(key: str) -> str:
    """As it works beside the roles that give it a point. Only an expansion speaks of another."""
    deck = (each for each in SPECIAL_ROLES if ROLES[key].expansion or not ROLES[each].expansion)
    rules = GameRules(None, tuple(deck), EVERY_EXPANSION)
    return f"{SIDE_NAMES[ROLES[key].side]} · {power_text(ROLES[key], rules)}"


def _options(game: GameFacts, page: str) -> list[Switch]:
    options = game.setup.options
    return [
        Switch(
            button(str(name), "toggle_rule", game, number),
            getattr(options, field) == value,
            f"{rule} {replacing_line(options, number)}".strip(),
        )
        for number, (field, value, name, rule) in enumerate(OPTION_TEXTS)
        if page_of(field, value) == page
    ]
