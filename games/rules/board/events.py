"""What a game's history is made of. Everyone sees all of it."""

from msgspec import Struct, structs

from games.rules.variants.plots import PLOT_CARDS, Effect


class ProposedTeam(Struct, frozen=True, omit_defaults=True):
    leader: int
    quest: int
    team: tuple[int, ...]
    excalibur: int | None = None


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="event"):
    pass


class LeadPassed(_Event, frozen=True, tag="lead_passed"):
    leader: int


class Voted(_Event, frozen=True, tag="voted"):
    """A decided proposal. With no vote either way, it was a fifth that went without one.

    Secret votes are only counted. When the game ends, their voters are filled in.
    """

    proposal: ProposedTeam
    # By the vote. A plot card may still overturn it: see TeamTurn.went.
    approved: bool
    approved_by: tuple[int, ...] = ()
    rejected_by: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    # Who had to vote first and in the open, in a step of their own.
    first_voters: tuple[int, ...] = ()
    secret_yes: int = 0
    secret_no: int = 0

    @property
    def yes(self) -> int:
        return len(self.approved_by) + self.secret_yes

    @property
    def no(self) -> int:
        return len(self.rejected_by) + self.secret_no

    @property
    def unvoted(self) -> bool:
        return not (self.approved_by or self.rejected_by or self.is_sealed)

    @property
    def is_sealed(self) -> bool:
        return bool(self.secret_yes or self.secret_no)

    def sealed(self) -> "Voted":
        yes = tuple(seat for seat in self.approved_by if seat in self.first_voters)
        no = tuple(seat for seat in self.rejected_by if seat in self.first_voters)
        counts = {"secret_yes": self.yes - len(yes), "secret_no": self.no - len(no)}
        return structs.replace(self, approved_by=yes, rejected_by=no, **counts)

    def unsealed(self, approvals: tuple[int, ...], size: int) -> "Voted":
        no = tuple(seat for seat in range(size) if seat not in (*approvals, *self.absent))
        return structs.replace(
            self, approved_by=approvals, rejected_by=no, secret_yes=0, secret_no=0
        )


class PlotsDrawn(_Event, frozen=True, tag="plots_drawn"):
    leader: int
    cards: tuple[str, ...]


class PlotGiven(_Event, frozen=True, tag="plot_given"):
    """With no holder, the leader ran out of time, and every card not yet given is discarded."""

    leader: int
    card: str
    holder: int | None


class PlotDecided(_Event, frozen=True, tag="plot"):
    """A card that is not played is kept or, if it was for use at once, discarded."""

    holder: int
    card: str
    # Who led when the holder decided.
    leader: int
    played: bool
    target: int | None = None
    # The plot card that was taken from the target.
    taken: str | None = None
    timed_out: bool = False
    # There was nothing to choose, so it took no step.
    unasked: bool = False

    @property
    def is_kept(self) -> bool:
        return not self.played and PLOT_CARDS[self.card].can_be_kept

    def does(self, effect: Effect) -> bool:
        return self.played and PLOT_CARDS[self.card].effect is effect


class CardShown(_Event, frozen=True, tag="card_shown"):
    """A member's card as they played it, before any flip."""

    seat: int
    success: bool


class ExcaliburUsed(_Event, frozen=True, tag="excalibur"):
    holder: int
    target: int | None
    timed_out: bool = False


class QuestPlayed(_Event, frozen=True, tag="quest"):
    quest: int
    team: tuple[int, ...]
    fails: int
    succeeded: bool


class LadyUsed(_Event, frozen=True, tag="lady"):
    """With no target, the holder ran out of time."""

    holder: int
    target: int | None


class LancelotDrawn(_Event, frozen=True, tag="lancelot"):
    swapped: bool


class Revealed(_Event, frozen=True, tag="revealed"):
    seat: int
    role: str


class DutyLapsed(_Event, frozen=True, tag="duty_lapsed"):
    pass


class Assassinated(_Event, frozen=True, tag="assassinated"):
    assassin: int
    named: tuple[int, ...]
    hit: bool


PlotEvent = PlotsDrawn | PlotGiven | PlotDecided
Event = (
    LeadPassed
    | Voted
    | PlotEvent
    | CardShown
    | ExcaliburUsed
    | QuestPlayed
    | LadyUsed
    | LancelotDrawn
    | Revealed
    | DutyLapsed
    | Assassinated
)
