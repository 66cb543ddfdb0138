import numpy as np
import pytest

from games.inference.learning.network import Blueprint, averaged, first_weights, forward

BLUEPRINT = Blueprint("votes", ("aboard", "leads", "fifth"), ("approves", "rejects"))


@pytest.mark.parametrize("hidden", [[4], [5, 4], [3, 6, 2]])
def test_an_average_of_networks_gives_the_mean_of_their_outputs(hidden):
    rng = np.random.default_rng(0)
    shapes = [array.shape for array in first_weights(BLUEPRINT, hidden, rng)]
    members = [[rng.normal(size=shape) for shape in shapes] for _ in range(3)]
    features = rng.normal(size=(7, 3))
    mean = np.mean([forward(member, features) for member in members], 0)
    assert forward(averaged(members), features) == pytest.approx(mean)
