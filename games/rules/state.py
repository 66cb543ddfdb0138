"""A whole game, secrets included. While it is live, show only games.rules.view of it."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, structs

from games.rules.board import (
    SECRET_PHASES,
    Board,
    Event,
    ExcaliburUsed,
    LadyUsed,
    Phase,
    PlotDecided,
    ProposedTeam,
    Voted,
)
from games.rules.deal import Deal, Options
from games.rules.roles import Role, Side
from games.rules.variants.plots import Effect


class Source(StrEnum):
    LADY = "lady"
    CLERIC = "cleric"
    EXCALIBUR = "excalibur"
    # Plot cards that show a side, and that show a member's card.
    PLOT = "plot"
    AMBUSH = "ambush"

    @property
    def shows_card(self) -> bool:
        return self in (Source.EXCALIBUR, Source.AMBUSH)


class Insight(Struct, frozen=True, omit_defaults=True):
    """What one seat learned of another: a side, or a card (Evil means Fail)."""

    seat: int
    source: Source
    about: int
    side: Side
    # Only from a Lady who shows roles.
    role: str | None = None

    @property
    def is_of_card(self) -> bool:
        return self.source.shows_card


class Glimpse(NamedTuple):
    """The public half of an insight: who learned something of whom."""

    seat: int
    source: Source
    about: int


def glimpse_in(event: Event, options: Options) -> Glimpse | None:
    """Naming an event here is all that it takes to have it learned, announced and judged."""
    match event:
        case ExcaliburUsed(target=int(target)):
            return Glimpse(event.holder, Source.EXCALIBUR, target)
        case LadyUsed(target=int(target)) if options.lady_shows_holder:
            return Glimpse(target, Source.LADY, event.holder)
        case LadyUsed(target=int(target)):
            return Glimpse(event.holder, Source.LADY, target)
        case PlotDecided(target=int(target)) if event.does(Effect.SEE_CARD):
            return Glimpse(event.holder, Source.AMBUSH, target)
        case PlotDecided(target=int(target)) if event.does(Effect.SEE_SIDE):
            return Glimpse(event.holder, Source.PLOT, target)
        case PlotDecided(target=int(target)) if event.does(Effect.SHOW_SIDE):
            return Glimpse(target, Source.PLOT, event.holder)
    return None


class Cards(Struct, frozen=True, omit_defaults=True):
    """One quest's cards as they were played, before any flip by Excalibur."""

    failed_by: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()


class Draft(Struct, frozen=True, omit_defaults=True):
    """What the awaited player has picked but not yet confirmed."""

    seats: tuple[int, ...] = ()
    quest: int | None = None
    excalibur: int | None = None
    # Whom the assassin has been warned against naming.
    warned_of: tuple[int, ...] = ()
    # The plot card to take from the player picked.
    taken: str | None = None


class Fate(StrEnum):
    """How a leader's turn to propose can come."""

    REJECTED = "rejected"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    # They lead already, and wait only for others to decide about plot cards.
    SETTLED = "settled"


class Plan(Struct, frozen=True, omit_defaults=True):
    """The next leader's team for these fates of the present one, with their own vote and card."""

    fates: tuple[Fate, ...]
    draft: Draft = Draft()
    approve: bool | None = None
    success: bool | None = None


class Intent(Struct, frozen=True, omit_defaults=True):
    """A seat's vote and card, should this team be proposed."""

    seat: int
    team: ProposedTeam
    approve: bool | None = None
    success: bool | None = None


class Resolve(Struct, frozen=True, omit_defaults=True):
    """What a holder will do with a plot card, if asked before a leader is next asked for a team."""

    seat: int
    card: str
    play: bool
    target: int | None = None


class Ahead(Struct, frozen=True, omit_defaults=True):
    """What has been decided ahead. See games.rules.ahead. A card played early is in `played`."""

    planner: int | None = None
    plans: tuple[Plan, ...] = ()
    # The last plan is open, and takes the planner's picks.
    is_planning: bool = False
    intents: tuple[Intent, ...] = ()

    @property
    def open_plan(self) -> Plan | None:
        return self.plans[-1] if self.is_planning else None

    def plan_for(self, fate: Fate) -> Plan | None:
        return next((plan for plan in self.plans if fate in plan.fates), None)

    def intent_of(self, seat: int, team: ProposedTeam) -> Intent:
        own = (each for each in self.intents if (each.seat, each.team) == (seat, team))
        return next(own, Intent(seat, team))

    def intents_but(self, seat: int, team: ProposedTeam) -> tuple[Intent, ...]:
        return tuple(each for each in self.intents if (each.seat, each.team) != (seat, team))

    def only_for(self, fates: Container[Fate]) -> "Ahead":
        """Without what was planned for any other fate."""
        cut = [
            structs.replace(plan, fates=tuple(fate for fate in plan.fates if fate in fates))
            for plan in self.plans
        ]
        plans = tuple(plan for plan in cut if plan.fates)
        is_planning = self.is_planning and bool(cut[-1].fates)
        return Ahead(self.planner if plans else None, plans, is_planning, self.intents)

    def by(self, seats: Container[int]) -> "Ahead":
        """Only what these seats have decided."""
        intents = tuple(each for each in self.intents if each.seat in seats)
        is_theirs = self.planner is not None and self.planner in seats
        return structs.replace(self, intents=intents) if is_theirs else Ahead(intents=intents)


class State(Struct, frozen=True, omit_defaults=True):
    board: Board
    deal: Deal
    # Everyone who has had the assassin's duty, the present holder last.
    duty_holders: tuple[int, ...] = ()
    # The open vote: seats in board.voted but not here have rejected.
    approvals: tuple[int, ...] = ()
    # The open quest: who has played, and who of them played Fail.
    played: tuple[int, ...] = ()
    failing: tuple[int, ...] = ()
    # One entry for each quest whose cards are in, in the order played.
    cards: tuple[Cards, ...] = ()
    insights: tuple[Insight, ...] = ()
    draft: Draft = Draft()
    leader_changes: int = 0
    ahead: Ahead = Ahead()
    resolves: tuple[Resolve, ...] = ()
    # With secret votes: who approved, for each proposal that has been decided.
    ballots: tuple[tuple[int, ...], ...] = ()

    def role(self, seat: int) -> Role:
        return self.board.role(self.deal.roles[seat])

    def side(self, seat: int) -> Side:
        return self.role(seat).side_when(self.board.lancelots_swapped)

    def apparent_side(self, seat: int) -> Side:
        return self.role(seat).seems(self.board.lancelots_swapped)

    def forced_card(self, seat: int) -> bool | None:
        """True if the seat can only play Success, False if only Fail, None if it may choose."""
        role = self.role(seat)
        if self.side(seat) is Side.GOOD or self.board.quests_played >= role.can_fail_on_first:
            return True
        return False if role.must_fail else None

    def counted_card(self, seat: int, success: bool) -> bool:
        forced = self.forced_card(seat)
        return success if forced is None else forced

    @property
    def assassin(self) -> int | None:
        return self.duty_holders[-1] if self.duty_holders else None

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.board.phase not in SECRET_PHASES:
            return self.board.might_be_awaited
        if self.board.phase is Phase.ASSASSIN:
            return self.duty_holders[-1:]
        return tuple(seat for seat in self.board.team if seat not in self.played)

    @property
    def is_complete(self) -> bool:
        """Every vote or card of the step is in, and it has not been closed yet."""
        board = self.board
        if board.phase is Phase.VOTE:
            return (
                len({*board.voted, *board.first_voters}) == board.size and not board.is_first_vote
            )
        return board.phase is Phase.QUEST and len(self.played) == len(board.team)

    @property
    def history_with_voters(self) -> tuple[Event, ...]:
        """SECRET until the game ends: with the names behind each secret vote."""
        board, ballots = self.board, iter(self.ballots)
        if not self.ballots:
            return board.history

        def opened(vote: Voted) -> Voted:
            approvals = next(ballots)
            return vote.unsealed(approvals, board.size) if vote.is_sealed else vote

        return tuple(opened(each) if isinstance(each, Voted) else each for each in board.history)

    def with_board(self, **changes: object) -> "State":
        return structs.replace(self, board=structs.replace(self.board, **changes))

    def announcing(self, event: Event, **changes: object) -> "State":
        return self.with_board(history=(*self.board.history, event), **changes)

    def without_card(self, seat: int) -> "State":
        played = tuple(each for each in self.played if each != seat)
        failing = tuple(each for each in self.failing if each != seat)
        return structs.replace(self, played=played, failing=failing)

    def without_moves_ahead(self, seat: int) -> "State":
        """Its player has gone: so have its plans, its shown teams, and the votes on those."""
        ahead = self.ahead.by(set(self.board.seats) - {seat})
        intents = tuple(each for each in ahead.intents if each.team.leader != seat)
        resolves = tuple(each for each in self.resolves if each.seat != seat)
        ahead = structs.replace(ahead, intents=intents)
        state = structs.replace(self, ahead=ahead, resolves=resolves)
        return state.with_board(shown=tuple(t for t in self.board.shown if t.leader != seat))
