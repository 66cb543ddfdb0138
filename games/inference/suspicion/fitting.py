"""Fitting the network to finished games, by the likelihood of their true deals."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import ArrayLike

from games.inference.learning.network import Network, Weights, averaged, first_weights, forward
from games.inference.learning.training import Progress, part_of, train
from games.inference.suspicion.features import seat_features
from games.inference.suspicion.observations import observations_of
from games.inference.suspicion.scoring import BLUEPRINT, Facts, deal_scores, sights, weights_of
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

# Networks that are fitted apart and then averaged, since each is wrong in its own way.
MEMBERS = 3
HIDDEN = [96, 64]
EPOCHS = 18
DECAY = 0.3
DROPOUT = 0.1
# Games are packed end to end into batches with room for this many, so that JAX compiles the loss
# once for each number of players.
GAMES, OBSERVATIONS = 36, 352
# Each game also counts, by this share, as cut short at random: the chances must hold in mid-game.
CUT_SHORT = 0.3


class Example(NamedTuple):
    rows: Array
    features: Array
    archetypes: list[bool]
    team: int
    sight: int
    seats: list[int]


class _Batch(NamedTuple):
    features: Array
    # Observations x features: 0 for one that is dropped out.
    kept: Array
    facts: Facts
    counted: Array
    # For each case: its share of the loss, and its true deal.
    share: Array
    team: Array
    sight: Array
    seats: Array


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


def fit(examples: list[Example], progress: Progress | None = None) -> Network:
    """The same games give the same network."""
    members = [
        _fit_member(examples, np.random.default_rng(index), part_of(progress, index, MEMBERS))
        for index in range(MEMBERS)
    ]
    return Network(BLUEPRINT, averaged(members))


def _fit_member(examples: list[Example], rng: np.random.Generator, progress: Progress) -> Weights:
    packs = [pack for _ in range(EPOCHS) for pack in _packs(examples, rng)]
    first, batches = first_weights(BLUEPRINT, HIDDEN, rng), (_batch(pack, rng) for pack in packs)
    return train(first, _loss, batches, len(packs), decay=DECAY, progress=progress)


def _packs(examples: list[Example], rng: np.random.Generator) -> Iterator[list[Example]]:
    """Every game once, among others that can be scored with it."""
    alike: dict[tuple[int, bool], list[list[Example]]] = defaultdict(lambda: [[]])
    for index in rng.permutation(len(examples)):
        example = examples[index]
        packs = alike[example.features.shape[1], example.archetypes[Archetype.MORDRED]]
        length = sum(len(each.rows) for each in (*packs[-1], example))
        if len(packs[-1]) == GAMES or length > OBSERVATIONS:
            packs.append([])
        packs[-1].append(example)
    packs = [pack for each in alike.values() for pack in each]
    return (packs[index] for index in rng.permutation(len(packs)))


def _batch(pack: list[Example], rng: np.random.Generator) -> _Batch:
    lengths = np.array([len(each.rows) for each in pack])
    starts = lengths.cumsum() - lengths
    rows = _padded(np.concatenate([each.rows for each in pack]), OBSERVATIONS)
    features = _padded(np.concatenate([each.features for each in pack]), OBSERVATIONS)
    archetypes = np.repeat([each.archetypes for each in pack], lengths, 0)
    kept = rng.random((OBSERVATIONS, features.shape[2]), np.float32) > DROPOUT

    def cases(whole: ArrayLike, cut_short: ArrayLike | None = None) -> Array:
        both = whole, whole if cut_short is None else cut_short
        return np.concatenate([_padded(np.array(each), GAMES) for each in both])

    at = np.arange(OBSERVATIONS)
    ends = cases(starts + lengths, starts + rng.integers(1, lengths + 1))
    return _Batch(
        features=features,
        kept=kept / np.float32(1 - DROPOUT),
        facts=Facts.of(rows, features.shape[1], _padded(archetypes, OBSERVATIONS)),
        counted=((cases(starts)[:, None] <= at) & (at < ends[:, None])).astype(np.float32),
        share=cases([1 - CUT_SHORT] * len(pack), [CUT_SHORT] * len(pack)),
        team=cases([each.team for each in pack]),
        sight=cases([each.sight for each in pack]),
        seats=cases([each.seats for each in pack]),
    )


def _padded(array: Array, length: int) -> Array:
    return np.concatenate([array, np.zeros((length - len(array), *array.shape[1:]), array.dtype)])


def _loss(weights: Weights, batch: _Batch) -> jax.Array:
    outputs = forward(weights, batch.features * batch.kept[:, None])
    scores = deal_scores(batch.facts, outputs, batch.counted)
    case = np.arange(len(batch.counted))
    merlin, percival, morgana, _, oberon = batch.seats.T
    true_score = (
        scores.teams[case, batch.team]
        + scores.oberons[case, oberon, batch.team]
        + scores.morganas[case, morgana, batch.team]
        + scores.percivals[case, percival, batch.team]
        + scores.merlins[case, merlin, batch.sight]
        + scores.pairs[case, percival, merlin, morgana]
    )
    return jnp.dot(batch.share, jnp.log(weights_of(scores).sum((1, 2))) - true_score)
