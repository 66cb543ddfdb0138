"""What a group's admins allow: who opens and starts, how long a turn, and in which topics.

A league's tables are the organiser's, so they open and start whatever the group has chosen.
"""

from datetime import timedelta
from math import ceil
from typing import Protocol

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.models.people import Starters
from games.models.setup import Setup
from games.refused import Refused
from games.services.people.topics import topic_name
from games.wording.buttons import quoted
from games.wording.durations import duration_text
from games.wording.lists import listed
from games.wording.names import inert, shortened

SETUP_HOLD = timedelta(minutes=2)
# A host who keeps pressing holds an admin back no longer than this.
LONGEST_HOLD = timedelta(minutes=10)
# A refusal must fit a pop-up.
_TOPICS_NAMED, _NAME_LENGTH = 3, 24


class MaybeAdmin(Protocol):
    """Finding out whether they are an admin is slow, so it is asked last."""

    @property
    def player_if_known(self) -> Player | None: ...

    @property
    def is_admin(self) -> bool: ...


def require_may_open(group: Group, topic: int, person: MaybeAdmin) -> None:
    _require_topic(group, topic)
    if group.only_admins_open and not person.is_admin:
        raise Refused(_("In this group only an admin can open a lobby."))


def require_may_schedule(group: Group, person: MaybeAdmin) -> None:
    """A start time is a Start that the host presses ahead."""
    if group.starters == Starters.ADMINS and not person.is_admin:
        raise _only_admins_start()


def may_make_topic(group: Group) -> bool:
    return not group.game_topics


def require_may_start(loaded: LoadedGame, person: MaybeAdmin) -> None:
    game, player = loaded.game, person.player_if_known
    assert game.group is not None
    starters = Starters.PLAYERS if game.reserved_for else game.group.starters
    if starters == Starters.PLAYERS and not loaded.seat_of(player):
        text = _("Only someone at the table can start the game. Press %(button)s first.")
        raise Refused(text % {"button": quoted("Join", loaded.group_language)})
    if starters == Starters.HOST and not loaded.is_host(player) and not person.is_admin:
        raise Refused(_("In this group only the host or an admin can start the game."))
    if starters == Starters.ADMINS and not person.is_admin:
        raise _only_admins_start()
    if not loaded.is_host(player):
        _require_setup_over(loaded, person)


def require_game_topic(loaded: LoadedGame) -> None:
    """For a lobby that was open when its topic stopped being one for games."""
    game = loaded.game
    if game.group and not game.reserved_for:
        _require_topic(game.group, game.topic)


def note_setup_press(loaded: LoadedGame, player: Player) -> None:
    seat, now = loaded.seat_of(player), timezone.now()
    if seat is None or not loaded.is_host(player):
        return
    if seat.setup_pressed_at is None or now - seat.setup_pressed_at > LONGEST_HOLD:
        seat.setup_began_at = now
    seat.setup_pressed_at = now
    seat.save(update_fields=["setup_began_at", "setup_pressed_at"])


def require_turn(group: Group | None, turn_seconds: int) -> None:
    if group and group.longest_turn and turn_seconds > group.longest_turn:
        text = _("In this group a turn can last up to %(length)s.")
        raise Refused(text % {"length": duration_text(group.longest_turn)})


def within_limit(group: Group, setup: Setup) -> Setup:
    longest = group.longest_turn or setup.turn_seconds
    return replace(setup, turn_seconds=min(setup.turn_seconds, longest))


def _require_setup_over(loaded: LoadedGame, person: MaybeAdmin) -> None:
    host = next((seat for seat in loaded.people if loaded.is_host(seat.player)), None)
    if host is None or host.setup_began_at is None or host.setup_pressed_at is None:
        return
    now = timezone.now()
    left = (host.setup_pressed_at + SETUP_HOLD - now).total_seconds()
    if left > 0 and not (now - host.setup_began_at >= LONGEST_HOLD and person.is_admin):
        text = _("The host has just used %(button)s. Only they can start for the next %(length)s.")
        setup = quoted("Setup", loaded.group_language)
        raise Refused(text % {"button": setup, "length": duration_text(ceil(left))})


def _require_topic(group: Group, topic: int) -> None:
    if not group.is_forum or not group.game_topics or topic in group.game_topics:
        return
    named = group.game_topics[:_TOPICS_NAMED]
    names = (inert(shortened(topic_name(group, each), _NAME_LENGTH)) for each in named)
    raise Refused(_("This topic is not for games. Play in: %(topics)s") % {"topics": listed(names)})


def _only_admins_start() -> Refused:
    return Refused(_("In this group only an admin can start the game."))
