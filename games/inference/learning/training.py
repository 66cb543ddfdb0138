"""The training loop of every network. It needs the `fit` extra, and play never imports it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

import jax
import numpy as np
import optax

from games.inference.learning.network import Weights

Batch = TypeVar("Batch")
# Is told the share of the work that is done.
Progress = Callable[[float], None]


# JAX keeps what it compiles for each loss and shape, so a second fit starts at once.
@partial(jax.jit, static_argnums=0)
def _gradient(loss: Callable[[Weights, Batch], Any], weights: Weights, batch: Batch) -> Any:
    return jax.grad(loss)(weights, batch)


def part_of(progress: Progress | None, index: int, parts: int) -> Progress:
    """The progress of one of several equal parts of the work."""
    return lambda share: progress((index + share) / parts) if progress else None


def train(
    weights: Weights,
    loss: Callable[[Weights, Batch], Any],
    batches: Iterable[Batch],
    steps: int,
    *,
    rate: float = 4e-3,
    decay: float = 0.1,
    averaged_share: float = 0.15,
    progress: Progress | None = None,
) -> Weights:
    """Lowers the loss by AdamW over `steps` batches. The same batches give the same weights.

    A batch is an array or a tuple of them. The loss is compiled anew for each shape of batch, so
    keep to a few. The result is a running average over about `averaged_share` of the steps.
    """
    optimiser = optax.adamw(rate, b2=0.99, eps=1e-6, weight_decay=decay)
    averager = optax.ema(1 - 1 / max(averaged_share * steps, 1))

    # Compiled apart from the gradient, since it is the same for every shape.
    @jax.jit
    def descend(gradient: Weights, weights: Weights, moments: Any, sums: Any) -> Any:
        updates, moments = optimiser.update(gradient, moments, weights)
        weights = optax.apply_updates(weights, updates)
        average, sums = averager.update(weights, sums)
        return average, weights, moments, sums

    average = weights
    moments, sums = jax.jit(optimiser.init)(weights), jax.jit(averager.init)(weights)
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        average, weights, moments, sums = descend(
            _gradient(loss, weights, batch), weights, moments, sums
        )
        if progress:
            progress(step / steps)
    return [np.array(array) for array in average]
