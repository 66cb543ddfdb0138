import subprocess
import sys

import jax
import numpy as np
import pytest

from games.inference.learning.weights_file import load, save
from games.inference.review import evil_seats, verdict
from games.inference.suspicion.fitting import example_of, fit
from games.inference.suspicion.observations import columns
from games.inference.suspicion.scoring import BLUEPRINT, Facts, chances_of, deal_scores
from games.inference.suspicion.seating import mask_of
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
    save([fit([example_of(game) for game in games[:60]])], tmp_path / "weights")
    network = load(BLUEPRINT, tmp_path / "weights")
    assert all(verdict(game, network).evil == evil_seats(game) for game in games[60:])


def test_a_game_with_no_vote_teaches_nothing():
    assert example_of(flow.end(new_game(), None)) is None


def test_jax_scores_as_numpy_does():
    example = example_of(
        quest(reject(new_game("merlin percival servant morgana mordred")), fails=[3])
    )
    facts = Facts.of(example.rows, 5, np.array([example.archetypes]))
    shape = len(example.rows), 5, len(BLUEPRINT.outputs)
    outputs = np.random.default_rng(0).normal(size=shape).astype(np.float32)

    def chances(outputs):
        return chances_of(deal_scores(facts, outputs, np.tri(len(outputs))))

    assert np.array(jax.jit(chances)(outputs)) == pytest.approx(chances(outputs), abs=1e-5)


def test_every_feature_and_output_has_a_name_of_its_own():
    example = example_of(reject(new_game()))
    assert example.features.shape[2] == len(set(BLUEPRINT.features))
    assert len(set(BLUEPRINT.outputs)) == len(BLUEPRINT.outputs)
    aboard = example.features[0, :, BLUEPRINT.features.index("aboard")]
    assert mask_of(np.flatnonzero(aboard)) == columns(example.rows).team[0]


def test_playing_imports_no_jax():
    script = (
        "import sys, games.inference.computer, games.inference.review;"
        "from games.inference.learning.weights_file import shipped;"
        "from games.inference.networks import BLUEPRINTS;"
        "[shipped(each) for each in BLUEPRINTS];"
        "print({'jax', 'optax', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
