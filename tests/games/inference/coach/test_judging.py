"""Clear-cut positions. Seats: 0 Merlin, 1 Percival, 2 a servant, 3 the Assassin, 4 Morgana."""

import pytest

from games.inference.coach.evidence import against_team
from games.inference.coach.judgement import Clue, Fact, Grade, Sureness, sureness_of
from games.inference.coach.reviewing import judge
from games.inference.coach.standpoint import Standpoint
from games.inference.decisions import Decision
from games.inference.suspicion import Suspicion
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, CastVote, Flip, Inspect, PlayCard, Propose
from games.rules.view import view
from tests.support.games.rules import SEVEN, claim, new_game, propose, quest, reject, vote


def decision(state, move):
    return Decision(state.board.step, move, view(state, move.seat))


def judged(state, move):
    return judge(decision(state, move))


def kinds_in(judgement):
    return [clue.kind for clue in judgement.clues]


def led_by(state, seat):
    return state.with_board(leader=seat)


def last_quest():
    """The servant has been on two failed quests of two, so knows both Evil players."""
    state = quest(new_game(), fails=[3], team=(2, 3))
    state = quest(state, team=(0, 1, 2))
    return quest(quest(state, fails=[4], team=(2, 4)), team=(0, 1, 2))


def test_a_leader_who_sends_proven_evil_is_shown_the_clean_team():
    result = judged(led_by(last_quest(), 2), Propose(2, (1, 2, 3), 4))
    assert (result.grade, result.sureness) == (Grade.MISTAKE, Sureness.SURE)
    assert result.better == Propose(2, (0, 1, 2), 4)
    assert Clue(Fact.PROVEN_EVIL, (3,)) in result.clues


def test_the_clean_team_is_praised_and_matters_more_late_than_early():
    late = judged(led_by(last_quest(), 2), Propose(2, (0, 1, 2), 4))
    early = judged(led_by(new_game(), 2), Propose(2, (1, 2), 0))
    assert (late.grade, late.sureness, early.grade) == (Grade.GOOD, Sureness.SURE, Grade.FAIR)
    assert late.weight > 10 * early.weight


@pytest.mark.parametrize("seat", [0, 2, 3])
@pytest.mark.parametrize("team", [(0, 1, 2), (0, 2, 3)])
def test_on_the_deciding_quest_every_role_should_vote_for_its_side(seat, team):
    state = propose(led_by(last_quest(), 1), team)
    helps = (3 in team) == (seat == 3)
    assert judged(state, CastVote(seat, helps)).grade is Grade.GOOD
    assert judged(state, CastVote(seat, not helps)).better == CastVote(seat, helps)


def test_a_servant_can_tell_that_a_team_of_all_good_seats_without_them_is_unsafe():
    state = propose(quest(new_game(), team=(0, 2)), (0, 1, 3))
    assert Fact.LEFT_OUT in kinds_in(judged(state, CastVote(2, True)))


def test_percival_is_reminded_of_what_he_saw():
    state = propose(new_game(), (0, 4))
    result = judged(state, CastVote(1, True))
    assert (result.better, result.clues[0].kind) == (CastVote(1, False), Fact.BOTH_MERLINS)


def test_the_evidence_names_who_had_been_on_failed_quests():
    state = quest(quest(new_game(SEVEN), fails=[4], team=(0, 4)), fails=[4], team=(1, 4, 5))
    at = Standpoint(decision(propose(state), CastVote(2, True)))
    assert against_team(at, (2, 4), 2) == [Clue(Fact.ON_BOTH_FAILED_QUESTS, (4,))]
    assert against_team(at, (2, 5), 2) == [Clue(Fact.ON_A_FAILED_QUEST, (5,))]
    assert against_team(at, (0, 2, 4), 2) == [Clue(Fact.FAILED_BEFORE, number=1)]


def test_only_a_good_players_rejection_of_the_fifth_team_is_judged():
    state = propose(reject(new_game(), 4), (3, 4))
    assert judged(state, CastVote(0, False)).better == CastVote(0, True)
    assert judged(state, CastVote(0, True)) is judged(state, CastVote(3, False)) is None


def test_merlin_is_not_told_to_reject_an_early_team_that_a_servant_would_approve():
    state = propose(led_by(new_game(), 3), (0, 3))
    assert judged(state, CastVote(0, True)).grade is not Grade.MISTAKE


def test_merlin_is_never_told_to_reject_a_clean_team():
    state = propose(led_by(new_game(), 1), (1, 2))
    assert judged(state, CastVote(0, True)).grade is not Grade.MISTAKE


def test_cover_can_outweigh_a_quest_but_never_makes_the_coach_sure(monkeypatch):
    def only_rejecting_shows(_at, _proposal, *, approve):
        return 0 if approve else 0.2

    monkeypatch.setattr(Standpoint, "exposure_by_vote", only_rejecting_shows)
    state = propose(led_by(new_game(), 3), (0, 3))
    quiet, loud = (judged(state, CastVote(0, approve)) for approve in (True, False))
    assert (quiet.grade, quiet.sureness) == (Grade.GOOD, Sureness.GUESS)
    assert (loud.better, loud.sureness) == (CastVote(0, True), Sureness.GUESS)
    assert Fact.HID_MERLIN in kinds_in(quiet)
    assert Fact.SHOWED_MERLIN in kinds_in(loud)


def test_an_evil_leader_should_not_hand_good_the_deciding_quest():
    result = judged(led_by(last_quest(), 3), Propose(3, (0, 1, 2), 4))
    assert len({3, 4} & set(result.better.team)) == 1


@pytest.mark.parametrize("success", [True, False])
def test_either_card_is_fair_in_an_opening_team_of_two(success):
    state = vote(propose(new_game(), (0, 3)))
    assert judged(state, PlayCard(3, success)).grade is Grade.FAIR


def test_the_deciding_quest_should_be_failed_even_beside_a_fellow():
    state = vote(propose(last_quest(), (0, 3, 4)))
    result = judged(state, PlayCard(3, True))
    assert (result.better, result.sureness) == (PlayCard(3, False), Sureness.SURE)
    assert judged(state, PlayCard(3, False)).grade is Grade.GOOD


def test_evil_is_not_told_to_waste_a_lone_fail_on_a_quest_that_takes_two():
    state = new_game("merlin percival servant servant assassin morgana minion")
    state = quest(quest(quest(state, team=(0, 1)), fails=[5]), fails=[6])
    state = vote(propose(state, (0, 1, 2, 4)))
    result = judged(state, PlayCard(4, True))
    assert result.grade is not Grade.MISTAKE
    assert kinds_in(result)[:2] == [Fact.TOOK_TWO, Fact.ONLY_EVIL]
    assert judged(state, PlayCard(4, False)).grade is not Grade.GOOD


def test_the_lady_is_wasted_on_someone_whose_side_is_known():
    state = new_game("merlin servant servant servant assassin minion minion", lady=True)
    state = quest(quest(state, fails=[4], team=(1, 4)), fails=[5], team=(1, 2, 5))
    state = state.with_board(lady_holders=(1,))
    result = judged(state, Inspect(1, 4))
    assert result.grade is Grade.MISTAKE
    assert judged(state, result.better).grade is Grade.GOOD


def test_evil_is_praised_for_keeping_the_lady():
    state = quest(quest(new_game(lady=True)))
    assert kinds_in(judged(state, Inspect(4, 3))) == [Fact.LADY_KEPT]


def with_excalibur(team, holder, fails=()):
    """At two failed quests."""
    state = new_game(excalibur=True)
    state = state.with_board(results=(False, False, None, None, None), leader=team[0])
    return quest(state, fails=fails, team=team, excalibur=holder)


def test_excalibur_should_flip_a_known_evil_card_and_leave_a_good_one():
    state = with_excalibur((3, 0), 0, fails=[3])
    assert judged(state, Flip(0, None)).better == Flip(0, 3)
    assert judged(state, Flip(0, 3)).grade is Grade.GOOD
    assert judged(with_excalibur((1, 0), 0), Flip(0, 1)).better == Flip(0, None)


def test_excalibur_should_not_be_handed_to_known_evil():
    state = new_game("merlin percival servant servant assassin morgana minion", excalibur=True)
    state = state.with_board(results=(True, False, True, None, None))
    move = Propose(0, (0, 1, 2, 4), 3, excalibur=4)
    assert judged(state, move).better.excalibur in (1, 2)


def test_the_assassin_is_shown_the_likeliest_merlin():
    state = quest(quest(quest(new_game())))
    result = judged(state, Assassinate(3, (4,)))
    assert (result.grade, result.sureness) == (Grade.MISTAKE, Sureness.SURE)
    assert result.clues[0] == Clue(Fact.SEEN_EVIL, (4,))
    assert judged(state, result.better).grade is Grade.GOOD


def test_the_coach_owns_that_it_cannot_tell_lovers():
    state = quest(quest(quest(new_game("lover lover servant assassin minion"))))
    assert kinds_in(judged(state, Assassinate(3, (0, 2)))) == [Fact.LOVERS_UNKNOWN]
    better = judged(state, Assassinate(3, (0, 4))).better
    assert set(better.named) <= {0, 1, 2}
    assert apply(state, better).board.ending


def test_sureness_is_how_often_advice_helps_when_it_makes_a_difference():
    chances = [(0.5, 0.01), (0.3, 0.1), (0.5, 0.4), (0, 0)]
    assert [sureness_of(*each) for each in chances] == [90, 70, 0, 0]


def test_it_is_never_sure_who_merlin_is(monkeypatch):
    monkeypatch.setattr(Suspicion, "merlin", (0.98, 0.01, 0.01, 0, 0))
    state = quest(quest(quest(new_game())))
    assert {judged(state, Assassinate(3, (seat,))).sureness for seat in (0, 1)} == {Sureness.LIKELY}


def test_it_is_never_sure_of_what_real_games_could_not_check():
    assert judged(with_excalibur((3, 0), 0, fails=[3]), Flip(0, 3)).sureness is Sureness.LIKELY
    state = propose(led_by(last_quest(), 1), (0, 2, 3))
    assert judged(state, CastVote(2, False)).sureness is Sureness.SURE
    assert judged(claim(state, 1, "percival"), CastVote(2, False)).sureness is Sureness.LIKELY
    fifth = propose(reject(new_game("lover lover servant assassin minion"), 4))
    assert judged(fifth, CastVote(0, False)).sureness is Sureness.SURE


def test_a_lancelot_is_reminded_of_the_side_that_he_was_on():
    state = new_game("merlin servant servant good_lancelot evil_lancelot assassin minion")
    state = propose(state, (1, 2))
    assert Fact.TURNED_EVIL not in kinds_in(judged(state, CastVote(3, True)))
    state = state.with_board(lancelots_swapped=True)
    assert kinds_in(judged(state, CastVote(3, True)))[0] is Fact.TURNED_EVIL
    assert kinds_in(judged(state, CastVote(4, True)))[0] is Fact.TURNED_GOOD


def test_advice_to_leave_the_fail_to_a_fellow_says_so(monkeypatch):
    monkeypatch.setattr(Standpoint, "exposure", lambda _at, quest: float(quest.fails > 1))
    result = judged(vote(propose(quest(new_game()), (0, 3, 4))), PlayCard(3, False))
    assert result.better == PlayCard(3, True)
    assert Fact.SPARE_FAIL in kinds_in(result)
    assert Fact.IF_IT_FAILED not in kinds_in(result)


def test_backing_a_doubtful_team_is_set_against_the_next():
    result = judged(propose(new_game(), (1, 2)), CastVote(2, True))
    assert kinds_in(result) == [Fact.CHANCE_CLEAN, Fact.NEXT_CHANCE]
