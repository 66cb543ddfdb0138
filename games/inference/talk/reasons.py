"""The public facts that speak for or against a team. No role, chance or model comes into it."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from games.inference.talk.holders import Occupant, holders_at
from games.rules.board import Board, ProposedTeam
from games.rules.claims import HeardClaim
from games.rules.deal import MAX_PROPOSALS
from games.rules.roles import Side
from games.rules.timeline import PlotTurn, TeamTurn


class Point(IntEnum):
    """The most telling first."""

    FIFTH_TEAM = auto()
    REVEALED = auto()
    HOLDS_FAILED_TEAM = auto()
    CALLED_ME_EVIL = auto()
    I_CALLED_EVIL = auto()
    CALLED_EVIL = auto()
    ON_BOTH_FAILED = auto()
    FAILED_WITH_ME = auto()
    ALL_SUCCEEDED = auto()
    KEEPS_WINNERS = auto()
    NONE_FAILED = auto()
    NO_OTHER_FAILED = auto()
    ON_FAILED = auto()
    ON_QUEST_WITH_FAIL = auto()
    I_CALLED_GOOD = auto()
    CALLED_GOOD = auto()
    LED_FAILED = auto()
    BACKED_FAILED = auto()
    DROPS_WINNER = auto()
    HAS_WINNER = auto()
    TAKES_TWO_FAILS = auto()
    ONE_SWAP = auto()
    UNTRIED = auto()
    TRIES_OUT = auto()
    FOURTH_TEAM = auto()
    NOT_ON_IT = auto()
    ON_IT = auto()
    NO_QUEST_YET = auto()
    FIRST_TEAM = auto()


class Ground(NamedTuple):
    """A reason. It names only what a seat's present holder did, or had said of them."""

    point: Point
    about: int | None = None
    quest: int | None = None
    # Who made the announcement, or who was swapped in.
    other: int | None = None

    @property
    def gist(self) -> "Ground":
        """A slight point sounds the same whomever it names."""
        return self if self.point < Point.LED_FAILED else Ground(self.point)


# A team with one of these against it has nothing to be said for it, unless it is the fifth.
_DAMNING = Point.FAILED_WITH_ME


class Hearing:
    """A proposal, and what everyone knew in the step in which it was made or voted on."""

    def __init__(
        self,
        board: Board,
        earlier: list[TeamTurn],
        proposal: ProposedTeam,
        step: int,
        holders: list[Occupant],
        claims: list[HeardClaim],
    ) -> None:
        self.proposal, self.team = proposal, frozenset(proposal.team)
        self.outsiders = [seat for seat in board.seats if seat not in self.team]
        self.takes_two_fails = board.fails_needed(proposal.quest) > 1
        self.holders = holders_at(holders, step)
        self.previous = earlier[-1] if earlier and not earlier[-1].went else None
        self.attempt = self.previous.attempt + 1 if self.previous else 1
        self.revealed = {event.seat for turn in earlier for event in turn.revealed}
        self.played = [turn for turn in earlier if turn.result]
        self.failed = [turn for turn in self.played if turn.result and not turn.result.succeeded]
        self.tried = {seat for turn in self.played for seat in turn.proposal.team}
        self.tainted = [turn for turn in self.played if _had_fail(turn)]
        # A flipped card hides whose Fail it was, and a swap may have changed a player's side.
        swapped = sum(bool(turn.lancelot and turn.lancelot.swapped) for turn in earlier) % 2
        self.telling = [
            turn
            for turn in reversed(self.played)
            if turn.flipped is None and turn.lancelots_swapped == swapped
        ]
        self.revealed |= {
            card.seat
            for turn in self.played
            for card in turn.cards_shown
            if not card.success and turn.lancelots_swapped == swapped
        }
        self.announced = [
            (check.seat, check.about, side)
            for heard in _standing(claims, step, self.holders)
            if (check := heard.check) and (side := heard.claim.side)
            if not check.source.shows_card and check.turn.lancelots_swapped == swapped
            if self._were_there([check.seat, check.about], check.turn)
        ]

    def against(self, me: int) -> list[Ground]:
        if self.attempt == MAX_PROPOSALS:
            return []
        return [*self._faults(me), *self._doubts(me)]

    def in_favour(self, me: int) -> list[Ground]:
        is_leader = me == self.proposal.leader
        if self.attempt == MAX_PROPOSALS and not is_leader:
            return [Ground(Point.FIFTH_TEAM)]
        if any(fault.point <= _DAMNING for fault in self._faults(me)):
            return []
        grounds = [*self._merits(me), *self._well_left_out(me)]
        if self.takes_two_fails:
            grounds.append(Ground(Point.TAKES_TWO_FAILS))
        if not self.played:
            grounds.append(Ground(Point.NO_QUEST_YET))
        return [*grounds, *(self._changes(me) if is_leader else self._excuses(me))]

    def _faults(self, me: int) -> Iterator[Ground]:
        for turn in self.telling:
            went = turn.proposal.team
            if turn in self.failed and self.team.issuperset(went) and self._were_there(went, turn):
                yield Ground(Point.HOLDS_FAILED_TEAM, quest=turn.proposal.quest)
        for seat in self.proposal.team:
            yield from self._marks(seat, me)

    def _marks(self, seat: int, me: int) -> Iterator[Ground]:
        """What `me` can hold against another player."""
        if seat == me:
            return
        if seat in self.revealed:
            yield Ground(Point.REVEALED, seat)
        if (me, seat, Side.GOOD) in self.announced:
            return
        for by, about, side in self._heeded(me):
            if side is Side.EVIL and (by, about) == (seat, me):
                yield Ground(Point.CALLED_ME_EVIL, seat)
            elif side is Side.EVIL and (by, about) == (me, seat):
                yield Ground(Point.I_CALLED_EVIL, seat)
            elif side is Side.EVIL and about == seat:
                yield Ground(Point.CALLED_EVIL, seat, other=by)
        own = [turn for turn in self.telling if _had_fail(turn) and self._were_there([seat], turn)]
        failed = [turn for turn in own if turn in self.failed]
        if len(self.failed) == sum(seat in turn.proposal.team for turn in failed) == 2:
            yield Ground(Point.ON_BOTH_FAILED, seat)
            return
        for turn in own:
            went, quest = turn.proposal.team, turn.proposal.quest
            backers = () if turn.is_last_attempt else turn.vote.approved_by
            if turn.known_card(seat):
                continue
            if turn not in failed:
                if seat in went:
                    yield Ground(Point.ON_QUEST_WITH_FAIL, seat, quest)
            elif {*went} == {seat, me} and self._were_there([me], turn):
                yield Ground(Point.FAILED_WITH_ME, seat, quest)
            elif seat in went:
                yield Ground(Point.ON_FAILED, seat, quest)
            elif seat == turn.proposal.leader:
                yield Ground(Point.LED_FAILED, seat, quest)
            elif seat in backers and me in turn.vote.rejected_by:
                yield Ground(Point.BACKED_FAILED, seat, quest)

    def _doubts(self, me: int) -> Iterator[Ground]:
        others = [seat for seat in self.proposal.team if seat != me]
        if any(self._stains(seat) or seat not in self.tried for seat in others):
            yield from self._winners(Point.DROPS_WINNER, self.outsiders, me)
        # After a failure, a new face is no worse than an old one.
        if len(self.played) > 1 and not self.tainted:
            strangers = (seat for seat in others if (me, seat, Side.GOOD) not in self.announced)
            yield from (Ground(Point.UNTRIED, seat) for seat in strangers if seat not in self.tried)
        if me not in self.team:
            yield Ground(Point.NOT_ON_IT)
        if self.attempt == 1:
            yield Ground(Point.FIRST_TEAM)

    def _merits(self, me: int) -> Iterator[Ground]:
        others = [seat for seat in self.proposal.team if seat != me]
        for by, about, side in self._heeded(me):
            if side is Side.GOOD and about in others and by == me:
                yield Ground(Point.I_CALLED_GOOD, about)
            elif side is Side.GOOD and about in others:
                yield Ground(Point.CALLED_GOOD, about, other=by)
        if self.failed and not any(map(self._stains, others)):
            was_i = me in self.team and any(me in turn.proposal.team for turn in self.failed)
            yield Ground(Point.NO_OTHER_FAILED if was_i else Point.NONE_FAILED)
        # A success vouches for a team only if none of the others has been near a Fail since.
        stained = (turn.step for turn in self.tainted if {*others} & {*turn.proposal.team})
        since = max(stained, default=0)
        for turn in self._clean_quests():
            went, quest = turn.proposal.team, turn.proposal.quest
            if turn.step < since:
                break
            if self.team.issubset(went) and self._were_there(self.team, turn):
                yield Ground(Point.ALL_SUCCEEDED, quest=quest)
                return
            adds_stain = any(map(self._stains, {*others} - {*went}))
            if self.team.issuperset(went) and self._were_there(went, turn) and not adds_stain:
                yield Ground(Point.KEEPS_WINNERS, quest=quest)
                return
        yield from self._winners(Point.HAS_WINNER, others, me)

    def _well_left_out(self, me: int) -> Iterator[Ground]:
        """Only those who look worse than everyone who was taken."""
        taken = [mark.point for seat in self.team for mark in self._marks(seat, me)]
        is_any_stained = any(self._stains(seat) for seat in self.team - {me})
        bar = min([*taken, Point.ON_FAILED if is_any_stained else Point.BACKED_FAILED])
        marks = (mark for seat in self.outsiders for mark in self._marks(seat, me))
        return (mark for mark in marks if mark.point < bar)

    def _changes(self, me: int) -> Iterator[Ground]:
        """What only the leader says."""
        if self.previous:
            before = {*self.previous.proposal.team}
            out, new = before - self.team, self.team - before
            is_one_swap = len(out) == len(new) == 1 and me not in out | new
            if is_one_swap and self._were_there(out, self.previous):
                yield Ground(Point.ONE_SWAP, min(out), other=min(new))
        if self.failed:
            yield from (Ground(Point.TRIES_OUT, s) for s in sorted(self.team - self.tried - {me}))

    def _excuses(self, me: int) -> Iterator[Ground]:
        """What only a voter says."""
        if self.attempt == MAX_PROPOSALS - 1:
            yield Ground(Point.FOURTH_TEAM)
        if me in self.team:
            yield Ground(Point.ON_IT)

    def _winners(self, point: Point, seats: list[int], me: int) -> Iterator[Ground]:
        """Those with a success behind them and nothing against them, each with their latest."""
        for seat in seats:
            if seat != me and not self._stains(seat) and not any(self._marks(seat, me)):
                for turn in self._clean_quests():
                    if seat in turn.proposal.team and self._were_there([seat], turn):
                        yield Ground(point, seat, turn.proposal.quest)
                        break

    def _heeded(self, me: int) -> list[tuple[int, int, Side]]:
        """It does not repeat the word of someone whom it has called Evil."""
        return [each for each in self.announced if (me, each[0], Side.EVIL) not in self.announced]

    def _clean_quests(self) -> Iterator[TeamTurn]:
        return (turn for turn in self.telling if not _had_fail(turn))

    def _stains(self, seat: int) -> bool:
        return any(seat in turn.proposal.team for turn in self.tainted)

    def _were_there(self, seats: Iterable[int], turn: TeamTurn | PlotTurn) -> bool:
        return all(self.holders[seat].from_step <= turn.step for seat in seats)


def _had_fail(turn: TeamTurn) -> bool:
    """With a flip, there was one before it or after it."""
    return turn.flipped is not None or bool(turn.result and turn.result.fails)


def _standing(
    claims: list[HeardClaim], step: int, holders: dict[int, Occupant]
) -> list[HeardClaim]:
    """A computer speaks as a step opens. A person's word in it may have come after the move."""
    newest = {each.claim.subject: each for each in claims if each.claim.step <= step}
    return [
        each
        for each in newest.values()
        if each.claim.step < step or holders[each.claim.seat].is_computer
    ]
