"""What a host chooses before the deal."""

from datetime import timedelta
from typing import Any

import msgspec

from games.inference.level import Level
from games.rules.board import Phase
from games.rules.deal import BALANCED, MAX_PLAYERS, MIN_PLAYERS, Options, build_deck
from games.rules.refusals import IllegalMove
from games.wording.durations import HOUR, MINUTE

DEFAULT_TURN = 12 * HOUR
SLOW_FROM = 30 * MINUTE
# The turn length that stands for the Live pace, where each kind of step has its own.
LIVE_PACE = 0
LIVE_SECONDS = {
    Phase.GIVE: 60,
    Phase.PLOT: 45,
    Phase.PROPOSE: 180,
    Phase.VOTE: 60,
    Phase.QUEST: 30,
    Phase.EXCALIBUR: 60,
    Phase.LADY: 60,
    Phase.ASSASSIN: 180,
}


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    # The special roles; None for the balanced deck of however many play.
    roles: tuple[str, ...] | None = None
    options: Options = Options()
    turn_seconds: int = DEFAULT_TURN
    # The roles came with the group's last setup: nobody has chosen them for this table.
    is_deck_remembered: bool = False
    # Of every computer in the game, also one that takes a seat over.
    level: Level = Level.STRONG
    # A guided first game: see games.services.lessons. No host chooses it.
    is_lesson: bool = False

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds >= SLOW_FROM

    def roles_for(self, players: int) -> tuple[str, ...]:
        return BALANCED[max(players, MIN_PLAYERS)] if self.roles is None else self.roles

    @property
    def smallest_table(self) -> int | None:
        """The fewest players that the roles fit, if they fit any table."""
        return next(filter(self.fits, range(MIN_PLAYERS, MAX_PLAYERS + 1)), None)

    def deck_gives_way(self, players: int) -> bool:
        """A remembered deck that does not fit gives way to the balanced one."""
        return self.is_deck_remembered and not self.fits(players)

    def deck_for(self, players: int) -> tuple[str, ...]:
        """What would be dealt. Raises IllegalMove if nothing can be."""
        return build_deck(players, None if self.deck_gives_way(players) else self.roles)

    def fits(self, players: int) -> bool:
        try:
            build_deck(players, self.roles)
        except IllegalMove:
            return False
        return True

    def step_length(self, phase: Phase) -> timedelta:
        return timedelta(seconds=self.turn_seconds or LIVE_SECONDS[phase])

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Setup":
        return msgspec.convert(stored, cls)

    def to_stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.to_builtins(self)
        return stored
