"""A small dense network, with the gradient that fitting needs."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from games.inference.suspicion.seating import Array

WEIGHTS = Path(__file__).with_name("weights.npz")


class Network:
    def __init__(self, weights: list[Array]) -> None:
        # Each layer's matrix, then its bias.
        self.weights = weights

    @classmethod
    def untrained(cls, widths: list[int], rng: np.random.Generator) -> "Network":
        weights = []
        for inputs, outputs in pairwise(widths):
            weights += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
        weights[-2] *= 0
        return cls([array.astype(np.float32) for array in weights])

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as arrays:
            return cls([array.astype(np.float32) for array in arrays.values()])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *(array.astype(np.float16) for array in self.weights))

    def layers(self, inputs: Array) -> list[Array]:
        """The values at each layer, the inputs first and the outputs last."""
        values = [inputs]
        for index in range(0, len(self.weights), 2):
            value = values[-1] @ self.weights[index]
            value += self.weights[index + 1]
            if index + 2 < len(self.weights):
                np.maximum(value, 0, out=value)
            values.append(value)
        return values

    def gradient(self, layers: list[Array], slope: Array) -> list[Array]:
        """Carries the loss's slope at the outputs back to every weight."""
        gradient: list[Array] = []
        for depth in reversed(range(len(layers) - 1)):
            gradient = [layers[depth].T @ slope, slope.sum(0), *gradient]
            if depth:
                slope = (slope @ self.weights[2 * depth].T) * (layers[depth] > 0)
        return gradient


@cache
def shipped_network() -> Network:
    return Network.load(WEIGHTS)
