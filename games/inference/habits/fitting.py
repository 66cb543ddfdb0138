"""Fitting the habits to the moves of finished games, each as its maker saw it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from games.inference.decisions import Decision, decisions
from games.inference.habits.beliefs import beliefs_of
from games.inference.habits.blueprints import FAILING, HABITS, PROPOSING, VOTING
from games.inference.habits.features import FEATURES, place_of, possible_teams, team_features
from games.inference.learning.network import Blueprint, Network, Weights, first_weights, forward
from games.inference.learning.training import train
from games.inference.suspicion.seating import Array, mask_of
from games.rules.moves import CastVote, PlayCard, Propose
from games.rules.roles import Side
from games.rules.state import State

# A proposal is set against a random few of the other teams, which fits the same odds as all would.
TEAMS_COMPARED = 16


class _Recipe(NamedTuple):
    hidden: list[int]
    epochs: int
    batch: int
    decay: float


_RECIPES = {
    PROPOSING: _Recipe([64, 32], 6, 64, 0.1),
    VOTING: _Recipe([64, 32], 6, 256, 0.1),
    FAILING: _Recipe([32], 15, 64, 1),
}


class Deed(NamedTuple):
    habit: Blueprint
    # For a proposal, a row for each team compared, the chosen one first. Otherwise one row.
    features: Array
    # For a proposal, how many of the rows are real. Otherwise 1 for Approve, or for Fail.
    label: int


def deeds_in(steps: Sequence[State], model: Network, rng: np.random.Generator) -> Iterator[Deed]:
    """`model` is that of who is Evil. A Good player's deed is also that of someone Good."""
    for decision in decisions(steps):
        move, proposal = decision.move, decision.view.board.proposal
        if isinstance(move, Propose):
            assert move.quest is not None
            is_other = possible_teams(decision.view.board, move.quest) != mask_of(move.team)
            chosen = (is_other + rng.random(len(is_other))).argsort()[:TEAMS_COMPARED]
            for rows in _features(decision, model, move.quest, chosen):
                yield Deed(PROPOSING, np.resize(rows, (TEAMS_COMPARED, len(FEATURES))), len(rows))
        elif isinstance(move, CastVote | PlayCard):
            assert proposal is not None
            chosen = np.array([place_of(decision.view.board, proposal.team, proposal.quest)])
            for [row] in _features(decision, model, proposal.quest, chosen):
                if isinstance(move, CastVote):
                    yield Deed(VOTING, row, move.approve)
                else:
                    yield Deed(FAILING, row, not move.success)


def _features(decision: Decision, model: Network, quest: int, chosen: Array) -> Array:
    board, me = decision.view.board, decision.view.me
    features = team_features(board, me, beliefs_of(board, me, model), quest, chosen)
    return features[: 2 if me.side is Side.GOOD else 1].astype(np.float16)


def fit_habits(games: Iterable[Sequence[State]], model: Network) -> list[Network]:
    """From the steps of each game. The same games give the same networks."""
    rng = np.random.default_rng(0)
    deeds = [deed for steps in games for deed in deeds_in(steps, model, rng)]
    return [_fit(habit, [each for each in deeds if each.habit is habit], rng) for habit in HABITS]


def _fit(habit: Blueprint, deeds: list[Deed], rng: np.random.Generator) -> Network:
    recipe = _RECIPES[habit]
    weights = first_weights(habit, recipe.hidden, rng)
    if not deeds:
        return Network(habit, weights)
    features, labels = np.array([d.features for d in deeds]), np.array([d.label for d in deeds])
    steps = -(-recipe.epochs * len(deeds) // recipe.batch)
    order = np.concatenate([rng.permutation(len(deeds)) for _ in range(recipe.epochs)])
    weights = train(
        weights,
        _team_loss if habit is PROPOSING else _yes_or_no_loss,
        ((features[each], labels[each]) for each in np.resize(order, (steps, recipe.batch))),
        steps,
        decay=recipe.decay,
    )
    return Network(habit, weights)


def _team_loss(weights: Weights, batch: tuple[Array, Array]) -> jax.Array:
    features, counts = batch
    is_real = jnp.arange(TEAMS_COMPARED) < counts[:, None]
    scores = jnp.where(is_real, forward(weights, features)[..., 0], -jnp.inf)
    return -jax.nn.log_softmax(scores)[:, 0].mean()


def _yes_or_no_loss(weights: Weights, batch: tuple[Array, Array]) -> jax.Array:
    features, labels = batch
    losses: jax.Array = optax.sigmoid_binary_cross_entropy(forward(weights, features)[:, 0], labels)
    return losses.mean()
