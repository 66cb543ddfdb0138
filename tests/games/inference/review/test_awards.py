import subprocess
import sys

import pytest

from games.inference.awards import Award, Feat, awards
from games.rules.board import Phase
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, PlayCard
from games.rules.view import view
from games.wording.awards import award_line
from games.wording.names import SeatNames
from tests.support.games.rules import SEVEN, new_game, propose, quest, random_game, vote

EARNED_IN = {
    **dict.fromkeys((Feat.TRUE_COMPASS, Feat.LONE_VOICE), Phase.VOTE),
    **dict.fromkeys((Feat.SABOTEUR, Feat.WOLF_IN_THE_FOLD, Feat.STALWART), Phase.QUEST),
}


def sent(state, team, approve, fails=()):
    state = vote(propose(state, team), approve)
    for seat in team:
        state = apply(state, PlayCard(seat, seat not in fails))
    return state


def three_successes():
    return quest(quest(quest(new_game(), team=[1, 2]), team=[0, 1, 2]), team=[0, 2])


def test_a_live_game_and_one_called_off_have_no_awards():
    assert awards(view(three_successes(), 0)) == []
    assert awards(view(flow.end(three_successes(), None))) == []


def test_a_hit_honours_the_assassin_and_does_not_mention_merlin():
    final = apply(three_successes(), Assassinate(3, (0,)))
    assert awards(view(final)) == [
        Award(Feat.SHARP_BLADE, (3,)),
        Award(Feat.STALWART, (2,), 3, ((3, 6, 9),)),
    ]


def test_a_miss_honours_the_decoy_and_merlin():
    final = apply(three_successes(), Assassinate(3, (1,)))
    assert awards(view(final))[:2] == [
        Award(Feat.DECOY, (1,)),
        Award(Feat.HIDDEN_HAND, (0,), 1, (tuple(range(1, 11)),)),
    ]


def test_a_lone_warning_and_sabotage_are_counted():
    state = sent(new_game(), [1, 3], approve=[0, 1, 3, 4], fails=[3])
    final = quest(quest(state, fails=[3]), fails=[4])
    assert awards(view(final)) == [
        Award(Feat.LONE_VOICE, (2,), 1, ((2,),)),
        Award(Feat.SABOTEUR, (3,), 2, ((3, 6),)),
    ]


def test_judging_every_team_rightly_counts_for_anyone_good_but_merlin():
    state = sent(new_game(), [1, 3], approve=[1, 3, 4], fails=[3])
    state = quest(quest(quest(state, team=[0, 1, 2])), team=[0, 1, 2])
    assert Award(Feat.TRUE_COMPASS, (2,), 4, ((2, 5, 8, 11),)) in awards(
        view(apply(state, Assassinate(3, (0,))))
    )


def test_the_compass_goes_to_whoever_rejected_one_evil_member_on_a_quest_of_two_fails():
    state = sent(new_game(SEVEN), [0, 4], approve=[0, 4, 5, 6], fails=[4])
    state = quest(quest(state, team=[0, 1, 2]), team=[0, 1, 2])
    state = sent(state, [0, 1, 2, 4], approve=[0, 1, 3, 4, 5])
    assert Award(Feat.TRUE_COMPASS, (2,), 4, ((2, 5, 8, 11),)) in awards(
        view(apply(state, Assassinate(4, (0,))))
    )


@pytest.mark.parametrize("seed", range(60))
def test_at_most_three_awards_one_a_player_and_each_for_steps_of_its_kind(seed):
    states = random_game(seed)
    given, phases = awards(view(states[-1])), {s.board.step: s.board.phase for s in states}
    seats = [seat for award in given for seat in award.seats]
    assert len(given) <= 3
    assert len(seats) == len(set(seats))
    for award in given:
        if phase := EARNED_IN.get(award.feat):
            # A quest whose cards were all played ahead has no state of its own.
            assert {phases.get(at, Phase.QUEST) for steps in award.steps for at in steps} == {phase}


@pytest.mark.parametrize("feat", Feat)
def test_every_award_names_its_winners_as_they_are_written(feat):
    line = award_line(Award(feat, (0, 1), 2), SeatNames(("%(x)s0", "%(x)s1")).naming(str))
    assert "%(x)s0, %(x)s1" in line


def test_awards_do_not_load_numpy():
    script = "import sys, games.wording.awards; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
