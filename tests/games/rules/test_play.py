import pytest

from games.rules.board import Ending, Phase
from games.rules.deal import TwoFails
from games.rules.engine import drafts
from games.rules.engine.play import apply, apply_ruling
from games.rules.moves import (
    Assassinate,
    CastVote,
    ClearPicks,
    Inspect,
    Pick,
    PlayCard,
    Propose,
    Ruling,
)
from games.rules.refusals import IllegalMove
from games.rules.view import view
from tests.support.games.rules import SEVEN, new_game, propose, quest, reject, vote

LOVERS = "merlin lover lover assassin minion"


def three_successes(state):
    return quest(quest(quest(state)))


@pytest.mark.parametrize(
    "move",
    [
        Propose(1, (0, 1)),
        Propose(0, (0,)),
        Propose(0, (0, 0)),
        Propose(0, (0, 1, 1)),
        Propose(0, (0, 5)),
        Propose(0, (0, 1), quest=2),
        Propose(0, (0, 1), excalibur=1),
        CastVote(0, True),
        PlayCard(0, True),
        Assassinate(3, (0,)),
    ],
)
def test_only_the_leader_proposes_and_only_a_team_of_the_right_size(move):
    with pytest.raises(IllegalMove):
        apply(new_game(), move)


def test_a_tie_rejects_and_the_lead_moves_on():
    board = vote(
        propose(new_game("merlin servant servant servant assassin minion")), (0, 1, 2)
    ).board
    assert (board.phase, board.rejections, board.leader) == (Phase.PROPOSE, 1, 1)


def test_the_lead_moves_on_after_an_approved_team_too():
    assert quest(new_game()).board.leader == 1


def test_a_vote_can_be_changed_until_the_last_is_in():
    state = apply(apply(propose(new_game()), CastVote(0, True)), CastVote(0, False))
    assert vote(state, absent=[0]).board.history[-1].rejected_by == (0,)


def test_five_rejections_win_for_evil_and_each_quest_counts_anew():
    assert reject(new_game(), 5).board.ending is Ending.FIVE_REJECTIONS
    assert reject(quest(reject(new_game(), 4)), 4).board.ending is None


def test_good_cannot_fail_a_quest_even_by_trying():
    assert quest(new_game(), fails=[0, 1]).board.history[-1].fails == 0


@pytest.mark.parametrize(
    ("roles", "two_fails", "survive_one_fail"),
    [
        (SEVEN, TwoFails.FOURTH, [3]),
        (SEVEN, TwoFails.FOURTH_AND_FIFTH, [3, 4]),
        (SEVEN, TwoFails.NEVER, []),
        ("merlin servant servant servant assassin minion", TwoFails.FOURTH_AND_FIFTH, []),
    ],
)
def test_which_quests_take_two_fails(roles, two_fails, survive_one_fail):
    board = new_game(roles, two_fails=two_fails).board
    assert [each for each in range(5) if board.fails_needed(each) == 2] == survive_one_fail


def test_quest_four_survives_one_fail_at_seven_but_not_two():
    state = quest(quest(quest(new_game(SEVEN), [4]), [4]))
    assert quest(state, [4]).board.results[3] is True
    assert quest(state, [4, 5]).board.ending is Ending.THREE_FAILS


def test_without_merlin_or_lovers_three_successes_win_at_once():
    state = three_successes(new_game("servant servant servant assassin minion"))
    assert state.board.ending is Ending.THREE_SUCCESSES


@pytest.mark.parametrize(
    ("named", "ending"),
    [
        ((0,), Ending.ASSASSIN_HIT),
        ((2, 1), Ending.ASSASSIN_HIT),
        ((1,), Ending.ASSASSIN_MISSED),
        ((0, 1), Ending.ASSASSIN_MISSED),
        ((4,), Ending.ASSASSIN_MISSED),
    ],
)
def test_the_assassin_names_merlin_or_both_lovers(named, ending):
    assert apply(three_successes(new_game(LOVERS)), Assassinate(3, named)).board.ending is ending


@pytest.mark.parametrize(
    "move", [Assassinate(4, (0,)), Assassinate(3, (3,)), Assassinate(3, (0, 1)), Assassinate(3, ())]
)
def test_only_the_assassin_strikes_and_only_at_what_is_in_play(move):
    with pytest.raises(IllegalMove):
        apply(three_successes(new_game()), move)


def test_cards_played_ahead_count_if_the_team_goes_and_are_void_if_not():
    ahead = apply(apply(propose(new_game(), [0, 3]), PlayCard(3, False)), PlayCard(0, True))
    assert vote(ahead).board.results[0] is False
    again = vote(propose(vote(ahead, approve=()), [0, 3]))
    assert again.awaited == (0, 3)


def test_the_lady_goes_from_hand_to_hand_after_quests_two_to_four():
    state = quest(new_game("merlin oberon servant servant mordred", lady=True))
    assert (state.board.phase, state.board.lady) == (Phase.PROPOSE, 4)
    state = apply(quest(state, [4]), Inspect(4, 1))
    assert view(state, 4).me.insights[0].side == "evil"
    assert not view(state, 1).me.insights
    state = quest(state, [4])
    assert state.board.candidates == (0, 2, 3)
    with pytest.raises(IllegalMove):
        apply(state, Inspect(1, 4))
    assert quest(apply(state, Inspect(1, 0)), [4]).board.phase is Phase.OVER


def test_a_fifth_proposal_can_go_without_a_vote():
    assert propose(reject(new_game(fifth_unvoted=True), 4)).board.phase is Phase.QUEST


def test_random_leaders_follow_the_draws():
    state = new_game(random_leader=True, leader_draws=(3, 4))
    assert [reject(state, times).board.leader for times in (1, 2, 3)] == [3, 2, 0]


def test_a_draft_sets_rather_than_toggles():
    state = new_game()
    for target in (4, 4, 2):
        state = drafts.edit(state, 0, Pick(target))
    assert drafts.drafted_move(state, 0) == Propose(0, (2, 4))
    with pytest.raises(IllegalMove):
        drafts.edit(state, 0, Pick(1))
    assert drafts.edit(state, 0, ClearPicks()).draft.seats == ()


def test_a_game_that_is_found_deserted_resumes_as_it_was():
    waiting = apply_ruling(new_game(), Ruling.DESERTED)
    assert waiting.board.deserted
    assert apply_ruling(waiting, Ruling.RESUMED) == new_game()


@pytest.mark.parametrize("ruling", Ruling)
def test_a_game_that_is_called_off_has_no_winner_and_takes_no_more_rulings(ruling):
    over = apply_ruling(new_game(), Ruling.CALLED_OFF)
    assert (over.board.phase, over.board.ending) == (Phase.OVER, None)
    with pytest.raises(IllegalMove):
        apply_ruling(over, ruling)
