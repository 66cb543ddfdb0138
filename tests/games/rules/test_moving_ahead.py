"""Seats 0 and 1 lead first; 3 and 4 are Evil."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.rules.ahead.deciding import (
    CardAhead,
    ClosePlan,
    ShowTeam,
    TickFate,
    UntickFate,
    VoteAhead,
    decide,
)
from games.rules.ahead.prospects import open_to_votes, prospects
from games.rules.ahead.taking_effect import take_effect
from games.rules.board import Phase, ProposedTeam
from games.rules.engine import drafts
from games.rules.engine.play import apply
from games.rules.moves import (
    Aim,
    CastVote,
    Flip,
    HandExcalibur,
    Pick,
    PlayCard,
    Propose,
    TimeOut,
    Unpick,
    Vacate,
    WithdrawCard,
)
from games.rules.refusals import IllegalMove, Reason
from games.rules.state import Ahead, Draft, Fate
from games.rules.view import view
from tests.support.games import rules
from tests.support.games.rules import new_game, random_edit_ahead, random_game, random_move

REJECTED, SUCCEEDED, FAILED, _SETTLED = map(TickFate, Fate)


def play(state, *moves):
    for move in moves:
        step, state = state.board.step, apply(state, move)
        if state.board.step != step:
            state, due = take_effect(state)
            state = play(state, *due)
    return state


def decided(state, seat, *edits):
    for edit in edits:
        state = decide(state, seat, edit)
    return state


def voted(state, approve):
    return play(state, *(CastVote(seat, approve) for seat in state.awaited))


def ended(state, fate):
    state = voted(state, fate is not Fate.REJECTED)
    if fate is Fate.REJECTED:
        return state
    return play(state, *(PlayCard(seat, fate is Fate.SUCCEEDED) for seat in state.awaited))


def first_vote(*roles, **options):
    extras = {"excalibur": 3} if options.get("excalibur") else {}
    return play(new_game(*roles, **options), Propose(0, (0, 3), 0, **extras))


def shown_by_next_leader(state=None):
    state = state or first_vote()
    leader = (state.board.leader + 1) % 5
    state = decided(state, leader, REJECTED, Pick(1), Pick(4), ShowTeam())
    return state, state.board.shown[0]


def refusal(state, seat, *edits):
    with pytest.raises(IllegalMove) as error:
        decided(state, seat, *edits)
    return error.value.reason


@pytest.mark.parametrize(
    ("fate", "team"), [(Fate.REJECTED, (1, 2)), (Fate.SUCCEEDED, (0, 1, 3)), (Fate.FAILED, None)]
)
def test_a_team_is_proposed_only_for_the_fates_that_it_was_ticked_for(fate, team):
    state = decided(first_vote(), 1, REJECTED, Pick(1), Pick(2), VoteAhead(True), CardAhead(True))
    state = decided(state, 1, SUCCEEDED, Pick(0), Pick(1), Pick(3), VoteAhead(False))
    state = ended(state, fate)
    assert state.board.team == (team or ())
    assert state.board.voted == ((1,) if team else ())
    assert state.approvals == state.played == ((1,) if fate is Fate.REJECTED else ())
    assert state.ahead == Ahead()


def test_one_team_serves_the_fates_whose_quests_are_of_its_size():
    state = decided(first_vote(), 1, SUCCEEDED, Pick(0), FAILED, Pick(1), Pick(2), REJECTED)
    assert [plan.fates for plan in state.ahead.plans] == [
        (Fate.SUCCEEDED, Fate.FAILED),
        (Fate.REJECTED,),
    ]
    assert ended(state, Fate.FAILED).board.team == (0, 1, 2)


def test_two_fates_can_have_a_team_each():
    state = decided(first_vote(), 1, SUCCEEDED, Pick(0), Pick(1), Pick(3), ClosePlan())
    state = decided(state, 1, FAILED, Pick(1), Pick(2), Pick(4))
    assert ended(state, Fate.SUCCEEDED).board.team == (0, 1, 3)
    assert ended(state, Fate.FAILED).board.team == (1, 2, 4)


def test_a_plan_can_be_changed_or_withdrawn():
    state = decided(first_vote(), 1, REJECTED, Pick(1), Pick(2), CardAhead(True), ClosePlan())
    changed = ended(decided(state, 1, REJECTED, Unpick(1), Pick(0)), Fate.REJECTED)
    assert (changed.board.team, changed.played) == ((0, 2), ())
    withdrawn = decided(state, 1, UntickFate(Fate.REJECTED))
    assert withdrawn == first_vote()


def test_an_unfinished_team_is_only_ticked_for_its_leader():
    state = ended(decided(first_vote(), 1, REJECTED, Pick(2)), Fate.REJECTED)
    assert (state.board.phase, state.draft) == (Phase.PROPOSE, Draft((2,)))


@pytest.mark.parametrize("target", [None, 0])
def test_a_flip_asks_the_next_leader_again(target):
    edits = (SUCCEEDED, FAILED, Pick(0), Pick(1), HandExcalibur(2))
    state = ended(decided(first_vote(excalibur=True), 1, *edits), Fate.SUCCEEDED)
    state = play(state, Flip(3, target))
    assert state.board.phase is (Phase.VOTE if target is None else Phase.PROPOSE)
    assert (0, 1, 2) in (state.board.team, state.draft.seats)


@pytest.mark.parametrize(
    ("roles", "options", "before", "fates"),
    [
        (rules.FIVE, {}, [], "rejected succeeded failed"),
        (rules.FIVE, {"random_leader": True}, [], ""),
        (rules.FIVE, {}, [(), ()], "rejected failed"),
        (rules.FIVE, {}, [(3,), (3,)], "rejected succeeded"),
        (rules.FIVE, {"lady": True}, [], "rejected succeeded failed"),
        (rules.FIVE, {"lady": True}, [()], "rejected"),
        ("merlin cleric servant assassin minion", {}, [], "rejected"),
        ("merlin servant servant assassin revealer", {}, [(3,)], "rejected succeeded"),
        ("merlin good_lancelot servant assassin evil_lancelot", {}, [()], "rejected"),
    ],
)
def test_no_team_is_asked_for_where_it_could_not_go_ahead(roles, options, before, fates):
    state = new_game(roles, **options)
    for fails in before:
        state = rules.quest(state, fails)
    assert list(prospects(rules.propose(state).board)) == fates.split()


def test_nothing_follows_a_fifth_rejection_or_the_rejection_of_a_team_that_went():
    fifth = rules.propose(rules.reject(new_game(), 4))
    assert refusal(fifth, 0, REJECTED) is Reason.FATE_CLOSED
    state = voted(decided(first_vote(), 1, REJECTED, Pick(1)), True)
    assert state.ahead == Ahead()
    assert refusal(state, 1, REJECTED) is Reason.FATE_CLOSED


def test_only_the_next_leader_plans():
    assert refusal(first_vote(), 2, REJECTED) is Reason.NOT_NEXT_LEADER
    assert refusal(new_game(), 1, REJECTED) is Reason.NOT_NEXT_LEADER
    assert refusal(new_game(), 1, ShowTeam()) is Reason.NOT_NEXT_LEADER
    assert refusal(first_vote(), 1, Pick(0)) is Reason.NO_OPEN_PLAN


def test_with_targeting_a_plan_names_a_quest_that_will_be_open():
    state = decided(first_vote(targeting=True), 1, REJECTED, SUCCEEDED)
    assert refusal(state, 1, Aim(0)) is Reason.QUEST_CLOSED
    state = ended(decided(state, 1, Aim(2), Pick(1), Pick(2)), Fate.SUCCEEDED)
    assert state.board.proposal == ProposedTeam(1, 2, (1, 2))


def test_a_fifth_team_that_goes_without_a_vote_takes_its_leaders_card():
    state = rules.propose(rules.reject(new_game(fifth_unvoted=True), 3))
    edits = (REJECTED, Pick(0), Pick(4), VoteAhead(True), CardAhead(False))
    state = ended(decided(state, 4, *edits), Fate.REJECTED)
    assert (state.board.phase, state.failing) == (Phase.QUEST, (4,))


def test_votes_and_cards_on_a_shown_team_count_when_it_is_proposed():
    state, team = shown_by_next_leader()
    state = decided(state, 4, VoteAhead(True, team), CardAhead(False, team))
    state = decided(state, 2, VoteAhead(False, team))
    state = decided(state, 3, VoteAhead(True, team), VoteAhead(None, team))
    state = ended(state, Fate.REJECTED)
    assert (state.board.voted, state.approvals, state.failing) == ((2, 4), (4,), (4,))
    assert not state.board.shown


def test_a_shown_team_binds_nobody_and_votes_on_it_go_to_no_other():
    state = new_game()
    for target in (0, 1):
        state = drafts.edit(state, 0, Pick(target))
    state = decided(state, 0, ShowTeam(), ShowTeam())
    (team,) = state.board.shown
    state = decided(state, 2, VoteAhead(True, team))
    assert play(state, Propose(0, (0, 1))).board.voted == (2,)
    other = play(state, Propose(0, (0, 2)))
    assert (other.board.voted, other.board.shown, other.ahead) == ((), (), Ahead())
    passed = play(state, TimeOut())
    assert (passed.board.shown, passed.ahead) == ((), Ahead())


def test_a_quest_in_between_voids_votes_ahead():
    state = decided(first_vote(targeting=True), 1, REJECTED, SUCCEEDED, Aim(2), Pick(1), Pick(2))
    state = decided(state, 1, ShowTeam())
    (team,) = state.board.shown
    state = decided(state, 2, VoteAhead(True, team))
    assert ended(state, Fate.REJECTED).board.voted == (2,)
    after = ended(state, Fate.SUCCEEDED)
    assert (after.board.proposal, after.board.voted) == (team, ())


def test_a_team_for_the_next_quest_or_a_fifth_proposal_takes_no_votes():
    later = decided(first_vote(), 1, SUCCEEDED, Pick(0), Pick(1), Pick(2), ShowTeam())
    fifth, _team = shown_by_next_leader(rules.propose(rules.reject(new_game(), 3)))
    for state in (later, fifth):
        (team,) = state.board.shown
        assert refusal(state, 2, VoteAhead(True, team)) is Reason.NOT_OPEN_TO_VOTES


def test_good_cannot_fail_ahead_and_nobody_plays_for_a_team_that_they_are_not_on():
    state, team = shown_by_next_leader()
    assert decided(state, 1, CardAhead(False)).ahead.open_plan.success is True
    assert decided(state, 1, CardAhead(False, team)).ahead.intent_of(1, team).success is True
    assert refusal(state, 3, CardAhead(False, team)) is Reason.NOT_ON_TEAM


def test_a_leader_shows_three_teams_at_most():
    state, _team = shown_by_next_leader()
    state = decided(state, 1, Unpick(4), Pick(0), ShowTeam(), Unpick(0), Pick(2), ShowTeam())
    assert len(open_to_votes(state.board)) == 3
    assert refusal(state, 1, Unpick(2), Pick(3), ShowTeam()) is Reason.TOO_MANY_SHOWN


def test_a_substitute_inherits_no_move_made_ahead():
    state, team = shown_by_next_leader()
    state = decided(state, 2, VoteAhead(True, team))
    assert play(state, Vacate(2)) == shown_by_next_leader()[0]
    assert play(state, Vacate(1)) == first_vote()


def test_a_card_can_be_withdrawn_until_the_team_goes():
    state = play(first_vote(), PlayCard(3, False))
    assert play(state, WithdrawCard(3)) == first_vote()
    with pytest.raises(IllegalMove):
        play(voted(state, True), WithdrawCard(3))


def games_with_moves_ahead(seed):
    """Every state of a random game in which people also try all manner of moves ahead."""
    rng, state = Random(seed), random_game(seed)[0]
    while state.board.phase is not Phase.OVER:
        for _ in range(rng.randrange(8)):
            try:
                state = decide(state, *random_edit_ahead(state, rng))
            except IllegalMove:
                continue
        yield state
        state = play(state, random_move(state, rng))
    assert (state.ahead, state.board.shown) == (Ahead(), ())


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_a_view_holds_nobody_elses_move_ahead_and_every_one_can_be_made(seed):
    for state in games_with_moves_ahead(seed):
        assert view(state) == view(replace(state, ahead=Ahead(), resolves=()))
        for seat in state.board.seats:
            mine = view(state, seat).me.ahead
            assert {each.seat for each in mine.intents} <= {seat}
            assert all(prospects(state.board)[p.fates[0]].leader == seat for p in mine.plans)
            resolves = tuple(each for each in state.resolves if each.seat == seat)
            assert view(replace(state, ahead=mine, resolves=resolves), seat) == view(state, seat)


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_what_is_allowed_ahead_and_what_it_shows_is_the_same_for_every_deal(seed):
    rng = Random(seed)

    def outcome(state, seat, edit):
        try:
            return decide(state, seat, edit).board
        except IllegalMove as error:
            return error.reason

    for state in games_with_moves_ahead(seed):
        roles = tuple(rng.sample(state.deal.roles, state.board.size))
        twin = replace(state, deal=replace(state.deal, roles=roles), failing=state.played)
        attempt = random_edit_ahead(state, rng)
        assert outcome(state, *attempt) == outcome(twin, *attempt)
