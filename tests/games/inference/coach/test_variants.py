"""Clear-cut positions. Seats: 0 Merlin, 1 Percival, 2 a servant, 3 the Assassin, 4 Morgana."""

from math import isfinite

from games.inference.coach.judgement import Fact, Grade, Sureness
from games.rules.engine.play import apply
from games.rules.moves import CastVote, Inspect, KeepPlot, PlayCard, PlayPlot
from games.rules.variants.ladies import OtherLady
from tests.games.inference.coach.test_judging import judged, kinds_in
from tests.games.inference.computer.test_variants import failed, handed
from tests.support.games.rules import new_game, play_plot, propose, quest, reject, vote


def test_overturning_the_fifth_team_is_right_for_evil_and_wrong_for_good():
    def overturn(seat):
        state = vote(propose(handed(reject(failed(), 4), "king_returns", seat)))
        result = judged(state, PlayPlot(seat, "king_returns"))
        return result.grade, result.sureness, result.better

    assert overturn(3) == (Grade.GOOD, Sureness.SURE, None)
    assert overturn(2) == (Grade.MISTAKE, Sureness.SURE, KeepPlot(2, "king_returns"))


def test_overturning_a_team_with_proven_evil_is_praised():
    state = vote(propose(handed(failed(2), "king_returns", 2), (1, 2, 3)))
    assert judged(state, PlayPlot(2, "king_returns")).grade is Grade.GOOD


def test_backing_a_bad_fourth_team_is_no_mistake_if_the_fifth_could_be_overturned():
    fourth = reject(failed(2), 3).with_board(leader=0)
    assert judged(propose(fourth, (1, 2, 3)), CastVote(2, True)).grade is Grade.MISTAKE
    result = judged(propose(handed(fourth, "king_returns", 3), (1, 2, 3)), CastVote(2, True))
    assert (result.grade, kinds_in(result)[-1]) == (Grade.FAIR, Fact.PLOT_IN_HAND)


def test_passing_with_a_card_that_will_be_shown_is_a_mistake_only_if_a_fail_wins():
    for times in (1, 2):
        state = play_plot(vote(propose(handed(failed(times), "we_found_you", 2), (0, 1, 4))), 4)
        result = judged(state, PlayCard(4, True))
        assert Fact.CARD_TO_BE_SHOWN in kinds_in(result)
        assert (result.grade is Grade.MISTAKE) == (times == 2)


def test_a_secret_vote_gives_nobody_away():
    state = propose(failed(secret_votes=True), (0, 1, 4))
    for move in (CastVote(0, False), CastVote(3, True)):
        result = judged(state, move)
        assert result.grade is not Grade.MISTAKE
        assert not {Fact.SHOWED_MERLIN, Fact.SHOWED_EVIL} & {*kinds_in(result)}


def test_handing_on_the_sire_is_not_judged_as_an_inspection():
    assert judged(quest(quest(new_game(lady=OtherLady.SIRE))), Inspect(4, 2)) is None


def test_a_card_beside_a_lunatic_whom_the_table_can_place_has_a_weight():
    state = new_game("merlin percival servant assassin lunatic")
    state = quest(quest(state, team=(0, 3)), team=(0, 1, 2))
    state = vote(propose(state, (3, 4)))
    assert isfinite(judged(apply(state, PlayCard(4, False)), PlayCard(3, True)).weight)
