"""The parts of a record that the rules judge: the options, the play, and what was said."""

from typing import Annotated

from msgspec import Meta, ValidationError, convert
from msgspec.structs import force_setattr

from games.records.format.values import (
    FEW,
    Count,
    Key,
    RecordPart,
    SeatNumber,
    Seats,
    keyword,
)
from games.rules.board import Claim
from games.rules.deal import QUESTS, Options
from games.rules.roles import Side
from games.rules.variants.ladies import LADIES, OtherLady
from games.rules.variants.plots import PLOT_CARDS, Effect

_LADY_OPTIONS = {lady.key: option for option, lady in LADIES.items()}


class HouseRules(Options, frozen=True, forbid_unknown_fields=True):
    # Any text, until __post_init__ has read it.
    lady: bool | Key = False  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if isinstance(self.lady, str):
            force_setattr(self, "lady", _lady_option(keyword(self.lady)))


def _lady_option(word: str) -> bool | OtherLady:
    """Her whole name will do, as in `Lady of the Sea`."""
    keys = (part for part in word.split("_of_the_", 1) if part in _LADY_OPTIONS)
    if key := next(keys, None):
        return _LADY_OPTIONS[key]
    try:
        return convert(word, bool, strict=False)
    except ValidationError:
        raise ValueError(f"`lady` is true, false or one of: {', '.join(_LADY_OPTIONS)}") from None


def _plot_card(text: str) -> str:
    if (key := keyword(text)) not in PLOT_CARDS:
        raise ValueError(f"{text[:30]!r} is not one of the plot cards: {', '.join(PLOT_CARDS)}")
    return key


def plot_cards(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_plot_card, texts))


class DrawnPlot(RecordPart):
    card: Key
    # None if the leader did not give it away.
    to: SeatNumber | None = None
    timed_out: bool = False

    def __post_init__(self) -> None:
        self.card = _plot_card(self.card)
        if PLOT_CARDS[self.card].leader_keeps and (self.timed_out or self.to is not None):
            raise ValueError(f"The leader keeps {self.card}, so it has no `to` or `timed_out`")
        if self.timed_out and self.to is not None:
            raise ValueError("A plot card has `to` or `timed_out`, not both")


class PlayedPlot(RecordPart):
    """Or one whose holder ran out of time. A card that was merely kept has no entry."""

    holder: SeatNumber
    card: Key
    target: SeatNumber | None = None
    # The plot card that was taken from the target.
    taken: Key | None = None
    # Who lost the lead to the holder.
    instead_of: SeatNumber | None = None
    timed_out: bool = False

    def __post_init__(self) -> None:
        self.card = _plot_card(self.card)
        self.taken = None if self.taken is None else _plot_card(self.taken)
        if self.timed_out and (self.target, self.taken, self.instead_of) != (None, None, None):
            raise ValueError("A plot card that is `timed_out` has only its `holder` and `card`")
        for field, effect in (("taken", Effect.TAKE_PLOT), ("instead_of", Effect.TAKE_LEAD)):
            if getattr(self, field) is not None and self.effect is not effect:
                raise ValueError(f"{self.card} has no `{field}`")

    @property
    def effect(self) -> Effect:
        return PLOT_CARDS[self.card].effect


DrawnPlots = Annotated[tuple[DrawnPlot, ...], FEW]
PlayedPlots = Annotated[tuple[PlayedPlot, ...], FEW]


class ProposalRecord(RecordPart):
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
    # Those just before the team was chosen, and those on the team.
    plots_played: PlayedPlots = ()


class Use(RecordPart):
    """What the holder of Excalibur or of the Lady did."""

    holder: SeatNumber
    target: SeatNumber | None = None
    timed_out: bool = False


class QuestRecord(RecordPart):
    proposals: Annotated[tuple[ProposalRecord, ...], FEW]
    # As played, before any flip. None if no team went.
    failed_by: Seats | None = None
    absent: Seats = ()
    excalibur: Use | None = None
    lady: Use | None = None
    # Before its first proposal.
    plots_drawn: DrawnPlots = ()


class ClaimRecord(RecordPart):
    """With neither `role` nor `side`, it takes an earlier claim back."""

    step: Count
    seat: SeatNumber
    # How many had held the seat before its maker.
    holder: Count = 0
    role: Key | None = None
    # Among the times that someone was shown a side or a card in private, from 1.
    check: Annotated[int, Meta(ge=1, le=30_000)] | None = None
    side: Key | None = None

    def __post_init__(self) -> None:
        self.role = None if self.role is None else keyword(self.role)
        self.side = None if self.side is None else keyword(self.side)
        if self.side not in (None, *Side):
            raise ValueError("`side` is good or evil")
        if self.side is not None and self.check is None:
            raise ValueError("`side` needs the `check` that it is about")
        if self.role is not None and self.check is not None and self.side != Side.EVIL:
            raise ValueError("A `role` that a `check` showed needs the `side` evil")

    @classmethod
    def of(cls, claim: Claim) -> "ClaimRecord":
        check = None if claim.check is None else claim.check + 1
        return cls(claim.step, claim.seat, claim.holder, claim.role, check, claim.side)

    @property
    def claim(self) -> Claim:
        check = None if self.check is None else self.check - 1
        side = None if self.side is None else Side(self.side)
        return Claim(self.step, self.seat, self.holder, self.role, check, side)
