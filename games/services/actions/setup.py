"""The host's choices before the deal. Each acts on what is stored, whatever the host saw."""

from msgspec.structs import replace

from games.inference.level import Level
from games.models import Player
from games.models.loaded_game import LoadedGame
from games.models.setup import LIVE_PACE
from games.rules.deal import PRESETS, Options, in_deck_order
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.services.actions.checks import Seen, require_live, unknown_button
from games.services.seating import lobby, permissions
from games.wording.durations import LONGEST_TURN, SHORTEST_TURN
from games.wording.options import OPTION_TEXTS


def open_page(loaded: LoadedGame, player: Player, seen: Seen) -> None:
    require_live(loaded, seen)
    lobby.require_host(loaded, player)
    permissions.note_setup_press(loaded, player)


def close(loaded: LoadedGame, player: Player, seen: Seen) -> None:
    """Anyone in the lobby may close a Setup that the host has left open."""
    require_live(loaded, seen)
    if loaded.is_playing or not loaded.seat_of(player):
        lobby.require_host(loaded, player)
    permissions.note_setup_press(loaded, player)


def choose_computers(loaded: LoadedGame, player: Player, seen: Seen, count: int) -> None:
    require_live(loaded, seen)
    lobby.set_computers(loaded, by=player, count=count)


def add_computers(loaded: LoadedGame, player: Player, seen: Seen, more: int) -> None:
    """A negative number removes some."""
    choose_computers(loaded, player, seen, max(0, len(lobby.computers_in(loaded)) + more))


def choose_level(loaded: LoadedGame, player: Player, seen: Seen, key: str) -> None:
    if key not in list(Level):
        raise unknown_button()
    _change(loaded, player, seen, level=Level(key))


def choose_preset(loaded: LoadedGame, player: Player, seen: Seen, key: str) -> None:
    if key not in PRESETS:
        raise unknown_button()
    _change(loaded, player, seen, roles=PRESETS[key], is_deck_remembered=False)


def toggle_role(loaded: LoadedGame, player: Player, seen: Seen, key: str) -> bool:
    """Returns whether it is now in. A card of a pair comes and goes with its partner."""
    if key not in SPECIAL_ROLES:
        raise unknown_button()
    chosen = loaded.setup.roles_for(len(loaded.seats))
    cards, is_in = [key, *filter(None, [ROLES[key].partner])], key not in chosen
    others = [each for each in chosen if each not in cards]
    roles = in_deck_order(others + cards if is_in else others)
    _change(loaded, player, seen, roles=roles, is_deck_remembered=False)
    return is_in


def toggle_option(loaded: LoadedGame, player: Player, seen: Seen, number: int) -> bool:
    """Returns whether it is now on. `number` is its place in OPTION_TEXTS."""
    if number not in range(len(OPTION_TEXTS)):
        raise unknown_button()
    field, value, _name, _rule = OPTION_TEXTS[number]
    options = loaded.setup.options
    is_on: bool = getattr(options, field) != value
    options = replace(options, **{field: value if is_on else getattr(Options(), field)})
    _change(loaded, player, seen, options=options)
    return is_on


def choose_pace(loaded: LoadedGame, player: Player, seen: Seen, turn_seconds: int) -> None:
    if turn_seconds != LIVE_PACE and not SHORTEST_TURN <= turn_seconds <= LONGEST_TURN:
        raise unknown_button()
    require_live(loaded, seen)
    permissions.require_turn(loaded.game.group, turn_seconds)
    _change(loaded, player, seen, turn_seconds=turn_seconds)


def _change(loaded: LoadedGame, player: Player, seen: Seen, **changes: object) -> None:
    require_live(loaded, seen)
    lobby.change_setup(loaded, by=player, setup=replace(loaded.setup, **changes))
    permissions.note_setup_press(loaded, player)
