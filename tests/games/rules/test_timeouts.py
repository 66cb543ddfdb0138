from games.rules.board import Ending, Phase
from games.rules.engine.play import apply
from games.rules.moves import CastVote, PlayCard, TimeOut
from tests.support.games.rules import SEVEN, new_game, propose, quest, reject, vote


def time_out(state, times=1, patient=False):
    for _ in range(times):
        state = apply(state, TimeOut(patient))
    return state


def test_a_late_leader_is_skipped_with_no_rejection():
    board = time_out(new_game()).board
    assert (board.leader, board.rejections, board.deserted) == (1, 0, False)


def test_the_game_pauses_when_every_leader_lets_the_lead_pass():
    assert not time_out(new_game(), 4).board.deserted
    deserted = time_out(new_game(), 5)
    assert deserted.board.deserted
    assert not propose(deserted).board.deserted


def test_late_voters_abstain():
    voted = time_out(vote(propose(new_game()), approve=[0, 1], absent=[3, 4])).board.history[-1]
    assert (voted.approved, voted.rejected_by, voted.absent) == (True, (2,), (3, 4))
    assert time_out(vote(propose(new_game()), approve=[0, 1], absent=[4])).board.rejections == 1


def test_late_voters_approve_a_fifth_team():
    state = vote(propose(reject(new_game(), 4)), approve=[0], absent=[3, 4])
    assert time_out(state).board.phase is Phase.QUEST


def test_the_game_pauses_when_half_miss_a_vote_and_votes_cast_stand():
    six = new_game("merlin servant servant servant assassin minion")
    state = time_out(vote(propose(reject(six, 4)), approve=[], absent=[3, 4, 5]))
    assert (state.board.deserted, state.board.voted) == (True, (0, 1, 2))
    assert not apply(state, CastVote(3, True)).board.deserted


def test_a_late_card_is_a_success_and_the_board_does_not_say_so():
    sent = vote(propose(new_game(), [0, 3]))
    late = time_out(apply(sent, PlayCard(0, True)))
    assert late.board == quest(new_game(), team=[0, 3]).board
    assert late.cards[0].absent == (3,)


def test_a_patient_game_gives_the_team_overtime_once():
    sent = vote(propose(new_game()))
    assert time_out(sent, patient=True).board.phase is Phase.QUEST
    assert time_out(sent, 2, patient=True).board.results[0] is True


def test_a_late_holder_keeps_the_lady():
    board = time_out(quest(quest(new_game(lady=True)))).board
    assert (board.phase, board.lady) == (Phase.PROPOSE, 4)


def test_the_duty_passes_in_seat_order_until_good_wins():
    state = quest(quest(quest(new_game("morgana merlin servant servant assassin servant oberon"))))
    assert [time_out(state, times).assassin for times in range(3)] == [4, 6, 0]
    assert time_out(state, 3).board.ending is Ending.ASSASSIN_LAPSED


def test_the_duty_never_passes_to_a_lancelot():
    roles = SEVEN.replace("morgana", "evil_lancelot").replace("percival", "good_lancelot")
    state = time_out(quest(quest(quest(new_game(roles)))), 2)
    assert (state.duty_holders, state.board.ending) == ((4, 6), Ending.ASSASSIN_LAPSED)
