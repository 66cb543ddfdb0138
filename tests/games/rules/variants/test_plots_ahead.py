import pytest

from games.rules.ahead.deciding import ShowTeam, TickFate, VoteAhead
from games.rules.ahead.plots import PlotAhead
from games.rules.ahead.prospects import open_to_votes, prospects
from games.rules.board import Phase
from games.rules.board.hands import held_plots
from games.rules.moves import CastVote, KeepPlot, Pick, PlayCard, PlayPlot, Propose, TimeOut, Vacate
from games.rules.refusals import Reason
from games.rules.state import Fate
from games.rules.view import view
from tests.games.rules.test_moving_ahead import decided, play, refusal, voted
from tests.support.games.rules import SEVEN, give, keep_plot, new_game, propose


def vote_with(card, holder=3):
    state = give(new_game(plots=card), holder)
    return propose(keep_plot(state) if state.board.asked else state, [0, 4])


def test_a_holder_who_decides_with_their_vote_is_not_waited_for():
    state = vote_with("king_returns")
    assert voted(state, True).board.phase is Phase.PLOT
    kept = decided(state, 3, PlotAhead("king_returns", False))
    assert view(kept) == view(state)
    assert voted(kept, True).board.phase is Phase.QUEST
    assert voted(decided(kept, 3, PlotAhead("king_returns", True)), True).board.rejections == 1
    assert decided(kept, 3, PlotAhead("king_returns", None)) == play(kept, Vacate(3)) == state


def test_a_decision_is_for_the_present_team_alone():
    state = voted(decided(vote_with("king_returns"), 3, PlotAhead("king_returns", True)), False)
    assert voted(play(state, Propose(1, (0, 1))), True).board.phase is Phase.PLOT


def test_an_ambush_decided_with_the_vote_happens_when_the_cards_are_in():
    state = voted(decided(vote_with("ambush"), 3, PlotAhead("ambush", True, 4)), True)
    state = play(state, PlayCard(0, True), PlayCard(4, False))
    assert (state.board.results[0], held_plots(state.board)) == (False, [])
    assert [(each.seat, each.about) for each in state.insights] == [(3, 4)]


@pytest.mark.parametrize(
    ("seat", "edit", "reason"),
    [
        (2, PlotAhead("ambush", False), Reason.PLOT_NOT_OPEN),
        (3, PlotAhead("ambush", True, 1), Reason.NOT_A_CANDIDATE),
        (3, PlotAhead("ambush", True), Reason.NOT_A_CANDIDATE),
    ],
)
def test_only_a_legal_decision_is_taken_ahead(seat, edit, reason):
    assert refusal(vote_with("ambush"), seat, edit) is reason


def test_a_prepared_team_and_its_votes_outlast_a_kept_card_but_not_a_taken_lead():
    state = vote_with("lead_to_victory")
    assert list(prospects(state.board)) == [Fate.REJECTED]
    state = decided(state, 1, TickFate(Fate.REJECTED), Pick(1), Pick(2), ShowTeam())
    state = voted(decided(state, 4, VoteAhead(True, state.board.shown[0])), False)
    kept = play(state, KeepPlot(3, "lead_to_victory")).board
    assert (kept.phase, kept.team, kept.voted) == (Phase.VOTE, (1, 2), (4,))
    taken = play(state, PlayPlot(3, "lead_to_victory"))
    assert (taken.board.phase, taken.board.shown, taken.draft.seats) == (Phase.PROPOSE, (), ())


def test_a_leader_prepares_a_team_while_cards_are_settled_and_is_asked_again_if_they_learn():
    state = give(new_game(SEVEN, plots="true_nature ambush"), 2, 3)
    state = decided(state, 0, TickFate(Fate.SETTLED), Pick(0), Pick(2), ShowTeam())
    assert open_to_votes(state.board) == (), "No vote is carried over a check."
    assert play(state, PlayPlot(2, "true_nature", 5)).board.team == (0, 2)
    told = play(state, PlayPlot(2, "true_nature", 0))
    assert (told.board.phase, told.draft.seats) == (Phase.PROPOSE, (0, 2))


def test_votes_on_the_next_team_outlast_the_step_of_a_charge():
    state = decided(vote_with("charge"), 1, TickFate(Fate.REJECTED), Pick(1), Pick(2), ShowTeam())
    state = decided(state, 3, VoteAhead(True, state.board.shown[0]))
    board = voted(play(state, CastVote(3, False)), False).board
    assert (board.team, board.first_approvals, board.is_first_vote) == ((1, 2), (3,), False)


def test_a_quest_that_is_over_at_once_voids_what_was_prepared_for_a_rejection():
    state = propose(give(new_game(plots="charge ambush"), 3), [0, 4])
    state = decided(state, 1, TickFate(Fate.REJECTED), Pick(1), Pick(2), ShowTeam())
    state = voted(play(state, PlayCard(0, True), PlayCard(4, True), CastVote(3, True)), True)
    assert (state.board.phase, state.ahead.plans, state.board.shown) == (Phase.GIVE, (), ())


def test_a_team_prepared_after_an_overturn_is_proposed_once_the_lead_is_settled():
    state = keep_plot(give(new_game(SEVEN, plots="king_returns lead_to_victory"), 3, 4))
    state = play(voted(propose(state), True), PlayPlot(3, "king_returns"))
    (fate,) = prospects(state.board)
    state = decided(state, 1, TickFate(fate), Pick(1), Pick(2))
    assert play(state, KeepPlot(4, "lead_to_victory")).board.team == (1, 2)


def test_a_holder_who_gets_the_lead_by_chance_does_not_take_it_back_by_being_away():
    state = new_game(plots="lead_to_victory", random_leader=True, leader_draws=(3,))
    state = decided(propose(keep_plot(give(state, 3))), 3, PlotAhead("lead_to_victory", True))
    state = voted(state, False)
    assert (state.board.phase, state.board.leader) == (Phase.PROPOSE, 3)
    board = play(state, TimeOut()).board
    assert (board.leader, held_plots(board)) == (1, [(3, "lead_to_victory")])
