"""Building a move one press at a time. Each press sets something, so a repeat is harmless."""

from msgspec.structs import replace

from games.rules.board import Phase
from games.rules.deal import hunted_roles
from games.rules.engine.play import PICKING_PHASES, chosen_quest, require_candidates, require_turn
from games.rules.moves import (
    Aim,
    Assassinate,
    ClearPicks,
    DraftEdit,
    Flip,
    HandExcalibur,
    Inspect,
    Pick,
    Propose,
    SeatMove,
)
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import Draft, State


def edit(state: State, seat: int, change: DraftEdit) -> State:
    match change:
        case Pick():
            return _pick(state, seat, change.target)
        case ClearPicks():
            return _clear(state, seat)
        case Aim():
            return _aim(state, seat, change.quest)
        case HandExcalibur():
            return _hand_excalibur(state, seat, change.holder)


def _pick(state: State, seat: int, target: int) -> State:
    require_turn(state, seat, *PICKING_PHASES)
    require_candidates(state, seat, (target,))
    picked, most = state.draft.seats, _most_picks(state)
    if target in picked:
        return state
    if most == 1:
        picked = ()
    elif len(picked) >= most:
        raise IllegalMove(Reason.PICKS_FULL)
    return replace(state, draft=replace(state.draft, seats=tuple(sorted((*picked, target)))))


def _clear(state: State, seat: int) -> State:
    require_turn(state, seat, *PICKING_PHASES)
    return replace(state, draft=Draft(quest=state.draft.quest))


def _aim(state: State, seat: int, quest: int) -> State:
    require_turn(state, seat, Phase.PROPOSE)
    draft = replace(state.draft, quest=chosen_quest(state, quest))
    is_too_many = len(draft.seats) > state.board.team_size(quest)
    return replace(state, draft=Draft(quest=quest) if is_too_many else draft)


def _hand_excalibur(state: State, seat: int, holder: int) -> State:
    require_turn(state, seat, Phase.PROPOSE)
    if not state.board.options.excalibur or holder == seat:
        raise IllegalMove(Reason.EXCALIBUR_HOLDER)
    state = _pick(state, seat, holder)
    return replace(state, draft=replace(state.draft, excalibur=holder))


def drafted_move(state: State, seat: int) -> SeatMove:
    require_turn(state, seat, *PICKING_PHASES)
    draft, phase = state.draft, state.board.phase
    if phase is Phase.PROPOSE:
        if state.board.options.excalibur and draft.excalibur is None:
            raise IllegalMove(Reason.EXCALIBUR_NOT_GIVEN)
        return Propose(seat, draft.seats, draft.quest, draft.excalibur)
    if not draft.seats:
        raise IllegalMove(Reason.NOBODY_PICKED)
    if phase is Phase.ASSASSIN:
        return Assassinate(seat, draft.seats)
    return Inspect(seat, draft.seats[0]) if phase is Phase.LADY else Flip(seat, draft.seats[0])


def declining_move(seat: int) -> SeatMove:
    """Leaving a power unused. Only Excalibur's holder may."""
    return Flip(seat, None)


def _most_picks(state: State) -> int:
    if state.board.phase is Phase.PROPOSE:
        return state.board.team_size(chosen_quest(state, state.draft.quest))
    if state.board.phase is Phase.ASSASSIN:
        return max(hunted_roles(state.board.deck, state.board.rulebook).values())
    return 1
