from random import Random

import numpy as np
import pytest

from games.inference.habits.beliefs import beliefs_of
from games.inference.habits.features import FEATURES, possible_teams, team_features
from games.inference.learning.weights_file import shipped
from games.inference.suspicion.scoring import BLUEPRINT
from games.inference.suspicion.seating import mask_of
from games.rules.board import Phase
from games.rules.view import view
from tests.support.games.rules import new_game, quest, random_game, reject


def features(state, seat):
    board, me = state.board, view(state, seat).me
    number = board.open_quests[0]
    every_team = np.arange(len(possible_teams(board, number)))
    return team_features(board, me, beliefs_of(board, me, shipped(BLUEPRINT)), number, every_team)


def played(roles):
    return reject(quest(quest(new_game(roles), team=[0, 1]), fails=[3], team=[1, 2, 3]))


def test_each_name_is_that_of_its_column():
    state = played("merlin percival servant assassin morgana")
    row = possible_teams(state.board, 2).tolist().index(mask_of([0, 3]))
    own = dict(zip(FEATURES, features(state, 0)[0, row], strict=True))
    assert len(own) == len(FEATURES)
    expected = {
        "team_safe_own": 0,
        "team_just_enough_evil_own": 2,
        "members_evil_own": 1,
        "members_seen": 1,
        "members_has_been_on_a_failed_quest": 1,
        "members_leader": 1,
        "team_has_me": 1,
        "team_contains_one_that_passed": 0,
        "me_on_last_quest_that_passed": 1,
        "leader_seen": 1,
        "i_am_merlin": 1,
        "deck_has_morgana": 1,
        "deck_has_oberon": 0,
        "rejections_1": 1,
        "successes_1": 1,
        "failures_1": 1,
        "players": -1,
        "takes_two_fails": 0,
    }
    assert {name: own[name] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_the_disguise_is_the_same_whatever_the_seat_was_dealt():
    merlin, percival, morgana = (
        features(played(roles), 0)
        for roles in (
            "merlin percival servant assassin morgana",
            "percival servant morgana assassin merlin",
            "morgana merlin percival assassin servant",
        )
    )
    assert np.array_equal(merlin[1], percival[1])
    assert np.array_equal(merlin[1], morgana[1])
    assert not np.array_equal(merlin[0], morgana[0])


@pytest.mark.parametrize("seed", range(10))
def test_features_stay_in_the_range_that_was_learned_in_any_game(seed):
    for state in random_game(seed):
        if state.board.phase is Phase.PROPOSE:
            assert abs(features(state, Random(seed).choice(state.board.seats))).max() < 20
