"""What follows from each decided step, whether moves or a timeout decided it."""

from msgspec.structs import replace

from games.rules.board import (
    Board,
    Ending,
    Event,
    LancelotDrawn,
    Phase,
    PlotDecided,
    ProposedTeam,
    QuestPlayed,
    Revealed,
    Voted,
)
from games.rules.board.hands import asks_due, first_voters, gift_due
from games.rules.deal import (
    MAX_PROPOSALS,
    QUESTS_TO_WIN,
    RULEBOOKS,
    Deal,
    Options,
    build_deck,
    hunted_roles,
)
from games.rules.engine import plots
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import Side
from games.rules.state import Ahead, Cards, Draft, Glimpse, Insight, Source, State, glimpse_in
from games.rules.variants.plots import PLOT_CARDS, Effect, Occasion

# A Lancelot card is drawn once this many quests have been played.
_FIRST_LANCELOT_CARD = 2
_BETWEEN_STEPS: dict[str, object] = {
    "voted": (),
    "overtime": False,
    "deserted": False,
    "asked": None,
    "first_voters": (),
    "first_approvals": (),
    "is_first_vote": False,
}


def begin(deal: Deal, options: Options, rules_version: int | None = None) -> State:
    """Under the newest rules, unless it is an old game that is played again."""
    rules_version = rules_version or max(RULEBOOKS)
    size, rulebook = len(deal.roles), RULEBOOKS[rules_version]
    deck = build_deck(size, deal.roles, rulebook)
    if deal.first_leader not in range(size):
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    able = [seat for seat, key in enumerate(deal.roles) if rulebook.roles[key].duty is not None]
    if deal.assassin not in (able if hunted_roles(deck, rulebook) else [None]):
        raise IllegalMove(Reason.WRONG_ASSASSIN)
    board = Board(
        deck=deck,
        options=options,
        phase=Phase.PROPOSE,
        leader=deal.first_leader,
        step=0,
        lady_holders=((deal.first_leader - 1) % size,) if options.lady else (),
        rules_version=rules_version,
    )
    state = State(board, deal, duty_holders=() if deal.assassin is None else (deal.assassin,))
    return await_team(plots.draw(state))


def next_step(state: State, phase: Phase, **changes: object) -> State:
    state = replace(state, draft=Draft(), approvals=())
    step = state.board.step + 1
    return state.with_board(**(_BETWEEN_STEPS | {"phase": phase, "step": step} | changes))


def end(state: State, ending: Ending | None) -> State:
    """With no ending the game is called off, and nobody wins."""
    state = replace(state, played=(), failing=(), ahead=Ahead(), resolves=())
    history = state.history_with_voters
    return next_step(state, Phase.OVER, ending=ending, proposal=None, shown=(), history=history)


def pass_lead(state: State) -> State:
    return await_team(_with_next_leader(state))


def _with_next_leader(state: State) -> State:
    draws = state.deal.leader_draws
    seats_on = draws[state.leader_changes % len(draws)] if draws else 1
    state = replace(state, leader_changes=state.leader_changes + 1, played=(), failing=())
    leader = (state.board.leader + seats_on) % state.board.size
    return state.with_board(leader=leader, proposal=None, phase=Phase.PROPOSE)


def await_team(state: State) -> State:
    if gift := gift_due(state.board):
        return next_step(state, Phase.GIVE, asked=gift)
    asking = _ask_holder(state, Occasion.AT_ONCE, Occasion.BEFORE_TEAM)
    return asking or next_step(replace(state, resolves=()), Phase.PROPOSE)


def open_vote(state: State, proposal: ProposedTeam) -> State:
    board = state.board
    state = state.with_board(proposal=proposal, leads_passed=0)
    if board.is_last_proposal and board.options.fifth_unvoted:
        return _send_team(_announce_vote(state, Voted(proposal, approved=True)))
    first = first_voters(board)
    return next_step(state, Phase.VOTE, first_voters=first, is_first_vote=bool(first))


def close_first_vote(state: State) -> State:
    """The others' turn begins. Votes that they made ahead stand."""
    return state.with_board(step=state.board.step + 1, is_first_vote=False, deserted=False)


def close_vote(state: State) -> State:
    board = state.board
    assert board.proposal is not None
    rejected_by = tuple(seat for seat in board.voted if seat not in state.approvals)
    absent = tuple(seat for seat in board.seats if seat not in board.voted)
    in_favour = len(state.approvals) + (len(absent) if board.is_last_proposal else 0)
    approved = in_favour > len(rejected_by)
    vote = Voted(board.proposal, approved, state.approvals, rejected_by, absent, board.first_voters)
    state = _announce_vote(state, vote)
    return _send_team(state) if approved else _reject_team(state)


def _announce_vote(state: State, vote: Voted) -> State:
    if not state.board.options.secret_votes:
        return state.announcing(vote)
    return replace(state, ballots=(*state.ballots, vote.approved_by)).announcing(vote.sealed())


def _reject_team(state: State) -> State:
    state = state.with_board(rejections=state.board.rejections + 1)
    if state.board.rejections == MAX_PROPOSALS:
        return end(state, Ending.FIVE_REJECTIONS)
    return pass_lead(state)


def _send_team(state: State) -> State:
    asking = _ask_holder(state, Occasion.APPROVED, Occasion.SETTING_OUT)
    return asking or next_step(state, Phase.QUEST, rejections=0)


def collect_cards(state: State) -> State:
    absent = state.awaited
    forced = (seat for seat in absent if state.forced_card(seat) is False)
    cards = Cards(tuple(sorted((*state.failing, *forced))), absent)
    state = replace(state, cards=(*state.cards, cards), played=(), failing=())
    return _handle_cards(plots.show_exposed_cards(state))


def _handle_cards(state: State) -> State:
    if asking := _ask_holder(state, Occasion.CARDS_IN):
        return asking
    if state.board.options.excalibur:
        return next_step(state, Phase.EXCALIBUR)
    return close_quest(state)


def _ask_holder(state: State, *occasions: Occasion) -> State | None:
    """None if nobody has a plot card to decide about."""
    ask = next(asks_due(state.board, *occasions), None)
    if ask is None:
        return None
    if decision := plots.only_decision(state.board, ask):
        return decide_plot(state, decision)
    return next_step(state, Phase.PLOT, asked=ask)


def decide_plot(state: State, decision: PlotDecided) -> State:
    state = learn_from(plots.carry_out(state, decision), decision)
    match PLOT_CARDS[decision.card].occasion:
        case _ if decision.does(Effect.OVERTURN):
            return _reject_team(state)
        case Occasion.APPROVED | Occasion.SETTING_OUT:
            return _send_team(state)
        case Occasion.CARDS_IN:
            return _handle_cards(state)
        case _:
            return await_team(state)


def close_quest(state: State, flipped: int | None = None) -> State:
    board = state.board
    assert board.proposal is not None
    quest = board.proposal.quest
    fails = len(set(state.cards[-1].failed_by) ^ ({flipped} - {None}))
    succeeded = fails < board.fails_needed(quest)
    results = (*board.results[:quest], succeeded, *board.results[quest + 1 :])
    state = state.announcing(QuestPlayed(quest, board.team, fails, succeeded), results=results)
    state = _wake_roles(state, succeeded)
    if results.count(False) == QUESTS_TO_WIN:
        return end(state, Ending.THREE_FAILS)
    if results.count(True) == QUESTS_TO_WIN:
        if state.assassin is None:
            return end(state, Ending.THREE_SUCCESSES)
        return next_step(state, Phase.ASSASSIN, proposal=None)
    lady = board.options.lady_in_play
    if lady and lady.is_due(state.board.quests_played, succeeded=succeeded):
        return next_step(state, Phase.LADY, proposal=None)
    return open_quest(state)


def open_quest(state: State) -> State:
    draw = state.board.quests_played - _FIRST_LANCELOT_CARD
    if 0 <= draw < len(state.deal.lancelot_cards):
        swap = state.deal.lancelot_cards[draw]
        swapped = state.board.lancelots_swapped ^ swap
        state = state.announcing(LancelotDrawn(swap), lancelots_swapped=swapped)
    return await_team(plots.draw(_with_next_leader(state)))


def learn_from(state: State, event: Event) -> State:
    glimpse = glimpse_in(event, state.board.options)
    return _learn(state, glimpse) if glimpse else state


def _learn(state: State, glimpse: Glimpse) -> State:
    options, about = state.board.options, glimpse.about
    side, role = state.apparent_side(about), None
    if glimpse.source.shows_card:
        side = Side.EVIL if about in state.cards[-1].failed_by else Side.GOOD
    elif glimpse.source is Source.LADY and options.lady_shows_role and side is Side.EVIL:
        role = state.role(about).seeming_role
    return replace(state, insights=(*state.insights, Insight(*glimpse, side, role)))


def _wake_roles(state: State, succeeded: bool) -> State:
    board = state.board
    for seat in board.seats:
        role = state.role(seat)
        if role.checks_first_leader and board.quests_played == 1:
            state = _learn(state, Glimpse(seat, Source.CLERIC, board.leader))
        if not succeeded and role.revealed_after_fails == board.results.count(False):
            state = state.announcing(Revealed(seat, role.key))
    return state
