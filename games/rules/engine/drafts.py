"""Building a move one press at a time. Each press sets something, so a repeat is harmless."""

from msgspec.structs import replace

from games.rules.board import Board, Phase, ProposedTeam
from games.rules.board.hands import HeldPlot, takeable_plots
from games.rules.deal import hunted_roles
from games.rules.engine.play import (
    PICKING_PHASES,
    checked_proposal,
    chosen_quest,
    require_candidates,
    require_turn,
)
from games.rules.moves import (
    Aim,
    Assassinate,
    ClearPicks,
    DraftEdit,
    Flip,
    GivePlot,
    HandExcalibur,
    Inspect,
    KeepPlot,
    Pick,
    PickPlot,
    PlayPlot,
    Propose,
    SeatMove,
    Unpick,
    WarnOf,
)
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import Draft, State
from games.rules.variants.plots import PLOT_CARDS, Effect


def edit(state: State, seat: int, change: DraftEdit) -> State:
    is_of_team = isinstance(change, Aim | HandExcalibur)
    require_turn(state, seat, *((Phase.PROPOSE,) if is_of_team else PICKING_PHASES))
    return replace(state, draft=edited(state.board, seat, state.draft, change))


def edited(board: Board, seat: int, draft: Draft, change: DraftEdit) -> Draft:
    match change:
        case Pick():
            return _pick(board, seat, draft, change.target)
        case PickPlot():
            if (change.target, change.card) not in _takeable(board):
                raise IllegalMove(Reason.PLOT_NOT_HELD)
            return Draft((change.target,), taken=change.card)
        case Unpick():
            seats = tuple(each for each in draft.seats if each != change.target)
            return Draft(seats, draft.quest, draft.excalibur if draft.excalibur in seats else None)
        case ClearPicks():
            return Draft(quest=draft.quest)
        case Aim():
            quest = chosen_quest(board, change.quest)
            is_too_many = len(draft.seats) > board.team_size(quest)
            return Draft(quest=quest) if is_too_many else replace(draft, quest=quest)
        case HandExcalibur():
            if not board.options.excalibur or change.holder == seat:
                raise IllegalMove(Reason.EXCALIBUR_HOLDER)
            return replace(_pick(board, seat, draft, change.holder), excalibur=change.holder)
        case WarnOf():
            return Draft(warned_of=change.targets)


def _pick(board: Board, seat: int, draft: Draft, target: int) -> Draft:
    require_candidates(board, seat, (target,))
    picked, most = draft.seats, _most_picks(board, draft)
    if target in picked:
        return draft
    if most == 1:
        return Draft((target,), warned_of=draft.warned_of)
    if len(picked) >= most:
        raise IllegalMove(Reason.PICKS_FULL)
    return replace(draft, seats=tuple(sorted((*picked, target))))


def _takeable(board: Board) -> list[HeldPlot]:
    ask = board.asked if board.phase is Phase.PLOT else None
    is_taking = ask and PLOT_CARDS[ask.card].effect is Effect.TAKE_PLOT
    return takeable_plots(board, ask.seat) if ask and is_taking else []


def drafted_team(board: Board, draft: Draft) -> ProposedTeam:
    return checked_proposal(board, Propose(board.leader, draft.seats, draft.quest, draft.excalibur))


def drafted_move(state: State, seat: int) -> SeatMove:
    require_turn(state, seat, *PICKING_PHASES)
    draft, phase = state.draft, state.board.phase
    if phase is Phase.PROPOSE:
        return Propose(seat, draft.seats, draft.quest, draft.excalibur)
    ask = state.board.asked
    if ask and phase is Phase.PLOT:
        return PlayPlot(seat, ask.card, next(iter(draft.seats), None), draft.taken)
    if not draft.seats:
        raise IllegalMove(Reason.NOBODY_PICKED)
    if ask:
        return GivePlot(seat, ask.card, draft.seats[0])
    if phase is Phase.ASSASSIN:
        return Assassinate(seat, draft.seats)
    return Inspect(seat, draft.seats[0]) if phase is Phase.LADY else Flip(seat, draft.seats[0])


def declining_move(board: Board, seat: int) -> SeatMove:
    """Leaving Excalibur unused, or keeping a plot card."""
    return KeepPlot(seat, board.asked.card) if board.asked else Flip(seat, None)


def _most_picks(board: Board, draft: Draft) -> int:
    if board.phase is Phase.PROPOSE:
        return board.team_size(chosen_quest(board, draft.quest))
    if board.phase is Phase.ASSASSIN:
        return max(hunted_roles(board.deck, board.rulebook).values())
    return 1
