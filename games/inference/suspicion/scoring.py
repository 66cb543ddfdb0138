"""From the network's outputs to a weight for every pair of Evil team and Merlin.

For each seat in each observation the network says, once for each role that the seat might have,
how much each of a few hidden facts ("the team has an Evil member", "the leader is Evil") would
count. A deal's score is the sum over its seats and observations. Percival, Morgana, Mordred and
Oberon are summed out as separate factors, which lets two Evil roles fall on one seat but keeps ten
players quick.

The outputs are NumPy's in play and JAX's in fitting, and the same lines score both.

Axes: t observations, c cases (each a choice of observations), e Evil teams, v what Merlin sees,
and the seats of m Merlin, p Percival and g Morgana.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.inference.learning.network import Blueprint
from games.inference.suspicion.features import FEATURES
from games.inference.suspicion.observations import BLANK, columns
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
from games.rules.roles import Side

# What a Fail costs a team that cannot have played it. Only a flip or a Lancelot lets it survive.
_UNEXPLAINED_FAIL = 6.0
# A score sums hundreds of outputs, so each must count for little if fitting is to be steady.
# A quest says far more than a vote.
_VOTE_SCALE, _QUEST_SCALE = 0.1, 0.25


@cache
def sights(size: int, with_mordred: bool) -> Array:
    """Padded with empty ones to the number of Evil teams, so that JAX sees one shape for both."""
    seen = groups(size, evil_counts()[size] - with_mordred)
    return np.pad(seen, (0, len(evil_teams(size)) - len(seen)))


@cache
def _sight_fits_team(size: int, with_mordred: bool) -> Array:
    seen = sights(size, with_mordred)
    fits: Array = (evil_teams(size)[:, None] & seen == seen) & (seen > 0)
    return fits.astype(np.float32)


def _team_facts(rows: Array, evil: Array) -> dict[str, Array]:
    """Each is t x e."""
    observed = columns(rows)
    aboard = np.maximum(overlap(observed.team, evil), observed.fails[:, None])
    leads = overlap(observed.leader, evil)
    stance = overlap(observed.approvers, evil) - overlap(observed.rejecters, evil)
    outside = overlap(observed.approvers & ~observed.team, evil)
    return {
        "no Evil aboard": aboard == 0,
        "Evil aboard": aboard >= 1,
        "two Evil aboard": aboard >= 2,
        "three Evil aboard": aboard >= 3,
        "Evil leads": leads,
        "Evil leads a clean team": leads * (aboard == 0),
        "Evil leads two Evil": leads * (aboard >= 2),
        "untainted Evil aboard": overlap(observed.team & ~observed.tainted, evil) >= 1,
        "cleared Evil aboard": overlap(observed.team & observed.cleared, evil) >= 1,
        "Evil brought in": overlap(observed.team & ~observed.last_team, evil) >= 1,
        "Evil dropped": overlap(observed.last_team & ~observed.team, evil) >= 1,
        "two Evil are tainted": overlap(observed.tainted, evil) >= 2,
        "Evil leads next": overlap(observed.next_leader, evil),
        "Evil leads the fifth team": overlap(observed.fifth_leader, evil),
        "Evil's votes": stance * np.float32(0.4),
        "Evil left out who approve": outside * np.float32(0.5),
    }


def _pair_facts(rows: Array, size: int, with_morgana: Array) -> dict[str, Array]:
    """What Percival sees the two do. Each broadcasts to t x m x g."""
    observed = columns(rows)
    facts: dict[str, Array] = {}
    for deed, masks in (
        ("aboard", observed.team),
        ("approving", observed.approvers),
        ("leading", observed.leader),
    ):
        seats = members(masks, size)
        merlin, morgana = seats[:, :, None], seats[:, None] * with_morgana[:, None, None]
        facts |= {f"Merlin {deed}": merlin, f"Morgana {deed}": morgana}
        facts[f"both {deed}"] = merlin * morgana
    return facts


def _stacked(facts: dict[str, Array], *shape: int) -> Array:
    """t x facts x the other axes as one."""
    stack = np.empty((shape[0], len(facts), *shape[1:]), np.float32)
    for index, fact in enumerate(facts.values()):
        stack[:, index] = fact
    return stack.reshape(shape[0], len(facts), -1)


_TEAM_FACTS = tuple(_team_facts(BLANK, evil_teams(5)))
_PAIR_FACTS = tuple(_pair_facts(BLANK, 5, np.ones(1)))
# For each role that a seat might have, the facts that the network weighs.
_HEADS: list[tuple[Side | Archetype, tuple[str, ...]]] = [
    (Side.GOOD, _TEAM_FACTS),
    (Side.EVIL, _TEAM_FACTS),
    (Archetype.MERLIN, _TEAM_FACTS),
    (Archetype.OBERON, _TEAM_FACTS),
    (Archetype.MORGANA, _TEAM_FACTS),
    (Archetype.PERCIVAL, _TEAM_FACTS),
    (Archetype.PERCIVAL, _PAIR_FACTS),
]
_OUTPUTS = tuple(f"as {role.name.title()}: {fact}" for role, facts in _HEADS for fact in facts)
_HEAD_ENDS = np.cumsum([len(facts) for _, facts in _HEADS]).tolist()
BLUEPRINT = Blueprint("suspicion", FEATURES, _OUTPUTS)


class Facts(NamedTuple):
    """All that scoring needs besides the network's outputs."""

    by_team: Array
    by_sight: Array
    by_pair: Array
    unexplained_fails: Array
    sight_fits_team: Array
    # t x outputs: how much each counts, which is 0 for a role that is not in the deck.
    scales: Array

    @classmethod
    def of(cls, rows: Array, size: int, archetypes: Array) -> "Facts":
        """`archetypes` has a row for each observation, or one for all. All agree on Mordred."""
        teams, with_mordred = evil_teams(size), bool(archetypes[0, Archetype.MORDRED])
        shape = len(rows), len(teams)
        by_team = by_sight = _stacked(_team_facts(rows, teams), *shape)
        if with_mordred:
            by_sight = _stacked(_team_facts(rows, sights(size, with_mordred)), *shape)
        by_pair = _pair_facts(rows, size, archetypes[:, Archetype.MORGANA])
        observed = columns(rows)
        unexplained = np.maximum(observed.fails[:, None] - overlap(observed.team, teams), 0)
        scale = np.where(observed.is_quest, _QUEST_SCALE, _VOTE_SCALE).astype(np.float32)
        scales = scale[:, None].repeat(len(_OUTPUTS), 1)
        for (role, facts), end in zip(_HEADS, _HEAD_ENDS, strict=True):
            if isinstance(role, Archetype):
                scales[:, end - len(facts) : end] *= archetypes[:, role, None]
        return cls(
            by_team,
            by_sight,
            _stacked(by_pair, len(rows), size, size),
            unexplained.astype(np.float32),
            _sight_fits_team(size, with_mordred),
            scales,
        )


class DealScores(NamedTuple):
    """A deal's score is the sum of its entry in each but the last."""

    teams: Array  # c x e
    merlins: Array  # c x m x v
    oberons: Array  # c x seats x e
    morganas: Array  # c x g x e
    percivals: Array  # c x p x e
    pairs: Array  # c x p x m x g
    sight_fits_team: Array


def deal_scores(facts: Facts, outputs: Array, counted: Array) -> DealScores:
    """`outputs` is t x seats x outputs, and `counted` (c x t) is 1 for a case's observations."""
    xp, size = outputs.__array_namespace__(), outputs.shape[1]
    heads = xp.split(outputs * facts.scales[:, None], _HEAD_ENDS[:-1], axis=2)
    good, evil, merlin, oberon, morgana, percival, pair = heads

    def total(scores: Array) -> Array:
        """Less the case's highest, which changes no chance and keeps `exp` from overflowing."""
        sums = counted @ scores.reshape(len(scores), -1)
        lowered: Array = (sums - sums.max(1, keepdims=True)).reshape(-1, *scores.shape[1:])
        return lowered

    # As if all were Good, and then what each Evil seat changes.
    sides = good.sum(1)[..., None] + (evil - good).transpose(0, 2, 1) @ evil_members(size).T
    return DealScores(
        total((sides * facts.by_team).sum(1) - _UNEXPLAINED_FAIL * facts.unexplained_fails),
        total(merlin @ facts.by_sight),
        total(oberon @ facts.by_team),
        total(morgana @ facts.by_team),
        total(percival @ facts.by_team),
        total(pair @ facts.by_pair).reshape(-1, size, size, size),
        facts.sight_fits_team,
    )


def weights_of(scores: DealScores) -> Array:
    """c x e x m: the sum of exp(score) over the deals with that Evil team and Merlin."""
    xp, size = scores.teams.__array_namespace__(), scores.pairs.shape[1]
    cases, evil = len(scores.teams), evil_members(size).T
    by_team = xp.exp(scores.teams) * (xp.exp(scores.oberons) * evil).sum(1)
    by_merlin = xp.exp(scores.merlins) @ scores.sight_fits_team.T
    morganas, percivals = xp.exp(scores.morganas) * evil, xp.exp(scores.percivals) * (1 - evil)
    placings = (percivals[:, :, None] * morganas[:, None]).reshape(cases, size * size, -1)
    # Percival is not Merlin.
    pairs = xp.exp(scores.pairs) * (1 - np.eye(size))[:, :, None]
    by_pair = pairs.transpose(0, 2, 1, 3).reshape(cases, size, -1) @ placings
    weights: Array = by_team[:, None] * by_merlin * by_pair * (1 - evil)
    return weights.transpose(0, 2, 1)


def chances_of(scores: DealScores) -> Array:
    """c x e x m. Without Merlin, a team's chance is spread over its Good seats."""
    weights = weights_of(scores)
    chances: Array = weights / weights.sum((1, 2), keepdims=True)
    return chances
