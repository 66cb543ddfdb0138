"""The game record, format 1, as docs/records.md describes it.

Fields may be added if they are optional. None may change its meaning.
"""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal, NamedTuple
from unicodedata import normalize

from msgspec import Meta, Struct

from games.in_person.scorecard import Scorecard
from games.inference.level import Level
from games.models import NoticeKind, Vacancy
from games.models.setup import DEFAULT_TURN
from games.rules.board import Claim
from games.rules.deal import MAX_PLAYERS, QUESTS, Options
from games.rules.moves import Move
from games.rules.roles import Side
from games.rules.state import State
from games.wording.durations import LONGEST_TURN

LONGEST_SOURCE = 100
_YEARS = range(1970, 2200)
_ONE_LINE = r"\A[^\x00-\x1f]*\Z"
# For lists that the rules bound: a few too many get the rules' own, clearer refusal.
_FEW = Meta(max_length=2 * MAX_PLAYERS)

Key = Annotated[str, Meta(max_length=200, pattern=_ONE_LINE)]
Name = Annotated[str, Meta(max_length=255)]
SourceName = Annotated[str, Meta(max_length=LONGEST_SOURCE, pattern=_ONE_LINE)]
TurnSeconds = Annotated[int, Meta(ge=0, le=LONGEST_TURN)]
Count = Annotated[int, Meta(ge=0, le=30_000)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_PLAYERS)]


def moment_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _moment(text: str) -> str:
    """Any ISO 8601 spelling, in the one that is exported. A time with no zone is UTC."""
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a time like 2024-03-13T22:31:00Z") from None
    if moment.year not in _YEARS:
        raise ValueError(f"{text[:40]!r} is not between {_YEARS[0]} and {_YEARS[-1]}")
    return moment_text(moment if moment.tzinfo else moment.replace(tzinfo=UTC))


def _keyword(text: str) -> str:
    return re.sub(r"[\s-]+", "_", normalize("NFKC", text).strip().casefold())


def _filled(field: str, text: str) -> str:
    if not text.strip():
        raise ValueError(f"`{field}` is empty")
    return normalize("NFC", text.strip())


# A misspelt optional field would otherwise be dropped in silence.
class _Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class HouseRules(Options, frozen=True, forbid_unknown_fields=True):
    pass


class Person(_Part):
    player: Key
    # Empty if it is the same as `player`.
    name: Name = ""
    computer: bool = False

    def __post_init__(self) -> None:
        self.player = _filled("player", self.player)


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
        self.role = _keyword(self.role)

    @property
    def holders(self) -> tuple[Holder, ...]:
        return (*self.replaced, self)


class ResultSeat(Holder):
    role: Key | None = None
    # The side that it ended on.
    side: Key | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.role = _keyword(self.role or "") or None
        self.side = _keyword(self.side or "") or None


class ProposalRecord(_Part):
    leader: SeatNumber
    team: Seats
    approved_by: Seats
    absent: Seats = ()
    # The leaders who ran out of time just before this one.
    passed_by: tuple[SeatNumber, ...] = ()
    # With Targeting: the quest's number on the board, from 1.
    quest: Annotated[int, Meta(ge=1, le=QUESTS)] | None = None
    excalibur: SeatNumber | None = None
    unvoted: bool = False


class Use(_Part):
    """What the holder of Excalibur or of the Lady did."""

    holder: SeatNumber
    target: SeatNumber | None = None
    timed_out: bool = False


class QuestRecord(_Part):
    proposals: Annotated[tuple[ProposalRecord, ...], _FEW]
    # As played, before any flip. None if no team went.
    failed_by: Seats | None = None
    absent: Seats = ()
    excalibur: Use | None = None
    lady: Use | None = None


class _Timed(_Part):
    at: str

    def __post_init__(self) -> None:
        self.at = _moment(self.at)


class MoveRecord(_Timed):
    step: Count
    move: Move


class NoticeRecord(_Timed):
    step: Count
    kind: NoticeKind
    seat: SeatNumber | None = None
    by: Person | None = None
    staff: Annotated[str, Meta(max_length=150, pattern=_ONE_LINE)] = ""
    # Why the seat was offered.
    vacancy: Vacancy | None = None


class ClaimRecord(_Part):
    """With neither `role` nor `side`, it takes an earlier claim back."""

    step: Count
    seat: SeatNumber
    # How many had held the seat before its maker.
    holder: Count = 0
    role: Key | None = None
    # Among the game's uses of the Lady and of Excalibur that had a target, from 1.
    check: Annotated[int, Meta(ge=1, le=30_000)] | None = None
    side: Key | None = None

    def __post_init__(self) -> None:
        self.role = None if self.role is None else _keyword(self.role)
        self.side = None if self.side is None else _keyword(self.side)
        if self.side not in (None, *Side):
            raise ValueError("`side` is good or evil")
        if self.side is not None and self.check is None:
            raise ValueError("`side` needs the `check` that it is about")
        if self.role is not None and self.check is not None:
            raise ValueError("A claim has a `role` or a `check`, not both")

    @classmethod
    def of(cls, claim: Claim) -> "ClaimRecord":
        check = None if claim.check is None else claim.check + 1
        return cls(claim.step, claim.seat, claim.holder, claim.role, check, claim.side)

    @property
    def claim(self) -> Claim:
        check = None if self.check is None else self.check - 1
        side = None if self.side is None else Side(self.side)
        return Claim(self.step, self.seat, self.holder, self.role, check, side)


class _Dated(_Part):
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
    record.id, record.source = _filled("id", record.id), record.source.strip()
    record.started, record.finished = _moment(record.started), _moment(record.finished)
    record.opened = _moment(record.opened) if record.opened else None
    record.winner = record.winner and _keyword(record.winner)
    record.ending = record.ending and _keyword(record.ending)


class Record(_Dated):
    seats: Annotated[tuple[SeatRecord, ...], _FEW]
    assassin: SeatNumber | None
    quests: Annotated[tuple[QuestRecord, ...], _FEW]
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
    lancelot_cards: Annotated[tuple[bool, ...], _FEW] = ()
    rules_version: int = 1
    claims: tuple[ClaimRecord, ...] = ()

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
        if (level := _keyword(self.computer_level)) not in list(Level):
            raise ValueError(f"`computer_level` is one of: {', '.join(Level)}")
        self.computer_level = Level(level)


class ResultRecord(_Dated):
    """A record that leaves out `quests`: only the result is known."""

    seats: Annotated[tuple[ResultSeat, ...], _FEW]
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
