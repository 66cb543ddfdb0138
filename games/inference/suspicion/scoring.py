"""From the network's outputs to a weight for every pair of Evil team and Merlin.

For each seat in each round the network says, once for each part that the seat might play, how much
each of a few hidden facts ("the team has an Evil member", "the leader is Merlin") would count. A
deal's score is the sum over its seats and rounds. Percival, Morgana, Mordred and Oberon are summed
out as separate factors, which lets two Evil parts fall on one seat but keeps ten players quick.

Axes: b games, t rounds, e Evil teams, v what Merlin sees, and the seats of m Merlin, p Percival
and g Morgana.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.inference.suspicion.features import columns
from games.inference.suspicion.parts import Part
from games.inference.suspicion.seating import (
    Array,
    evil_members,
    evil_teams,
    groups,
    members,
    overlap,
)
from games.rules.deal import EVIL_SEATS

_TEAM_FACTS, _PAIR_FACTS = 12, 10
OUTPUTS = 4 * _TEAM_FACTS + _PAIR_FACTS + 1
_GOOD, _EVIL, _MERLIN, _OBERON = (slice(i * _TEAM_FACTS, (i + 1) * _TEAM_FACTS) for i in range(4))
_PERCIVAL, _MORGANA = slice(4 * _TEAM_FACTS, -1), slice(-1, None)
# What a Fail costs a team that cannot have played it. Only Excalibur or a Lancelot lets it survive.
_UNEXPLAINED_FAIL = 6.0
# A score sums hundreds of outputs, so each must count for little if fitting is to be steady.
_OUTPUT_SCALE = 0.1


class Truth(NamedTuple):
    """For each game: the index of its Evil team and of what Merlin saw, and each part's seat."""

    team: Array
    sight: Array
    seats: Array


@cache
def sights(size: int, with_mordred: bool) -> Array:
    return groups(size, EVIL_SEATS[size] - with_mordred)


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


def _team_facts(table: Array, evil: Array) -> Array:
    """b x (t, fact) x e."""
    rounds = columns(table)
    aboard = np.maximum(overlap(rounds.team, evil), rounds.fails[..., None])
    leads = overlap(rounds.leader, evil)
    stance = overlap(rounds.approvers, evil) - overlap(rounds.rejecters, evil)
    outside = overlap(rounds.approvers & ~rounds.team, evil)
    facts = [
        aboard == 0,
        aboard >= 1,
        aboard >= 2,
        aboard >= 3,
        leads,
        leads * (aboard == 0),
        leads * (aboard >= 2),
        overlap(rounds.team & ~rounds.tainted, evil) >= 1,
        overlap(rounds.next_leader, evil),
        overlap(rounds.fifth_leader, evil),
        stance * np.float32(0.4),
        outside * np.float32(0.5),
    ]
    return np.stack(facts, 2, dtype=np.float32).reshape(len(table), -1, len(evil))


def _pair_facts(table: Array, size: int, with_morgana: Array) -> Array:
    """b x (t, fact) x (m, g): what Percival sees the two do."""
    rounds = columns(table)
    facts = np.ones((*table.shape[:2], _PAIR_FACTS, size, size), np.float32)
    for index, masks in enumerate((rounds.team, rounds.approvers, rounds.leader)):
        seats = members(masks, size)
        merlin, morgana = seats[..., None], seats[:, :, None] * with_morgana[:, None, None, None]
        for offset, fact in enumerate((merlin, morgana, merlin * morgana)):
            facts[:, :, 3 * index + offset] = fact
    return facts.reshape(len(table), -1, size * size)


def _exp(scores: Array) -> Array:
    """Scaled within each game, which changes no probability and cannot overflow."""
    scaled: Array = np.exp(scores - scores.max((1, 2), keepdims=True), dtype=float)
    return scaled


class Scoring:
    """Games of one size, all with or all without Mordred.

    `table` is b x t rounds, `outputs` b x t x seats x OUTPUTS and `parts` b x Part; `counted`
    (b x t) is 0 for a round to leave out. One game's arrays can stand for all b.
    """

    def __init__(self, table: Array, outputs: Array, parts: Array, counted: Array) -> None:
        size = self._size = outputs.shape[2]
        self._evil = evil = evil_members(size)
        with_mordred = bool(parts[0, Part.MORDRED])
        self._gates = np.ones((len(parts), OUTPUTS), np.float32)
        for part, head in (
            (Part.MERLIN, _MERLIN),
            (Part.OBERON, _OBERON),
            (Part.PERCIVAL, _PERCIVAL),
            (Part.MORGANA, _MORGANA),
        ):
            self._gates[:, head] = parts[:, part, None]
        self._gates = _OUTPUT_SCALE * self._gates[:, None, None, :] * counted[:, :, None, None]
        self._outputs = outputs * self._gates
        self._team_facts = self._sight_facts = _team_facts(table, evil_teams(size))
        if with_mordred:
            self._sight_facts = _team_facts(table, sights(size, with_mordred))
        self._pair_facts = _pair_facts(table, size, parts[:, Part.MORGANA])
        self._sight_fits = _sight_fits_team(size, with_mordred)

        rounds = columns(table)
        unexplained = np.maximum(
            rounds.fails[..., None] - overlap(rounds.team, evil_teams(size)), 0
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
        """b x cases x seats: each seat's score over all rounds, in each case that `facts` has."""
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
