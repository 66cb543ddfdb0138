"""When a new step begins: what was decided for it becomes moves, and what is too late is void."""

from itertools import takewhile

from msgspec.structs import replace

from games.rules.ahead.plots import take_resolve
from games.rules.ahead.prospects import changes_nothing, finished_team, open_to_votes, prospects
from games.rules.board import Board, Phase, ProposedTeam
from games.rules.moves import CastVote, PlayCard, Propose, SeatMove
from games.rules.state import Ahead, Fate, Intent, State
from games.rules.timeline import PlotTurn, TeamTurn, Turn, plot_turns, timeline
from games.rules.view import view


def take_effect(state: State) -> tuple[State, list[SeatMove]]:
    """Call it once for each new step, and make the moves in order."""
    state, moves = _for_teams(state)
    state, plot_moves = take_resolve(state)
    return state, moves + plot_moves


def _for_teams(state: State) -> tuple[State, list[SeatMove]]:
    board, proposal = state.board, state.board.proposal
    is_same_vote = board.first_voters and not board.is_first_vote
    if is_same_vote or (state.ahead == Ahead() and not board.shown):
        return state, []
    if board.phase is Phase.PROPOSE:
        return _for_new_leader(state)
    if board.asked and proposal is None:
        return _while_plots_settle(state), []
    due = [each for each in state.ahead.intents if each.team == proposal]
    moves: list[SeatMove] = [PlayCard(i.seat, i.success) for i in due if i.success is not None]
    if board.phase is Phase.VOTE:
        moves += [CastVote(i.seat, i.approve) for i in due if i.approve is not None]
    ahead = replace(state.ahead.only_for(prospects(board)), intents=())
    if ahead.planner in state.awaited:
        # Left open, it would take the place of their move's buttons as soon as they had moved.
        ahead = replace(ahead, is_planning=False)
    shown = tuple(team for team in board.shown if _outlasts(team, proposal, board.phase))
    return replace(state, ahead=ahead).with_board(shown=shown), moves


def _outlasts(team: ProposedTeam, proposal: ProposedTeam | None, phase: Phase) -> bool:
    """Only the next leader's team for another quest is still worth talking about."""
    if proposal is None:
        return phase is not Phase.ASSASSIN
    return team.leader != proposal.leader and team.quest != proposal.quest


def _with_leaders_teams(board: Board) -> Board:
    shown = (t for t in board.shown if t.leader == board.leader and t.quest in board.open_quests)
    return replace(board, shown=tuple(shown))


def _while_plots_settle(state: State) -> State:
    """The leader is known but not yet asked, so what could still take effect waits."""
    board = _with_leaders_teams(state.board)
    votable, ahead = open_to_votes(board), state.ahead.only_for(prospects(board))
    intents = tuple(each for each in ahead.intents if each.team in votable)
    return replace(state, board=board, ahead=replace(ahead, intents=intents))


def _for_new_leader(state: State) -> tuple[State, list[SeatMove]]:
    board, leader = _with_leaders_teams(state.board), state.board.leader
    turns = timeline(view(state, leader))
    turn = next(
        t for t in turns[::-1] if not (isinstance(t, PlotTurn) and changes_nothing(t.event))
    )
    fate = _fate_of(turn)
    votable = open_to_votes(board) if fate in (Fate.REJECTED, Fate.SETTLED) else ()
    ahead = Ahead(intents=tuple(each for each in state.ahead.intents if each.team in votable))
    is_planner = state.ahead.planner == leader
    plan, state = state.ahead.plan_for(fate), replace(state, board=board, ahead=ahead)
    if plan is None or not is_planner:
        return state, []
    team = finished_team(board, plan.draft)
    if team is None or _must_ask_again(state, turn, turns):
        # They are asked as usual, with the names already ticked.
        return replace(state, draft=plan.draft), []
    earlier = ahead.intent_of(leader, team)
    approve = earlier.approve if plan.approve is None else plan.approve
    success = earlier.success if plan.success is None else plan.success
    own = Intent(leader, team, approve, success if leader in team.team else None)
    state = replace(state, ahead=Ahead(intents=(*ahead.intents_but(leader, team), own)))
    return state, [Propose(leader, team.team, plan.draft.quest, team.excalibur)]


def _must_ask_again(state: State, turn: Turn, turns: list[Turn]) -> bool:
    """`turns` are as the leader knows them."""
    leader = state.board.leader
    if not isinstance(turn, TeamTurn):
        recent = takewhile(lambda each: isinstance(each, PlotTurn), reversed(turns))
        return any(plot.insight for plot in plot_turns(list(recent)))
    # After a quest that ran out of time, a member's prepared team would tell who was there.
    would_tell = turn.result and state.cards[-1].absent and leader in turn.proposal.team
    return bool(would_tell) or turn.flipped is not None


def _fate_of(turn: Turn) -> Fate:
    if not isinstance(turn, TeamTurn) or turn.overturned_by:
        return Fate.SETTLED
    if turn.result is None:
        return Fate.REJECTED
    return Fate.SUCCEEDED if turn.result.succeeded else Fate.FAILED
