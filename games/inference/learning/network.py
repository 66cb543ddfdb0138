"""A small dense network that knows the names of what it reads and of what it says."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# NumPy's in play. In fitting, JAX's stand in for them.
Array = NDArray[Any]
# Each layer's matrix, then its bias.
Weights = list[Array]


class Blueprint(NamedTuple):
    """What the code expects of a network. Weights that were fitted to another are refused."""

    name: str
    features: tuple[str, ...]
    outputs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Network:
    blueprint: Blueprint
    weights: Weights

    def __call__(self, features: Array) -> Array:
        return forward(self.weights, features)


def forward(weights: Weights, features: Array) -> Array:
    """Turns the last axis from features into outputs, in NumPy or JAX as the weights are."""
    xp = weights[0].__array_namespace__()
    values = features.reshape(-1, features.shape[-1])
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        values = xp.maximum(values @ matrix + bias, 0)
    outputs: Array = values @ weights[-2] + weights[-1]
    return outputs.reshape(*features.shape[:-1], len(weights[-1]))


def first_weights(blueprint: Blueprint, hidden: list[int], rng: np.random.Generator) -> Weights:
    """Random but for the last layer, so that every output starts at 0."""
    weights = []
    for inputs, outputs in pairwise([len(blueprint.features), *hidden, len(blueprint.outputs)]):
        weights += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    weights[-2] *= 0
    return [array.astype(np.float32) for array in weights]


def averaged(members: list[Weights]) -> Weights:
    """One network that gives the mean output of several of one shape, with hidden layers."""
    by_array = list(zip(*members, strict=True))
    first, *middle, last = by_array[::2]
    *biases, last_bias = by_array[1::2]
    # The members lie side by side, and no unit of one feeds another.
    places = np.eye(len(members), dtype=np.float32)
    blocks = (np.vstack(list(map(np.kron, places, layer))) for layer in middle)
    weights = []
    for matrix, bias in zip([np.hstack(first), *blocks], biases, strict=True):
        weights += [matrix, np.hstack(bias)]
    return [*weights, np.vstack(last) / len(members), np.mean(last_bias, 0)]
