import numpy as np
import pytest

from games.inference.review import evil_seats, verdict
from games.inference.suspicion.fitting import example_of, fit
from games.inference.suspicion.network import Network
from games.inference.suspicion.scoring import OUTPUTS, DealScores, Truth
from games.rules.engine import flow
from tests.support.games.rules import SEVEN, new_game, propose, quest, reject, vote


def game_in_which_only_evil_approves(rng):
    state = new_game(" ".join(rng.permutation(SEVEN.split())))
    for _ in range(5):
        state = vote(propose(state, rng.permutation(7)[:2].tolist()), approve=evil_seats(state))
    return state


def test_a_fit_learns_the_habits_of_its_games_and_survives_saving(tmp_path):
    rng = np.random.default_rng(0)
    games = [game_in_which_only_evil_approves(rng) for _ in range(80)]
    fit([example_of(game) for game in games[:60]]).save(tmp_path / "weights")
    network = Network.load(tmp_path / "weights")
    assert all(verdict(game, network).evil == evil_seats(game) for game in games[60:])


def test_a_game_with_no_vote_teaches_nothing():
    assert example_of(flow.end(new_game(), None)) is None


def test_the_slope_is_that_of_the_log_loss():
    example = example_of(quest(reject(new_game("merlin servant servant minion minion")), fails=[3]))
    rng = np.random.default_rng(0)
    outputs, nudge = rng.normal(size=(2, 1, len(example.rows), 5, OUTPUTS)).astype(np.float32)
    counted = np.ones((1, len(example.rows)), bool)

    def scores(outputs):
        return DealScores(example.rows[None], outputs, np.array([example.archetypes]), counted)

    def loss(outputs):
        return -np.log(scores(outputs).chances[0, example.team, 0])

    truth = Truth(np.array([example.team]), np.array([example.sight]), np.array([example.seats]))
    expected = (loss(outputs + 0.01 * nudge) - loss(outputs - 0.01 * nudge)) / 0.02
    assert (scores(outputs).slope(truth) * nudge).sum() == pytest.approx(expected, abs=1e-3)
