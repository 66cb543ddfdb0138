"""Fitting the network to finished games, by the likelihood of their true deals."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from games.inference.suspicion.features import seat_features
from games.inference.suspicion.network import Network
from games.inference.suspicion.observations import Observation, observations_of
from games.inference.suspicion.scoring import OUTPUTS, DealScores, Truth, sights
from games.inference.suspicion.seating import (
    Archetype,
    Array,
    archetypes_in,
    evil_teams,
    index_of,
    mask_of,
)
from games.rules.roles import Side
from games.rules.state import State

HIDDEN = [96, 64]
EPOCHS = 24
BATCH = 32
RATE = 4e-3
DECAY = 0.2
DROPOUT = 0.05
# The share of games cut short at random, so that the chances hold in mid-game too.
CUT_SHORT = 0.3
# The weights kept are a running average over about this many steps.
AVERAGED_STEPS = 1000
# Scores are shrunk by this: a fit is a little too sure of games that it has not seen.
CAUTION = 0.95


class Example(NamedTuple):
    rows: Array
    features: Array
    archetypes: list[bool]
    team: int
    sight: int
    seats: list[int]


def example_of(game: State) -> Example | None:
    """None for a game with no vote, or whose sides changed."""
    board, roles = game.board, game.board.roles(game.deal.roles)
    observed = observations_of(board)
    if not observed or any(each.lancelots_swapped for each in observed):
        return None
    evil = mask_of(seat for seat, role in enumerate(roles) if role.side is Side.EVIL)
    mordred = index_of(Archetype.MORDRED, roles)
    seen = evil if mordred is None else evil - (1 << mordred)
    rows = np.array(observed, np.int16)
    return Example(
        rows=rows,
        features=seat_features(rows, board.roles(board.deck)).astype(np.float16, order="C"),
        archetypes=archetypes_in(roles),
        team=evil_teams(board.size).tolist().index(evil),
        sight=sights(board.size, mordred is not None).tolist().index(seen),
        seats=[index_of(archetype, roles) or 0 for archetype in Archetype],
    )


def _batches(examples: list[Example], rng: np.random.Generator) -> Iterator[list[Example]]:
    """Games that can be scored together, of much the same length."""
    alike = defaultdict(list)
    for example in sorted(examples, key=lambda each: len(each.rows) + rng.normal(0, 2)):
        alike[example.features.shape[1], example.archetypes[Archetype.MORDRED]].append(example)
    cut = [games[at : at + BATCH] for games in alike.values() for at in range(0, len(games), BATCH)]
    return (cut[index] for index in rng.permutation(len(cut)))


def fit(examples: list[Example], progress: Callable[[float], None] | None = None) -> Network:
    """Adam with weight decay. The same games give the same network."""
    rng = np.random.default_rng(0)
    network = Network.untrained([examples[0].features.shape[2], *HIDDEN, OUTPUTS], rng)
    means, squares, kept = ([np.zeros_like(each) for each in network.weights] for _ in range(3))
    passes = [batch for _ in range(EPOCHS) for batch in _batches(examples, rng)]
    for step, batch in enumerate(passes, 1):
        gradient = _gradient(network, batch, rng)
        for weight, slope, mean, square, average in zip(
            network.weights, gradient, means, squares, kept, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= RATE * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6) + DECAY * weight)
            average += (weight - average) / min(AVERAGED_STEPS, 1 + step / 4)
        if progress:
            progress(step / len(passes))
    for last_layer in kept[-2:]:
        last_layer *= CAUTION
    return Network(kept)


def _gradient(network: Network, batch: list[Example], rng: np.random.Generator) -> list[Array]:
    lengths = np.array([len(each.rows) for each in batch])
    lengths = np.where(rng.random(len(batch)) < CUT_SHORT, rng.integers(1, lengths + 1), lengths)
    cuts = list(zip(batch, lengths, strict=True))
    counted = np.arange(lengths.max()) < lengths[:, None]
    rows = np.zeros((*counted.shape, len(Observation._fields)), np.int16)
    rows[counted] = np.concatenate([each.rows[:length] for each, length in cuts])
    features = np.concatenate([each.features[:length] for each, length in cuts], dtype=np.float32)
    observed, size, width = features.shape
    features *= (rng.random((observed, 1, width)) > DROPOUT) / np.float32(1 - DROPOUT)
    layers = network.layers(features.reshape(-1, width))
    outputs = np.zeros((*counted.shape, size, OUTPUTS), np.float32)
    outputs[counted] = layers[-1].reshape(observed, size, OUTPUTS)
    scores = DealScores(rows, outputs, np.array([each.archetypes for each in batch]), counted)
    truth = Truth(*(np.array([getattr(each, name) for each in batch]) for name in Truth._fields))
    return network.gradient(layers, scores.slope(truth)[counted].reshape(-1, OUTPUTS))
