"""An absence reveals no role, sinks no quest, and never brings the fifth rejection."""

from msgspec.structs import replace

from games.rules.board import (
    DutyLapsed,
    Ending,
    ExcaliburUsed,
    LadyUsed,
    LeadPassed,
    Phase,
    PlotDecided,
    PlotGiven,
)
from games.rules.engine import flow
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import State


def time_out(state: State, *, patient: bool) -> State:
    board = state.board
    match board.phase:
        case Phase.PROPOSE:
            passes = board.leads_passed + 1
            state = flow.pass_lead(state.announcing(LeadPassed(board.leader), leads_passed=passes))
            return state.with_board(deserted=passes % board.size == 0)
        case Phase.GIVE:
            assert board.asked is not None
            return flow.await_team(
                state.announcing(PlotGiven(board.leader, board.asked.card, None))
            )
        case Phase.PLOT:
            assert board.asked is not None
            seat, card = board.asked.seat, board.asked.card
            return flow.decide_plot(
                state, PlotDecided(seat, card, board.leader, False, timed_out=True)
            )
        case Phase.VOTE if board.is_first_vote:
            return flow.close_first_vote(state)
        case Phase.VOTE if 2 * len(board.voted) <= board.size:
            return state.with_board(deserted=True)
        case Phase.VOTE:
            return flow.close_vote(state)
        case Phase.QUEST if patient and not board.overtime:
            return state.with_board(overtime=True)
        case Phase.QUEST:
            return flow.collect_cards(state)
        case Phase.EXCALIBUR:
            unused = ExcaliburUsed(state.awaited[0], None, timed_out=True)
            return flow.close_quest(state.announcing(unused))
        case Phase.LADY:
            return flow.open_quest(state.announcing(LadyUsed(state.awaited[0], None)))
        case Phase.ASSASSIN:
            return _pass_duty(state.announcing(DutyLapsed()))
        case Phase.OVER:
            raise IllegalMove(Reason.GAME_OVER)


def _pass_duty(state: State) -> State:
    seats, holder = state.board.seats, state.duty_holders[-1]
    for seat in (*seats[holder:], *seats[:holder]):
        if state.role(seat).duty is not None and seat not in state.duty_holders:
            state = replace(state, duty_holders=(*state.duty_holders, seat))
            return flow.next_step(state, Phase.ASSASSIN)
    return flow.end(state, Ending.ASSASSIN_LAPSED)
