"""What happened in a game, as far as a league cares. Nothing here depends on a season's rules."""

from msgspec import Struct

from games.rules.roles import Side


class Participant(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Someone who sat in a game, for all of it or a part."""

    player: int
    side: Side
    # How much of the game they sat through, from 0 to 1.
    share: float = 1
    entered: bool = True
    merlin_survived: bool = False
    assassin_hit: bool = False
    timeouts: int = 0
    walked_out: bool = False
    substitute: bool = False
    computer: bool = False


class Outcome(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    # A role that is not known is "".
    deck: tuple[str, ...]
    # None if the game was cancelled or abandoned.
    winner: Side | None
    participants: tuple[Participant, ...]
    easy_computers: bool = False
