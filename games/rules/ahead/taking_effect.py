"""When a new step begins: what was decided for it becomes moves, and what is too late is void."""

from msgspec.structs import replace

from games.rules.ahead.plots import take_resolve
from games.rules.ahead.prospects import changes_nothing, finished_team, open_to_votes, prospects
from games.rules.board import Phase, ProposedTeam
from games.rules.moves import CastVote, PlayCard, Propose, SeatMove
from games.rules.state import Ahead, Fate, Intent, State
from games.rules.timeline import PlotTurn, TeamTurn, timeline
from games.rules.view import view


def take_effect(state: State) -> tuple[State, list[SeatMove]]:
    """Call it once for each new step, and make the moves in order."""
    state, moves = _for_teams(state)
    state, plot_moves = take_resolve(state)
    return state, moves + plot_moves


def _for_teams(state: State) -> tuple[State, list[SeatMove]]:
    board, proposal = state.board, state.board.proposal
    is_same_vote = board.first_voters and not board.is_first_vote
    is_before_team = board.asked and proposal is None
    if is_same_vote or is_before_team or (state.ahead == Ahead() and not board.shown):
        return state, []
    if board.phase is Phase.PROPOSE:
        return _for_new_leader(state)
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


def _for_new_leader(state: State) -> tuple[State, list[SeatMove]]:
    board, leader = state.board, state.board.leader
    shown = (t for t in board.shown if t.leader == leader and t.quest in board.open_quests)
    board = replace(board, shown=tuple(shown))
    turns = reversed(timeline(view(state)))
    turn = next(t for t in turns if not (isinstance(t, PlotTurn) and changes_nothing(t.event)))
    if not isinstance(turn, TeamTurn):
        return replace(state, board=board, ahead=Ahead()), []
    fate = _fate_of(turn)
    votable = open_to_votes(board) if fate is Fate.REJECTED else ()
    ahead = Ahead(intents=tuple(each for each in state.ahead.intents if each.team in votable))
    plan, state = state.ahead.plan_for(fate), replace(state, board=board, ahead=ahead)
    if plan is None:
        return state, []
    team = finished_team(board, plan.draft)
    # After a quest that ran out of time, a member's prepared team would tell who was there.
    would_tell = turn.result and state.cards[-1].absent and leader in turn.proposal.team
    if team is None or turn.flipped is not None or would_tell:
        # They are asked as usual, with the names already ticked.
        return replace(state, draft=plan.draft), []
    earlier = ahead.intent_of(leader, team)
    approve = earlier.approve if plan.approve is None else plan.approve
    success = earlier.success if plan.success is None else plan.success
    own = Intent(leader, team, approve, success if leader in team.team else None)
    state = replace(state, ahead=Ahead(intents=(*ahead.intents_but(leader, team), own)))
    return state, [Propose(leader, team.team, plan.draft.quest, team.excalibur)]


def _fate_of(turn: TeamTurn) -> Fate:
    if turn.result is None:
        return Fate.REJECTED
    return Fate.SUCCEEDED if turn.result.succeeded else Fate.FAILED
