"""Who is acting, and whether what they saw still stands."""

from typing import NamedTuple, Protocol

from django.utils.translation import gettext as _

from games.models import Game, Player, Seat
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.board import Board
from games.rules.timeline import proposed_in, team_turns, timeline
from games.rules.view import View
from games.services.restoring import has_happened
from games.services.seating.lobby import kicked_out
from games.wording.buttons import quoted


class Seen(NamedTuple):
    """The moment of the game at which the button that someone pressed was drawn."""

    edition: str
    step: int

    @classmethod
    def now(cls, loaded: LoadedGame) -> "Seen":
        """For what is typed, which is about the game as it stands."""
        return cls(loaded.game.edition, loaded.step)


class Asker(Protocol):
    """Someone who may be a group admin, and anonymous. Finding out is slow, so it is asked last."""

    @property
    def player_if_known(self) -> Player | None: ...

    @property
    def is_admin(self) -> bool: ...

    def is_playing_at(self, loaded: LoadedGame) -> bool:
        """Whether they have, or may have, sat in this game."""


def require_live(loaded: LoadedGame, seen: Seen) -> None:
    if not has_happened(loaded.game, seen.edition, seen.step):
        raise Refused(_("That button is from before I was restored. /status shows the game."))
    if not loaded.game.is_live:
        raise Refused(_over_text(loaded))


def require_step(loaded: LoadedGame, seen: Seen) -> None:
    require_live(loaded, seen)
    if seen.step != loaded.step or not loaded.is_playing:
        raise Refused(_("That step is over."))


def is_of_latest_team(board: Board, seen: Seen) -> bool:
    """No team has been proposed since the button was drawn, however many steps have passed."""
    proposed = proposed_in(board) if board.proposal else last_decided_team(board)
    return proposed < seen.step <= board.step


def last_decided_team(board: Board) -> int:
    """The step in which it was proposed, or 0."""
    return max((turn.step for turn in team_turns(timeline(View(board, None, None)))), default=0)


def require_dealt(loaded: LoadedGame) -> None:
    if not loaded.is_dealt:
        raise Refused(_("The game has not started yet."))


def require_seat(loaded: LoadedGame, player: Player | None) -> Seat:
    seat = loaded.seat_of(player)
    if seat is None:
        raise Refused(_("You are not in this game."))
    if seat.is_barred:
        raise kicked_out()
    return seat


def may_be_opponent(loaded: LoadedGame, asker: Asker) -> bool:
    """Before the deal nobody has an opponent, except at a table whose seats are reserved."""
    reserved_for, player = loaded.game.reserved_for, asker.player_if_known
    if not (loaded.is_playing or reserved_for):
        return False
    return asker.is_playing_at(loaded) or (player is not None and player.pk in reserved_for)


def seat_in_play(loaded: LoadedGame, player: Player | None, seen: Seen) -> Seat:
    """Their seat in a game that is being played, by a button of any step."""
    require_live(loaded, seen)
    require_dealt(loaded)
    return require_seat(loaded, player)


def require_welcome_in_private(loaded: LoadedGame, player: Player | None) -> None:
    """For whatever is done from outside the game's group."""
    if not require_seat(loaded, player).is_welcome_in_private:
        text = _("Your seat is on offer. To play on, press %(button)s in the group.")
        raise Refused(text % {"button": quoted("I'm back", loaded.group_language)})


def unknown_button() -> Refused:
    return Refused(_("That button no longer works."))


def _over_text(loaded: LoadedGame) -> str:
    game = loaded.game
    if Game.objects.filter(group=game.group, topic=game.topic).holding_topic().exists():
        return _("That button is from an earlier game, which is over. /status shows the new one.")
    if loaded.is_dealt:
        return _("This game is over.")
    return _("This lobby has closed. Send /newgame to open another.")
