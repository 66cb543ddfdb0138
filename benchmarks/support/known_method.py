"""The method to beat: conditional logits on counts of cards, votes and proposals.

One chooses among all Evil teams, the other among the Good seats for Merlin.
"""

from collections.abc import Callable, Sequence

import numpy as np

from games.inference.review import evil_seats
from games.inference.suspicion.observations import columns, observations_of
from games.inference.suspicion.seating import (
    Array,
    evil_members,
    evil_teams,
    mask_of,
    members,
    overlap,
)
from games.rules.state import State

# A game's candidates x features, and which candidate is right.
Choice = tuple[Array, int]
_VOTES, _PROPOSALS, _CARDS = 9 * 2 * 2 * 2 * 3, 3 * 2 * 2 * 3, 4 * 3 * 2 * 4


def _counts(game: State, evil: Array) -> tuple[Array, Array]:
    """Observations x Evil teams x seats: the kinds of vote and of proposal (0 for none)."""
    size, observed = game.board.size, columns(np.array(observations_of(game.board)))
    on, approves, leads = (
        members(masks, size).astype(int)[:, None]
        for masks in (observed.team, observed.approvers, observed.leader)
    )
    aboard = np.minimum(overlap(observed.team, evil), 2).astype(int)[..., None]
    stage = np.minimum(observed.successes + observed.failures, 2)[:, None, None]
    attempt = np.array([0, 0, 0, 1, 2])[observed.rejections][:, None, None]
    is_vote = (1 - observed.is_quest)[:, None, None]
    votes = ((((stage * 3 + attempt) * 2 + on) * 2 + approves) * 2 + leads) * 3 + aboard
    proposals = ((stage * 2 + (attempt == 2)) * 2 + on) * 3 + aboard
    return (1 + votes) * is_vote, (1 + _VOTES + proposals) * is_vote * leads


def _tally(kinds: Array, width: int) -> Array:
    """From candidates x anything to candidates x how often each kind occurs."""
    kinds = kinds.reshape(len(kinds), -1) + width * np.arange(len(kinds))[:, None]
    counts = np.bincount(kinds.ravel(), minlength=width * len(kinds)).reshape(-1, width)
    return counts[:, 1:].astype(np.int8)


def team_choice(game: State) -> Choice:
    size = game.board.size
    teams, observed = evil_teams(size), columns(np.array(observations_of(game.board)))
    aboard = overlap(observed.team, teams).astype(int)
    fits = (aboard >= observed.fails[:, None]).all(0)
    kinds = np.stack(_counts(game, teams)).transpose(2, 0, 1, 3)
    evil = evil_members(size).astype(int)[:, None, None]
    stage = np.where(
        observed.successes == 2, 3, np.minimum(observed.successes + observed.failures, 2)
    )
    cards = (stage * 3 + np.minimum(observed.fails, 2)) * 2 + observed.fails_needed - 1
    cards = (1 + cards[:, None] * 4 + np.minimum(aboard, 3)) * observed.is_quest[:, None]
    width = 1 + _VOTES + _PROPOSALS
    sides = [_tally(kinds * evil, width), _tally(kinds * (1 - evil), width)]
    features = np.hstack([*sides, _tally(cards.T, 1 + _CARDS)])
    return features[fits], teams[fits].tolist().index(mask_of(evil_seats(game)))


def merlin_choice(game: State) -> Choice:
    evil = evil_seats(game)
    good = [seat for seat in game.board.seats if seat not in evil]
    kinds = np.stack(_counts(game, np.array([mask_of(evil)])))[:, :, 0, good].transpose(2, 0, 1)
    return _tally(kinds, 1 + _VOTES + _PROPOSALS), good.index(game.deal.roles.index("merlin"))


def hits(
    choice: Callable[[State], Choice],
    earlier: Sequence[State],
    later: Sequence[State],
    penalty: float = 60,
) -> list[bool]:
    """Fits on the earlier games, and says of each later one whether it is guessed right."""
    choices, truths = zip(*map(choice, earlier), strict=True)
    features = np.concatenate(choices, dtype=np.float32)
    sizes = np.array([len(rows) for rows in choices])
    starts = sizes.cumsum() - sizes
    observed = features[starts + truths].sum(0)
    weights = np.zeros(features.shape[1], np.float32)
    # Newton's method, in short steps at first so that it cannot overshoot.
    for stride in (0.3, 0.3, 0.5, 0.5, 0.7, 1, 1, 1):
        odds = np.exp(features @ weights)
        weighted = features * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
        expected = np.add.reduceat(weighted, starts)
        curvature = features.T @ weighted - expected.T @ expected + penalty * np.eye(len(weights))
        weights += stride * np.linalg.solve(
            curvature, observed - expected.sum(0) - penalty * weights
        )
    return [(rows @ weights).argmax() == truth for rows, truth in map(choice, later)]
