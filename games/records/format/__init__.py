"""The game record, format 1, as docs/records.md describes it.

Fields may be added if they are optional. None may change its meaning.
"""

from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from games.in_person.scorecard import Scorecard
from games.inference.level import Level
from games.models import NoticeKind, Vacancy
from games.models.setup import DEFAULT_TURN
from games.records.format.course import (
    ClaimRecord,
    DrawnPlot,
    DrawnPlots,
    HouseRules,
    PlayedPlot,
    PlayedPlots,
    ProposalRecord,
    QuestRecord,
    plot_cards,
)
from games.records.format.values import (
    FEW,
    ONE_LINE,
    Count,
    Key,
    Name,
    RecordPart,
    SeatNumber,
    Seats,
    SourceName,
    TurnSeconds,
    filled,
    keyword,
    read_moment,
)
from games.rules.deal import MAX_PLAYERS
from games.rules.moves import Move
from games.rules.state import State


class Person(RecordPart):
    player: Key
    # Empty if it is the same as `player`.
    name: Name = ""
    computer: bool = False

    def __post_init__(self) -> None:
        self.player = filled("player", self.player)


class Holder(Person):
    # Their name in this game, where it does not follow from `name`.
    called: Name = ""
    misses: Count = 0
    vacancy: Vacancy | None = None


class FormerHolder(Holder, kw_only=True):
    until_step: Count


class SeatRecord(Holder, kw_only=True):
    """A seat, with whoever held it at the end."""

    role: Key
    replaced: tuple[FormerHolder, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.role = keyword(self.role)

    @property
    def holders(self) -> tuple[Holder, ...]:
        return (*self.replaced, self)


class ResultSeat(Holder):
    role: Key | None = None
    # The side that it ended on.
    side: Key | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.role = keyword(self.role or "") or None
        self.side = keyword(self.side or "") or None


class _Timed(RecordPart):
    at: str

    def __post_init__(self) -> None:
        self.at = read_moment(self.at)


class MoveRecord(_Timed):
    step: Count
    move: Move


class NoticeRecord(_Timed):
    step: Count
    kind: NoticeKind
    seat: SeatNumber | None = None
    by: Person | None = None
    staff: Annotated[str, Meta(max_length=150, pattern=ONE_LINE)] = ""
    # Why the seat was offered.
    vacancy: Vacancy | None = None


class _Dated(RecordPart):
    format: Annotated[int, Meta(ge=1, le=1)]
    id: Key
    started: str
    finished: str

    @property
    def started_at(self) -> datetime:
        return datetime.fromisoformat(self.started)

    @property
    def finished_at(self) -> datetime:
        return datetime.fromisoformat(self.finished)


def _tidy(record: "Record | ResultRecord") -> None:
    record.id, record.source = filled("id", record.id), record.source.strip()
    record.started, record.finished = read_moment(record.started), read_moment(record.finished)
    record.opened = read_moment(record.opened) if record.opened else None
    record.winner = record.winner and keyword(record.winner)
    record.ending = record.ending and keyword(record.ending)


class Record(_Dated):
    seats: Annotated[tuple[SeatRecord, ...], FEW]
    assassin: SeatNumber | None
    quests: Annotated[tuple[QuestRecord, ...], FEW]
    named: Seats
    # Both None in a game that was called off.
    winner: Key | None
    ending: Key | None

    called_off: Literal["cancelled", "abandoned"] | None = None
    duty_lapsed: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0
    # The leaders who ran out of time after the last proposal.
    passed_by: tuple[SeatNumber, ...] = ()
    options: HouseRules | None = None
    first_leader: SeatNumber | None = None
    leader_draws: tuple[int, ...] = ()
    lancelot_cards: Annotated[tuple[bool, ...], FEW] = ()
    rules_version: int = 1
    claims: tuple[ClaimRecord, ...] = ()
    # The rest of the deck, in order.
    plots_undrawn: Annotated[tuple[Key, ...], FEW] = ()
    # In a game that was called off: the plot cards for a team that was never decided on.
    plots_drawn: DrawnPlots = ()
    plots_played: PlayedPlots = ()
    # Cards that were kept leave no entry, so only this tells how many holders had been asked.
    called_off_step: Count | None = None

    source: SourceName = ""
    group: Name = ""
    host: Person | None = None
    opened: str | None = None
    turn_seconds: TurnSeconds = DEFAULT_TURN
    computer_level: Key = Level.STRONG
    moves: tuple[MoveRecord, ...] = ()
    notices: tuple[NoticeRecord, ...] = ()

    def __post_init__(self) -> None:
        _tidy(self)
        self.plots_undrawn = plot_cards(self.plots_undrawn)
        if (level := keyword(self.computer_level)) not in list(Level):
            raise ValueError(f"`computer_level` is one of: {', '.join(Level)}")
        self.computer_level = Level(level)

    @property
    def proposals(self) -> list[ProposalRecord]:
        return [proposal for quest in self.quests for proposal in quest.proposals]

    @property
    def all_plots_drawn(self) -> list[DrawnPlot]:
        before_quests = (each for quest in self.quests for each in quest.plots_drawn)
        return [*before_quests, *self.plots_drawn]

    @property
    def all_plots_played(self) -> list[PlayedPlot]:
        with_teams = (each for proposal in self.proposals for each in proposal.plots_played)
        return [*with_teams, *self.plots_played]


class ResultRecord(_Dated):
    """A record that leaves out `quests`: only the result is known."""

    seats: Annotated[tuple[ResultSeat, ...], FEW]
    assassin: SeatNumber | None = None
    quests: None = None
    named: Seats = ()
    winner: Key | None = None
    ending: Key | None = None

    options: HouseRules | None = None
    source: SourceName = ""
    group: Name = ""
    host: Person | None = None
    opened: str | None = None
    turn_seconds: TurnSeconds = DEFAULT_TURN

    def __post_init__(self) -> None:
        _tidy(self)


class Played(NamedTuple):
    """A record that the rules allow, and the state that it ends in."""

    record: Record
    state: State
    # Where it stands in its file, from 1.
    line: int = 0


class Scored(NamedTuple):
    """A result that can be true, and all that follows from it."""

    record: ResultRecord
    card: Scorecard
    line: int = 0


class Refusal(NamedTuple):
    line: int
    reason: str
    # Reading stopped here, at a limit on the whole file.
    is_last: bool = False

    def __str__(self) -> str:
        return f"Line {self.line}: {self.reason}"
