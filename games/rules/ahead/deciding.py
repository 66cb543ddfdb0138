"""Making, changing and withdrawing moves ahead. Each edit sets a value, so repeats are harmless."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.ahead.plots import PlotAhead, resolve
from games.rules.ahead.prospects import must_hide_plan, open_to_votes, prospects_of
from games.rules.board import Board, Phase, ProposedTeam
from games.rules.engine.drafts import drafted_team, edited
from games.rules.moves import DraftEdit
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import Draft, Fate, Intent, Plan, State

# By one leader at a time. Each costs the group a call, and every player a row of buttons.
MOST_SHOWN = 3


class TickFate(Struct, frozen=True):
    """The open plan is for this too, if its team fits. Otherwise this fate's own plan opens."""

    fate: Fate


class UntickFate(Struct, frozen=True):
    fate: Fate


class ClosePlan(Struct, frozen=True):
    pass


class ShowTeam(Struct, frozen=True):
    """The present leader's draft, or the next leader's open plan."""


class VoteAhead(Struct, frozen=True):
    # None withdraws it.
    approve: bool | None
    # A shown team, or None for that of the open plan.
    team: ProposedTeam | None = None


class CardAhead(Struct, frozen=True):
    success: bool | None
    team: ProposedTeam | None = None


# A DraftEdit changes the open plan's team.
AheadEdit = (
    TickFate | UntickFate | ClosePlan | ShowTeam | VoteAhead | CardAhead | PlotAhead | DraftEdit
)


def decide(state: State, seat: int, edit: AheadEdit) -> State:
    match edit:
        case PlotAhead():
            return resolve(state, seat, edit)
        case ShowTeam():
            return _show(state, seat)
        case VoteAhead(team=ProposedTeam() as team):
            return _intend(state, replace(_intent(state, seat, team), approve=edit.approve))
        case CardAhead(team=ProposedTeam() as team):
            intent = _intent(state, seat, team)
            if seat not in team.team:
                raise IllegalMove(Reason.NOT_ON_TEAM)
            return _intend(state, replace(intent, success=_counted(state, seat, edit.success)))
        case _:
            return _change_plans(state, seat, edit)


def _change_plans(state: State, seat: int, edit: AheadEdit) -> State:
    boards = _require_next_leader(state, seat)
    plans = state.ahead.plans
    match edit:
        case TickFate():
            return _tick(state, seat, edit.fate, boards)
        case UntickFate():
            return replace(state, ahead=state.ahead.only_for(set(Fate) - {edit.fate}))
        case ClosePlan():
            return replace(state, ahead=replace(state.ahead, is_planning=False))
    plan = _require_open_plan(state)
    board = boards[plan.fates[0]]
    match edit:
        case VoteAhead():
            plan = replace(plan, approve=edit.approve)
        case CardAhead():
            plan = replace(plan, success=_counted(replace(state, board=board), seat, edit.success))
        case _:
            assert isinstance(edit, DraftEdit)
            plan = replace(plan, draft=edited(board, seat, plan.draft, edit))
            if not all(_suits(plan.draft, board, boards[fate]) for fate in plan.fates):
                raise IllegalMove(Reason.QUEST_CLOSED)
    return replace(state, ahead=replace(state.ahead, plans=(*plans[:-1], plan)))


def _tick(state: State, seat: int, fate: Fate, boards: dict[Fate, Board]) -> State:
    if fate not in boards:
        raise IllegalMove(Reason.FATE_CLOSED)
    ahead, plan = state.ahead, state.ahead.open_plan
    if plan and _suits(plan.draft, boards[plan.fates[0]], boards[fate]):
        plan = replace(plan, fates=tuple(each for each in Fate if each in (*plan.fates, fate)))
    else:
        plan = ahead.plan_for(fate) or Plan((fate,))
    others = ahead.only_for(set(Fate) - set(plan.fates)).plans
    ahead = replace(ahead, planner=seat, plans=(*others, plan), is_planning=True)
    return replace(state, ahead=ahead)


def _suits(draft: Draft, made_for: Board, other: Board) -> bool:
    """Whether a team for the one board would do on the other."""
    if made_for.options.targeting:
        return draft.quest in (None, *other.open_quests)
    return made_for.team_size(*made_for.open_quests) == other.team_size(*other.open_quests)


def _show(state: State, seat: int) -> State:
    board = state.board
    if board.phase is Phase.PROPOSE and seat == board.leader:
        team = drafted_team(board, state.draft)
    elif must_hide_plan(board, seat):
        raise IllegalMove(Reason.SHOWING_ON_QUEST)
    else:
        boards, plan = _require_next_leader(state, seat), _require_open_plan(state)
        team = drafted_team(boards[plan.fates[0]], plan.draft)
    if team in board.shown:
        return state
    if len(board.shown) >= MOST_SHOWN:
        raise IllegalMove(Reason.TOO_MANY_SHOWN, most=MOST_SHOWN)
    return state.with_board(shown=(*board.shown, team))


def _require_next_leader(state: State, seat: int) -> dict[Fate, Board]:
    boards = prospects_of(state.board, seat)
    if not boards:
        raise IllegalMove(Reason.NOT_NEXT_LEADER)
    return boards


def _require_open_plan(state: State) -> Plan:
    if state.ahead.open_plan is None:
        raise IllegalMove(Reason.NO_OPEN_PLAN)
    return state.ahead.open_plan


def _intent(state: State, seat: int, team: ProposedTeam) -> Intent:
    if team not in open_to_votes(state.board):
        raise IllegalMove(Reason.NOT_OPEN_TO_VOTES)
    return state.ahead.intent_of(seat, team)


def _intend(state: State, intent: Intent) -> State:
    others = state.ahead.intents_but(intent.seat, intent.team)
    is_empty = intent.approve is None and intent.success is None
    return replace(state, ahead=replace(state.ahead, intents=others + (intent,) * (not is_empty)))


def _counted(state: State, seat: int, success: bool | None) -> bool | None:
    return None if success is None else state.counted_card(seat, success)
