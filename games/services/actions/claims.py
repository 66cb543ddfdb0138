"""Saying something to the table. It is no move: no clock, turn or offer of a seat is touched."""

from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Claim
from games.rules.claims import HeardClaim, heard_claims
from games.rules.roles import Side
from games.services.actions.checks import Seen, seat_in_play
from games.wording.refusals import refusing


def claim_role(
    loaded: LoadedGame, player: Player | None, seen: Seen, role: str | None
) -> HeardClaim:
    """With no role, they take their claim back."""
    return _say(loaded, seat_in_play(loaded, player, seen), role=role)


def announce(
    loaded: LoadedGame,
    player: Player | None,
    seen: Seen,
    check: int,
    side: Side | None,
    role: str | None = None,
) -> HeardClaim:
    """With no side, they take it back. A substitute may announce what their seat was shown."""
    return _say(loaded, seat_in_play(loaded, player, seen), role=role, check=check, side=side)


def _say(
    loaded: LoadedGame,
    seat: Seat,
    *,
    role: str | None = None,
    check: int | None = None,
    side: Side | None = None,
) -> HeardClaim:
    assert seat.position is not None
    holder = sum(stint.position == seat.position for stint in loaded.stints) - 1
    claim, before = Claim(loaded.step, seat.position, holder, role, check, side), loaded.board
    with refusing():
        loaded.add_claim(claim)
    if loaded.board != before:
        loaded.touch()
    return [each for each in heard_claims(loaded.view()) if each.claim.subject == claim.subject][-1]
