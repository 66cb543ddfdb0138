"""The one door for secrets: what a seat, or a spectator, may know."""

from typing import TypeVar, overload

from msgspec import Struct
from msgspec.structs import replace

from games.rules.board import Board, CardShown, Phase, Revealed
from games.rules.roles import Side, Sight
from games.rules.state import Ahead, Cards, Draft, Insight, Intent, Plan, Resolve, State

_Decided = TypeVar("_Decided", Plan, Intent)


class SeatView(Struct, frozen=True):
    seat: int
    role: str
    side: Side
    # Whom the role's sight showed at the start, in seat order.
    sees: tuple[int, ...]
    is_assassin: bool
    insights: tuple[Insight, ...]
    awaited: bool
    # The seat's own choices in the open vote and quest; True is Approve or Success.
    vote: bool | None
    card: bool | None
    forced_card: bool | None
    draft: Draft
    ahead: Ahead
    # Which of the quests so far, in the order played, this seat played Fail on.
    own_fails: tuple[bool, ...]
    # And which of them went without its card.
    missed_cards: tuple[bool, ...]
    # How many had the assassin's duty before this seat; None if it never had it.
    duty_turn: int | None
    # The role of each seat in `sees`, where Merlin sees roles.
    seen_roles: tuple[str, ...] = ()
    # With secret votes: whether the seat approved, for each proposal that has been decided.
    own_approvals: tuple[bool, ...] = ()
    resolves: tuple[Resolve, ...] = ()

    def without_choices(self) -> "SeatView":
        """What the seat knows, without what it may do or has chosen in the open step."""
        return replace(
            self,
            awaited=False,
            vote=None,
            card=None,
            forced_card=None,
            draft=Draft(),
            ahead=Ahead(),
            resolves=(),
        )


class Reveal(Struct, frozen=True):
    roles: tuple[str, ...]
    # The side that each seat ended on.
    sides: tuple[Side, ...]
    duty_holders: tuple[int, ...]
    cards: tuple[Cards, ...]
    insights: tuple[Insight, ...]


class View(Struct, frozen=True):
    board: Board
    # None for a spectator.
    me: SeatView | None
    # None until the game is over.
    reveal: Reveal | None

    @property
    def insights(self) -> tuple[Insight, ...]:
        if self.reveal:
            return self.reveal.insights
        return self.me.insights if self.me else ()


class SpectatorView(View, frozen=True):
    """Whatever everyone can read takes this, and so cannot be given a seat's secrets."""

    me: None


class PlayerView(View, frozen=True):
    me: SeatView
    # See covered().
    is_covered: bool = False

    def face_up(self, card: bool | None) -> bool | None:
        """One of the seat's own cards, unless it must not be shown."""
        return None if self.is_covered else card

    def open_vote(self, vote: bool | None) -> bool | None:
        """One of the seat's own votes, unless it must not be shown."""
        return self.face_up(vote) if self.board.votes_in_secret(self.me.seat) else vote

    @property
    def seen_as_evil(self) -> frozenset[int]:
        """A Lancelot or the Troublemaker among them may be Good, but never Merlin or a Lover."""
        me, board = self.me, self.board
        sees_evil = board.role(me.role).sees in (Sight.EVIL, Sight.FELLOW_EVIL)
        checked = (insight.about for insight in me.insights if insight.side is Side.EVIL)
        revealed = (event.seat for event in board.history if isinstance(event, Revealed))
        failed = (e.seat for e in board.history if isinstance(e, CardShown) and not e.success)
        return frozenset((*(me.sees if sees_evil else ()), *checked, *revealed, *failed))

    @property
    def hopeless_targets(self) -> tuple[int, ...]:
        """Those of the assassin's picks that they have seen as Evil."""
        picked = self.me.draft.seats if self.board.phase is Phase.ASSASSIN else ()
        return tuple(seat for seat in picked if seat in self.seen_as_evil)


@overload
def view(state: State, seat: None = None) -> SpectatorView: ...
@overload
def view(state: State, seat: int) -> PlayerView: ...
def view(state: State, seat: int | None = None) -> View:
    revealed = reveal(state) if state.board.phase is Phase.OVER else None
    if seat is None:
        return SpectatorView(state.board, None, revealed)
    return PlayerView(state.board, seat_view(state, seat), revealed)


def seat_view(state: State, seat: int) -> SeatView:
    board, role = state.board, state.role(seat)
    awaited = seat in state.awaited
    others = (other for other in board.seats if other != seat)
    sees = tuple(other for other in others if role.sees in state.role(other).shown_to)
    sees_roles = board.options.merlin_sees_roles and role.sees is Sight.EVIL
    return SeatView(
        seat=seat,
        role=role.key,
        side=state.side(seat),
        sees=sees,
        is_assassin=seat == state.assassin,
        insights=tuple(insight for insight in state.insights if insight.seat == seat),
        awaited=awaited,
        vote=seat in state.approvals if seat in board.voted else None,
        card=seat not in state.failing if seat in state.played else None,
        forced_card=state.forced_card(seat),
        draft=state.draft if awaited else Draft(),
        ahead=state.ahead.by([seat]),
        own_fails=tuple(seat in cards.failed_by for cards in state.cards),
        missed_cards=tuple(seat in cards.absent for cards in state.cards),
        duty_turn=state.duty_holders.index(seat) if seat in state.duty_holders else None,
        seen_roles=tuple(state.deal.roles[other] for other in sees) if sees_roles else (),
        own_approvals=tuple(seat in ballot for ballot in state.ballots),
        resolves=tuple(each for each in state.resolves if each.seat == seat),
    )


def covered(seen: PlayerView) -> PlayerView:
    """What anyone may read over the player's shoulder. Of a card or a secret vote, it tells only
    that it is in."""
    me, ahead = seen.me, seen.me.ahead
    is_hunting = seen.board.phase is Phase.ASSASSIN

    def face_down(card: bool | None) -> bool | None:
        return None if card is None else True

    def folded(vote: bool | None) -> bool | None:
        return face_down(vote) if seen.board.votes_in_secret(me.seat) else vote

    def hidden(each: _Decided) -> _Decided:
        return replace(each, success=face_down(each.success), approve=folded(each.approve))

    plans, intents = tuple(map(hidden, ahead.plans)), tuple(map(hidden, ahead.intents))
    harmless = SeatView(
        seat=me.seat,
        role="",
        side=Side.GOOD,
        sees=(),
        is_assassin=False,
        insights=(),
        awaited=me.awaited and not is_hunting,
        vote=folded(me.vote),
        card=face_down(me.card),
        forced_card=None,
        draft=Draft() if is_hunting else me.draft,
        ahead=replace(ahead, plans=plans, intents=intents),
        own_fails=(),
        missed_cards=(),
        duty_turn=None,
        resolves=me.resolves,
    )
    return PlayerView(seen.board, harmless, None, is_covered=True)


def reveal(state: State) -> Reveal:
    """Everything. Besides view(), only the replay of a game that is over may call this."""
    return Reveal(
        roles=state.deal.roles,
        sides=tuple(state.side(seat) for seat in state.board.seats),
        duty_holders=state.duty_holders,
        cards=state.cards,
        insights=state.insights,
    )
