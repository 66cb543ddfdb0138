"""From the network's outputs to a weight for every pair of Evil team and Merlin.

For each seat in each observation the network says, once for each role that the seat might have,
how much each of a few hidden facts ("the team has an Evil member", "the leader is Merlin") would
count. A deal's score is the sum over its seats and observations. Percival, Morgana, Mordred and
Oberon are summed out as separate factors, which lets two Evil roles fall on one seat but keeps ten
players quick.

Axes: b games, t observations, e Evil teams, v what Merlin sees, and the seats of m Merlin,
p Percival and g Morgana.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.inference.suspicion.observations import columns
from games.inference.suspicion.seating import (
    Archetype,
    Array,
    evil_counts,
    evil_members,
    evil_teams,
    groups,
    members,
    overlap,
)

_TEAM_FACTS, _PAIR_FACTS = 12, 10
OUTPUTS = 4 * _TEAM_FACTS + _PAIR_FACTS + 1
_GOOD, _EVIL, _MERLIN, _OBERON = (slice(i * _TEAM_FACTS, (i + 1) * _TEAM_FACTS) for i in range(4))
_PERCIVAL, _MORGANA = slice(4 * _TEAM_FACTS, -1), slice(-1, None)
# What a Fail costs a team that cannot have played it. Only a flip or a Lancelot lets it survive.
_UNEXPLAINED_FAIL = 6.0
# A score sums hundreds of outputs, so each must count for little if fitting is to be steady.
_OUTPUT_SCALE = 0.1


class Truth(NamedTuple):
    """For each game: which Evil team it had, what Merlin saw, and each archetype's seat."""

    team: Array
    sight: Array
    seats: Array


@cache
def sights(size: int, with_mordred: bool) -> Array:
    return groups(size, evil_counts()[size] - with_mordred)


@cache
def _sight_fits_team(size: int, with_mordred: bool) -> Array:
    seen = sights(size, with_mordred)
    fits: Array = overlap(evil_teams(size), seen) == np.bitwise_count(seen)
    return fits.astype(float)


@cache
def _pair_fits_team(size: int) -> Array:
    """e x (g, p): Morgana is on the Evil team and Percival is not."""
    evil = evil_members(size).astype(float)
    fits: Array = evil[:, :, None] * (1 - evil[:, None, :])
    return fits.reshape(len(evil), -1)


def _team_facts(rows: Array, evil: Array) -> Array:
    """b x (t, fact) x e."""
    observed = columns(rows)
    aboard = np.maximum(overlap(observed.team, evil), observed.fails[..., None])
    leads = overlap(observed.leader, evil)
    stance = overlap(observed.approvers, evil) - overlap(observed.rejecters, evil)
    outside = overlap(observed.approvers & ~observed.team, evil)
    facts = [
        aboard == 0,
        aboard >= 1,
        aboard >= 2,
        aboard >= 3,
        leads,
        leads * (aboard == 0),
        leads * (aboard >= 2),
        overlap(observed.team & ~observed.tainted, evil) >= 1,
        overlap(observed.next_leader, evil),
        overlap(observed.fifth_leader, evil),
        stance * np.float32(0.4),
        outside * np.float32(0.5),
    ]
    return np.stack(facts, 2, dtype=np.float32).reshape(len(rows), -1, len(evil))


def _pair_facts(rows: Array, size: int, with_morgana: Array) -> Array:
    """b x (t, fact) x (m, g): what Percival sees the two do."""
    observed = columns(rows)
    facts = np.ones((*rows.shape[:2], _PAIR_FACTS, size, size), np.float32)
    for index, masks in enumerate((observed.team, observed.approvers, observed.leader)):
        seats = members(masks, size)
        merlin, morgana = seats[..., None], seats[:, :, None] * with_morgana[:, None, None, None]
        for offset, fact in enumerate((merlin, morgana, merlin * morgana)):
            facts[:, :, 3 * index + offset] = fact
    return facts.reshape(len(rows), -1, size * size)


def _exp(scores: Array) -> Array:
    """Scaled within each game, which changes no probability and cannot overflow."""
    scaled: Array = np.exp(scores - scores.max((1, 2), keepdims=True), dtype=float)
    return scaled


class DealScores:
    """Games of one size, all with or all without Mordred.

    `rows` is b x t observations, `outputs` b x t x seats x OUTPUTS and `archetypes` b x Archetype;
    `counted` (b x t) is 0 for an observation to leave out. One game's arrays can stand for all b.
    """

    def __init__(self, rows: Array, outputs: Array, archetypes: Array, counted: Array) -> None:
        size = self._size = outputs.shape[2]
        self._evil = evil = evil_members(size)
        with_mordred = bool(archetypes[0, Archetype.MORDRED])
        self._gates = np.ones((len(archetypes), OUTPUTS), np.float32)
        for archetype, head in (
            (Archetype.MERLIN, _MERLIN),
            (Archetype.OBERON, _OBERON),
            (Archetype.PERCIVAL, _PERCIVAL),
            (Archetype.MORGANA, _MORGANA),
        ):
            self._gates[:, head] = archetypes[:, archetype, None]
        self._gates = _OUTPUT_SCALE * self._gates[:, None, None, :] * counted[:, :, None, None]
        self._outputs = outputs * self._gates
        self._team_facts = self._sight_facts = _team_facts(rows, evil_teams(size))
        if with_mordred:
            self._sight_facts = _team_facts(rows, sights(size, with_mordred))
        self._pair_facts = _pair_facts(rows, size, archetypes[:, Archetype.MORGANA])
        self._sight_fits = _sight_fits_team(size, with_mordred)

        observed = columns(rows)
        unexplained = np.maximum(
            observed.fails[..., None] - overlap(observed.team, evil_teams(size)), 0
        )
        sides = self._sum(self._team_facts, _EVIL) * evil
        sides += self._sum(self._team_facts, _GOOD) * (1 - evil)
        sides = sides.sum(2) - _UNEXPLAINED_FAIL * (unexplained * counted[..., None]).sum(1)

        self._oberons = _exp(self._sum(self._team_facts, _OBERON)) * evil
        self._merlins = _exp(self._sum(self._sight_facts, _MERLIN))
        pairs = self._sum(self._pair_facts, _PERCIVAL).reshape(-1, size, size, size)
        pairs += self._outputs[..., _MORGANA].sum(1)[:, None]
        pairs = _exp(pairs.reshape(-1, size, size * size))
        self._pairs = pairs * np.tile(1 - np.eye(size), size)

        self._by_merlin = self._sight_fits @ self._merlins
        self._by_pair = _pair_fits_team(size) @ self._pairs.transpose(0, 2, 1)
        self._by_team = _exp(sides[..., None]) * self._oberons.sum(2, keepdims=True) * (1 - evil)
        weights = self._by_team * self._by_merlin * self._by_pair
        self._total = weights.sum((1, 2), keepdims=True)
        # b x e x m. Without Merlin, a team's chance is spread over its Good seats.
        self.chances: Array = weights / self._total

    def _sum(self, facts: Array, head: slice) -> Array:
        """b x cases x seats: each seat's whole score, in each case that `facts` has."""
        outputs = self._outputs[..., head].transpose(0, 1, 3, 2)
        scores: Array = facts.transpose(0, 2, 1) @ outputs.reshape(len(outputs), -1, self._size)
        return scores

    def slope(self, truth: Truth) -> Array:
        """How the log-loss of the true deals changes with each output: expected less true."""
        size, games = self._size, np.arange(len(self.chances))
        merlin, percival, morgana, _, oberon = truth.seats.T
        teams = self.chances.sum(2, keepdims=True)
        oberons = teams * self._oberons / self._oberons.sum(2, keepdims=True)
        share = self._by_team / self._total
        merlins = self._merlins * (self._sight_fits.T @ (share * self._by_pair))
        pairs = self._pairs * ((share * self._by_merlin).transpose(0, 2, 1) @ _pair_fits_team(size))
        pairs = pairs.reshape(-1, size * size, size)
        teams[games, truth.team] -= 1
        oberons[games, truth.team, oberon] -= 1
        merlins[games, truth.sight, merlin] -= 1
        pairs[games, merlin * size + morgana, percival] -= 1

        slope: Array = np.empty_like(self._outputs)
        for head, facts, surplus in (
            (_GOOD, self._team_facts, teams * (1 - self._evil)),
            (_EVIL, self._team_facts, teams * self._evil),
            (_OBERON, self._team_facts, oberons),
            (_MERLIN, self._sight_facts, merlins),
            (_PERCIVAL, self._pair_facts, pairs),
        ):
            by_fact = (facts @ surplus.astype(np.float32)).reshape(*slope.shape[:2], -1, size)
            slope[..., head] = by_fact.transpose(0, 1, 3, 2)
        slope[..., _MORGANA] = pairs.reshape(-1, size, size, size).sum((1, 3))[:, None, :, None]
        slope *= self._gates
        return slope
