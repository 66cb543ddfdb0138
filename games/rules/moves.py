"""Everything that can be done to a game."""

from enum import Enum, auto

from msgspec import Struct


class _Move(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    pass


class Propose(_Move, frozen=True, tag="propose"):
    seat: int
    team: tuple[int, ...]
    # Needed only with Targeting.
    quest: int | None = None
    excalibur: int | None = None


class CastVote(_Move, frozen=True, tag="vote"):
    seat: int
    approve: bool


class PlayCard(_Move, frozen=True, tag="card"):
    seat: int
    success: bool


class WithdrawCard(_Move, frozen=True, tag="withdraw"):
    """Takes back a card that was played during the vote, while the vote is still open."""

    seat: int


class Flip(_Move, frozen=True, tag="flip"):
    """With no target, Excalibur stays sheathed."""

    seat: int
    target: int | None


class Inspect(_Move, frozen=True, tag="inspect"):
    seat: int
    target: int


class GivePlot(_Move, frozen=True, tag="give_plot"):
    seat: int
    card: str
    target: int


class PlayPlot(_Move, frozen=True, tag="play_plot"):
    seat: int
    card: str
    target: int | None = None
    # The plot card to take from the target.
    taken: str | None = None


class KeepPlot(_Move, frozen=True, tag="keep_plot"):
    seat: int
    card: str


class Assassinate(_Move, frozen=True, tag="assassinate"):
    seat: int
    named: tuple[int, ...]


class TimeOut(_Move, frozen=True, tag="timeout"):
    """The step's time ran out. In a patient game a team first gets overtime."""

    patient: bool = False


class Vacate(_Move, frozen=True, tag="vacate"):
    """A substitute takes the seat, so its open vote, card, picks and plans are withdrawn."""

    seat: int


PlotMove = GivePlot | PlayPlot | KeepPlot
SeatMove = Propose | CastVote | PlayCard | WithdrawCard | Flip | Inspect | Assassinate | PlotMove
Move = SeatMove | TimeOut | Vacate


class Ruling(Enum):
    """What a moderator would decide. It is no move, so a game's list of moves has none."""

    # Nobody is left, so the game waits.
    DESERTED = auto()
    RESUMED = auto()
    CALLED_OFF = auto()


class Pick(Struct, frozen=True):
    target: int


class PickPlot(Struct, frozen=True):
    """A player, and the plot card to take from them."""

    target: int
    card: str


class Unpick(Struct, frozen=True):
    target: int


class ClearPicks(Struct, frozen=True):
    pass


class Aim(Struct, frozen=True):
    quest: int


class HandExcalibur(Struct, frozen=True):
    holder: int


class WarnOf(Struct, frozen=True):
    """The assassin's picks are cleared. Picked again, they are confirmed without a warning."""

    targets: tuple[int, ...]


# A change to what the awaited player has not yet confirmed. It is no move either.
DraftEdit = Pick | PickPlot | Unpick | ClearPicks | Aim | HandExcalibur | WarnOf
