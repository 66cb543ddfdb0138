"""Judging moves: each gives a new state or raises IllegalMove."""

from msgspec.structs import replace

from games.rules.board import (
    Assassinated,
    Board,
    Ending,
    ExcaliburUsed,
    LadyUsed,
    Phase,
    PlotDecided,
    PlotGiven,
    ProposedTeam,
)
from games.rules.board.hands import takeable_plots
from games.rules.deal import hunted_roles
from games.rules.engine import flow
from games.rules.engine.timeouts import time_out
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    Move,
    PlayCard,
    PlayPlot,
    PlotMove,
    Propose,
    Ruling,
    TimeOut,
    Vacate,
    WithdrawCard,
)
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import Draft, State
from games.rules.variants.plots import PLOT_CARDS, Effect

_NOT_YOURS = {
    Phase.GIVE: Reason.NOT_LEADER,
    Phase.PLOT: Reason.NOT_HOLDER,
    Phase.PROPOSE: Reason.NOT_LEADER,
    Phase.EXCALIBUR: Reason.NOT_HOLDER,
    Phase.LADY: Reason.NOT_HOLDER,
    Phase.ASSASSIN: Reason.NOT_ASSASSIN,
}
PICKING_PHASES = tuple(_NOT_YOURS)


def apply(state: State, move: Move) -> State:
    return settle(enter(state, move))


def settle(state: State) -> State:
    """Close whatever is complete: a vote, and then a quest whose cards were all played ahead."""
    while state.is_complete:
        state = close(state)
    return state


def close(state: State) -> State:
    assert state.is_complete
    is_vote = state.board.phase is Phase.VOTE
    return flow.close_vote(state) if is_vote else flow.collect_cards(state)


def close_until(state: State, step: int) -> State:
    """For following stored moves, each of which has the step that it was made in."""
    while state.is_complete and state.board.step < step:
        state = close(state)
    return state


def enter(state: State, move: Move) -> State:
    """As `apply`, but a vote or quest that becomes complete is left open to changes."""
    match move:
        case CastVote():
            return _vote(state, move)
        case PlayCard():
            return _play_card(state, move)
        case WithdrawCard():
            _require_card_ahead(state, move.seat)
            return state.without_card(move.seat)
        case GivePlot() | PlayPlot() | KeepPlot():
            return _plot(state, move)
        case Propose():
            return _propose(state, move)
        case Flip():
            return _flip(state, move)
        case Inspect():
            return _inspect(state, move)
        case Assassinate():
            return _assassinate(state, move)
        case TimeOut():
            return time_out(state, patient=move.patient)
        case Vacate():
            return _vacate(state, move.seat)


def apply_ruling(state: State, ruling: Ruling) -> State:
    if state.board.phase is Phase.OVER:
        raise IllegalMove(Reason.GAME_OVER)
    match ruling:
        case Ruling.DESERTED:
            return state.with_board(deserted=True)
        case Ruling.RESUMED:
            return state.with_board(deserted=False)
        case Ruling.CALLED_OFF:
            return flow.end(state, None)


def require_turn(state: State, seat: int, *phases: Phase) -> None:
    phase = state.board.phase
    if phase not in phases:
        raise IllegalMove(Reason.GAME_OVER if phase is Phase.OVER else Reason.WRONG_PHASE)
    if not 0 <= seat < state.board.size:
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    if phase in _NOT_YOURS and seat not in state.awaited:
        raise IllegalMove(_NOT_YOURS[phase])


def require_candidates(board: Board, seat: int, picked: tuple[int, ...]) -> None:
    allowed = set(board.candidates)
    if board.phase is Phase.ASSASSIN:
        allowed.discard(seat)
    if not allowed.issuperset(picked):
        raise IllegalMove(Reason.NOT_A_CANDIDATE)


def chosen_quest(board: Board, quest: int | None) -> int:
    open_quests = board.open_quests
    if quest is None and len(open_quests) > 1:
        raise IllegalMove(Reason.QUEST_NOT_CHOSEN)
    if quest is not None and quest not in open_quests:
        raise IllegalMove(Reason.QUEST_CLOSED)
    return open_quests[0] if quest is None else quest


def checked_proposal(board: Board, move: Propose) -> ProposedTeam:
    """Refuses in the order that a leader chooses: the quest, the team, then Excalibur."""
    quest = chosen_quest(board, move.quest)
    require_candidates(board, move.seat, move.team)
    team = tuple(sorted(set(move.team)))
    if not len(move.team) == len(team) == board.team_size(quest):
        raise IllegalMove(Reason.TEAM_SIZE, count=len(team), needed=board.team_size(quest))
    if board.options.excalibur and move.excalibur is None:
        raise IllegalMove(Reason.EXCALIBUR_NOT_GIVEN)
    if move.excalibur not in (set(team) - {move.seat} if board.options.excalibur else {None}):
        raise IllegalMove(Reason.EXCALIBUR_HOLDER)
    return ProposedTeam(move.seat, quest, team, move.excalibur)


def _setting(seats: tuple[int, ...], seat: int, present: bool) -> tuple[int, ...]:
    return tuple(sorted({*seats, seat} if present else set(seats) - {seat}))


def _propose(state: State, move: Propose) -> State:
    require_turn(state, move.seat, Phase.PROPOSE)
    return flow.open_vote(state, checked_proposal(state.board, move))


def _vote(state: State, move: CastVote) -> State:
    require_turn(state, move.seat, Phase.VOTE)
    board, is_first = state.board, move.seat in state.board.first_voters
    after = replace(state, approvals=_setting(state.approvals, move.seat, move.approve))
    is_repeat = is_first and move.seat in board.voted and after == state
    if is_first and not is_repeat and move.seat not in board.might_be_awaited:
        raise IllegalMove(Reason.VOTES_FIRST)
    if move.seat in board.voted:
        return after
    after = after.with_board(voted=_setting(board.voted, move.seat, True), deserted=False)
    if not is_first:
        return after
    after = after.with_board(
        first_approvals=_setting(board.first_approvals, move.seat, move.approve)
    )
    return after if after.awaited else flow.close_first_vote(after)


def _require_card_ahead(state: State, seat: int) -> None:
    if not state.board.is_before_quest:
        require_turn(state, seat, Phase.VOTE)


def _play_card(state: State, move: PlayCard) -> State:
    # A card that is played ahead is void if the team is rejected.
    if state.board.phase is not Phase.QUEST:
        _require_card_ahead(state, move.seat)
    if move.seat not in state.board.team:
        raise IllegalMove(Reason.NOT_ON_TEAM)
    success = state.counted_card(move.seat, move.success)
    return replace(
        state,
        played=_setting(state.played, move.seat, True),
        failing=_setting(state.failing, move.seat, not success),
    )


def _vacate(state: State, seat: int) -> State:
    draft = Draft() if seat in state.awaited else state.draft
    state = replace(state.without_card(seat).without_moves_ahead(seat), draft=draft)
    if seat in state.board.first_voters:
        # A vote that everyone has seen cannot be changed, even by a substitute.
        return state
    state = replace(state, approvals=_setting(state.approvals, seat, False))
    return state.with_board(voted=_setting(state.board.voted, seat, False))


def _plot(state: State, move: PlotMove) -> State:
    require_turn(state, move.seat, Phase.GIVE if isinstance(move, GivePlot) else Phase.PLOT)
    board, ask = state.board, state.board.asked
    if ask is None or move.card != ask.card:
        raise IllegalMove(Reason.OTHER_PLOT)
    card = PLOT_CARDS[ask.card]
    if isinstance(move, KeepPlot):
        if not card.can_be_kept:
            raise IllegalMove(Reason.PLOT_MUST_BE_PLAYED)
        return flow.decide_plot(state, PlotDecided(move.seat, move.card, board.leader, False))
    if not ask.allows(move.target):
        raise IllegalMove(Reason.NOBODY_PICKED if move.target is None else Reason.NOT_A_CANDIDATE)
    if isinstance(move, GivePlot):
        return flow.await_team(state.announcing(PlotGiven(move.seat, move.card, move.target)))
    takes = card.effect is Effect.TAKE_PLOT
    choices = takeable_plots(board, move.seat) if takes else [(move.target, None)]
    if (move.target, move.taken) not in choices:
        raise IllegalMove(Reason.PLOT_NOT_HELD)
    played = PlotDecided(move.seat, move.card, board.leader, True, move.target, move.taken)
    return flow.decide_plot(state, played)


def _flip(state: State, move: Flip) -> State:
    require_turn(state, move.seat, Phase.EXCALIBUR)
    if move.target is not None:
        require_candidates(state.board, move.seat, (move.target,))
    used = ExcaliburUsed(move.seat, move.target)
    return flow.close_quest(flow.learn_from(state.announcing(used), used), move.target)


def _inspect(state: State, move: Inspect) -> State:
    require_turn(state, move.seat, Phase.LADY)
    require_candidates(state.board, move.seat, (move.target,))
    used, holders = LadyUsed(move.seat, move.target), (*state.board.lady_holders, move.target)
    return flow.open_quest(flow.learn_from(state.announcing(used, lady_holders=holders), used))


def _assassinate(state: State, move: Assassinate) -> State:
    require_turn(state, move.seat, Phase.ASSASSIN)
    require_candidates(state.board, move.seat, move.named)
    named = tuple(sorted(set(move.named)))
    hunted = hunted_roles(state.board.deck, state.board.rulebook)
    if len(named) != len(move.named) or len(named) not in hunted.values():
        raise IllegalMove(Reason.NAMED_COUNT)
    roles = [state.deal.roles[seat] for seat in named]
    hit = any(roles == [key] * count for key, count in hunted.items())
    state = state.announcing(Assassinated(move.seat, named, hit))
    return flow.end(state, Ending.ASSASSIN_HIT if hit else Ending.ASSASSIN_MISSED)
