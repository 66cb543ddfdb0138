from itertools import repeat

import numpy as np
import pytest

from games.inference.learning.network import Blueprint, Network, first_weights, forward
from games.inference.learning.training import train

EITHER = Blueprint("either", ("left", "right"), ("just one",))
CASES = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], np.float32)
ANSWERS = np.array([[0], [1], [1], [0]], np.float32)


def squared_error(weights, batch):
    cases, answers = batch
    return ((forward(weights, cases) - answers) ** 2).mean()


def trained(progress=None):
    first = first_weights(EITHER, [16], np.random.default_rng(0))
    return train(first, squared_error, repeat((CASES, ANSWERS)), 400, rate=0.02, progress=progress)


def test_what_jax_fits_numpy_plays_and_a_second_fit_is_the_same():
    shares = []
    weights = trained(shares.append)
    outputs = Network(EITHER, weights)(CASES)
    assert type(outputs) is np.ndarray
    assert outputs == pytest.approx(ANSWERS, abs=0.1)
    assert shares == [step / 400 for step in range(1, 401)]
    assert all(map(np.array_equal, weights, trained()))
