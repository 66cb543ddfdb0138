"""What the network is shown: public facts about each seat at each moment, none from later."""

from types import SimpleNamespace

import numpy as np

from games.inference.suspicion.observations import columns
from games.inference.suspicion.seating import (
    Array,
    archetypes_in,
    evil_counts,
    evil_members,
    evil_teams,
    groups,
    members,
    overlap,
)
from games.rules.roles import Role

# Roughly how often a team with 0 to 4 Evil members (rows) plays 0 to 4 Fails (columns).
_FAIL_CHANCES = np.array(
    [
        [1, 1e-4, 1e-4, 1e-4, 1e-4],
        [0.3, 0.7, 1e-4, 1e-4, 1e-4],
        [0.25, 0.5, 0.25, 1e-4, 1e-4],
        [0.2, 0.4, 0.3, 0.1, 1e-4],
        [0.2, 0.3, 0.3, 0.1, 0.1],
    ]
)


def seat_features(rows: Array, deck: tuple[Role, ...]) -> Array:
    """From an array of observations to one of observations x seats x features."""
    size, observed = len(deck), columns(rows)
    seats = SimpleNamespace(
        **{
            name: members(getattr(observed, name), size)
            for name in ("team", "leader", "approvers", "rejecters", "next_leader", "fifth_leader")
        }
    )
    facts: list[Array | bool] = [
        *archetypes_in(deck),
        *(size == each for each in evil_counts()),
        *(fact[:, None] for fact in _standing(observed)),
        *_conduct(seats),
        *_habits(observed, seats),
        *_loyalties(observed, seats),
        *_deductions(observed, seats, size),
    ]
    features = np.empty((len(facts), len(rows), size), np.float32)
    for index, fact in enumerate(facts):
        features[index] = fact
    return features.transpose(1, 2, 0)


def _before(amounts: Array) -> Array:
    """The running total over the earlier observations."""
    total: Array = amounts.cumsum(0) - amounts
    return total


def _mean_over(chosen: Array, amounts: Array) -> Array:
    mean: Array = (chosen * amounts).sum(-1, keepdims=True) / np.maximum(
        chosen.sum(-1, keepdims=True), 1
    )
    return mean


def _standing(observed: SimpleNamespace) -> list[Array]:
    earlier = np.tri(len(observed.team), k=-1, dtype=bool)
    contains = earlier & (observed.team[:, None] & observed.team == observed.team)
    clean_quest = (observed.is_quest == 1) & (observed.fails == 0)
    return [
        observed.is_quest,
        clean_quest,
        observed.fails >= 1,
        observed.fails >= 2,
        observed.fails_needed - 1,
        observed.approved,
        *(observed.rejections == count for count in range(5)),
        *(observed.successes == count for count in range(3)),
        *(observed.failures == count for count in range(3)),
        observed.successes + observed.failures == 0,
        np.bitwise_count(observed.team) / 2 - 1.5,
        (contains & clean_quest).any(1),
        (contains & (observed.fails > 0)).any(1),
        (contains & (observed.approved == 0)).any(1),
        observed.rejecters == 0,
        _before(1 - observed.approved) / (1 + _before(observed.is_quest)) / 2,
    ]


def _conduct(seats: SimpleNamespace) -> list[Array]:
    on, off = seats.team, 1 - seats.team
    vote = seats.approvers - seats.rejecters
    mood = vote.mean(1, keepdims=True)
    return [
        on,
        vote,
        seats.leader,
        seats.next_leader,
        seats.fifth_leader,
        on * seats.approvers,
        on * seats.rejecters,
        off * seats.approvers,
        off * seats.rejecters,
        seats.leader * off,
        seats.leader * seats.rejecters,
        mood,
        vote * mood,
        vote * (vote * mood < 0),
        _mean_over(on, vote),
        _mean_over(off, vote),
        _mean_over(seats.leader, vote),
        _mean_over(seats.leader, on),
        _mean_over(seats.fifth_leader, on),
    ]


def _habits(observed: SimpleNamespace, seats: SimpleNamespace) -> list[Array]:
    """How this seat, and all the players, have voted and fared so far."""
    free_vote = ((observed.is_quest == 0) & (observed.rejections < 4))[:, None]
    vote = seats.approvers - seats.rejecters
    facts = []
    for occasions in (free_vote * seats.team, free_vote * (1 - seats.team)):
        leaning = _before(occasions * vote) / (1 + _before(occasions))
        facts += [leaning, leaning * vote, leaning.mean(1, keepdims=True)]
    quests = observed.is_quest[:, None] * seats.team
    failed = (observed.fails > 0)[:, None]
    for deeds in (
        quests * failed,
        quests * ~failed,
        failed * seats.leader,
        failed * seats.approvers * (observed.rejections < 4)[:, None],
        free_vote * seats.leader,
    ):
        count = _before(deeds) / 2
        facts += [count, _mean_over(seats.team, count)]
    picked = _before(free_vote * seats.team) / (1 + _before(free_vote))
    last = np.eye(len(vote), k=-1, dtype=np.float32)
    return [*facts, picked, _mean_over(seats.team, picked), last @ vote, last @ seats.team]


def _loyalties(observed: SimpleNamespace, seats: SimpleNamespace) -> list[Array]:
    """Whether the seat has so far backed, picked and voted with this team and its leader."""
    is_vote = (observed.is_quest == 0)[:, None]
    vote = (seats.approvers - seats.rejecters) * is_vote
    stance = vote - vote.mean(1, keepdims=True)
    picks = seats.team - seats.team.mean(1, keepdims=True)
    others = 1 - np.eye(vote.shape[1], dtype=np.float32)
    facts = []
    for mine, theirs in ((stance, picks), (seats.leader * is_vote, picks), (stance, stance)):
        ties = np.tanh(_before(mine[:, :, None] * theirs[:, None, :])) * others
        facts += [_mean_over(seats.team[:, None] * others, ties)[..., 0]]
        facts += [_mean_over(seats.leader[:, None], ties)[..., 0]]
    return facts


def _deductions(observed: SimpleNamespace, seats: SimpleNamespace, size: int) -> list[Array]:
    """What the Fails alone suggest: to a spectator, and to this seat if it is Good."""
    teams, evil = evil_teams(size), evil_members(size)
    aboard = overlap(observed.team, teams)
    fit = np.log(_FAIL_CHANCES[aboard, observed.fails[:, None]]) * observed.is_quest[:, None]
    belief = np.exp(_before(fit))
    belief /= belief.sum(1, keepdims=True)
    suspected, trusted = belief @ evil, belief @ (1 - evil)
    own_belief = belief[:, None, :] * (1 - evil.T) / trusted[..., None]
    clean = (own_belief @ (aboard == 0)[..., None])[..., 0]
    best = np.empty_like(clean)
    team_sizes = np.bitwise_count(observed.team)
    for team_size in set(team_sizes.tolist()):
        rows = team_sizes == team_size
        best[rows] = (own_belief[rows] @ (overlap(teams, groups(size, team_size)) == 0)).max(-1)
    merit = clean / best
    return [
        suspected * 2,
        _mean_over(seats.team, suspected) * 2,
        _mean_over(seats.leader, suspected) * 2,
        (belief * (aboard == 0)).sum(1, keepdims=True) * 2,
        clean * 2,
        merit,
        merit * (seats.approvers - seats.rejecters),
        clean < 0.005,
        (own_belief @ overlap(observed.leader, teams)[..., None])[..., 0] * 2,
    ]
