"""All that is known of a game whose moves nobody wrote down.

Such a game has a scorecard in place of a state, so nothing that reads a history can be given it.
"""

import msgspec

from games.models import Game
from games.rules.board import Ending
from games.rules.deal import in_deck_order
from games.rules.roles import ROLES, Side


class Scorecard(msgspec.Struct, frozen=True, omit_defaults=True):
    """Make one with games.in_person.checking. None is whatever nobody remembers."""

    # By seat. A side is the one that the seat ended on.
    sides: tuple[Side, ...]
    roles: tuple[str | None, ...]
    winner: Side
    ending: Ending | None = None
    named: tuple[int, ...] = ()
    assassin: int | None = None

    @property
    def known_roles(self) -> tuple[str, ...]:
        return in_deck_order(filter(None, self.roles))

    @property
    def lancelots_swapped(self) -> bool:
        seats = zip(self.roles, self.sides, strict=True)
        return any(role and ROLES[role].side is not side for role, side in seats)

    @property
    def hit(self) -> bool | None:
        """None unless the assassin is known to have named someone."""
        is_attempt = self.ending in (Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED)
        return self.ending is Ending.ASSASSIN_HIT if is_attempt else None

    def to_stored(self) -> str:
        return msgspec.json.encode(self).decode()


def scorecard_of(game: Game) -> Scorecard | None:
    """None for a game that has a history, or is going to."""
    return msgspec.json.decode(game.scorecard, type=Scorecard) if game.scorecard else None
