"""What the network is shown: public facts about each seat at each moment, none from later."""

from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np

from games.inference.suspicion.observations import BLANK, columns
from games.inference.suspicion.seating import (
    Archetype,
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

# By name. Each broadcasts to observations x seats.
_Features = dict[str, Array]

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


def seat_features(rows: Array, deck: Sequence[Role]) -> Array:
    """From an array of observations to one of observations x seats x FEATURES."""
    named = _named(rows, len(deck), archetypes_in(deck))
    features = np.empty((len(named), len(rows), len(deck)), np.float32)
    for index, feature in enumerate(named.values()):
        features[index] = feature
    return features.transpose(1, 2, 0)


def _named(rows: Array, size: int, archetypes: list[bool]) -> dict[str, Array | bool]:
    observed = columns(rows)
    seats = SimpleNamespace(
        **{
            name: members(getattr(observed, name), size)
            for name in ("team", "leader", "approvers", "rejecters", "next_leader", "fifth_leader")
        }
    )
    return {
        **{f"deck has {each.name.title()}": archetypes[each] for each in Archetype},
        **{f"{each} players": size == each for each in evil_counts()},
        **{name: feature[:, None] for name, feature in _standing(observed).items()},
        **_conduct(seats),
        **_habits(observed, seats),
        **_loyalties(observed, seats),
        **_deductions(observed, seats, size),
    }


def _before(amounts: Array) -> Array:
    """The running total over the earlier observations."""
    total: Array = amounts.cumsum(0) - amounts
    return total


def _mean_over(chosen: Array, amounts: Array) -> Array:
    mean: Array = (chosen * amounts).sum(-1, keepdims=True) / np.maximum(
        chosen.sum(-1, keepdims=True), 1
    )
    return mean


def _standing(observed: SimpleNamespace) -> _Features:
    earlier = np.tri(len(observed.team), k=-1, dtype=bool)
    contains = earlier & (observed.team[:, None] & observed.team == observed.team)
    clean_quest = (observed.is_quest == 1) & (observed.fails == 0)
    return {
        "is a quest": observed.is_quest,
        "is a quest with no Fail": clean_quest,
        "a Fail": observed.fails >= 1,
        "two Fails": observed.fails >= 2,
        "takes two Fails": observed.fails_needed - 1,
        "approved": observed.approved,
        **{f"{count} rejections": observed.rejections == count for count in range(5)},
        **{f"{count} successes": observed.successes == count for count in range(3)},
        **{f"{count} failures": observed.failures == count for count in range(3)},
        "first quest": observed.successes + observed.failures == 0,
        "team size": np.bitwise_count(observed.team) / 2 - 1.5,
        "team holds one that had no Fail": (contains & clean_quest).any(1),
        "team holds one that had a Fail": (contains & (observed.fails > 0)).any(1),
        "team holds one that was rejected": (contains & (observed.approved == 0)).any(1),
        "unanimous": observed.rejecters == 0,
        "rejections per quest": _before(1 - observed.approved)
        / (1 + _before(observed.is_quest))
        / 2,
    }


def _conduct(seats: SimpleNamespace) -> _Features:
    on, off = seats.team, 1 - seats.team
    vote = seats.approvers - seats.rejecters
    mood = vote.mean(1, keepdims=True)
    return {
        "aboard": on,
        "vote": vote,
        "leads": seats.leader,
        "leads next": seats.next_leader,
        "leads the fifth team": seats.fifth_leader,
        "approves, aboard": on * seats.approvers,
        "rejects, aboard": on * seats.rejecters,
        "approves, left out": off * seats.approvers,
        "rejects, left out": off * seats.rejecters,
        "leads, left out": seats.leader * off,
        "leads and rejects": seats.leader * seats.rejecters,
        "table's vote": mood,
        "votes with the table": vote * mood,
        "vote, if in the minority": vote * (vote * mood < 0),
        "team's vote": _mean_over(on, vote),
        "vote of those left out": _mean_over(off, vote),
        "leader's vote": _mean_over(seats.leader, vote),
        "leader is aboard": _mean_over(seats.leader, on),
        "fifth leader is aboard": _mean_over(seats.fifth_leader, on),
    }


def _habits(observed: SimpleNamespace, seats: SimpleNamespace) -> _Features:
    """How this seat, and all the players, have voted and fared so far."""
    free_vote = ((observed.is_quest == 0) & (observed.rejections < 4))[:, None]
    vote = seats.approvers - seats.rejecters
    features = {}
    for where, there in (("aboard", seats.team), ("left out", 1 - seats.team)):
        occasions = free_vote * there
        leaning = _before(occasions * vote) / (1 + _before(occasions))
        features[f"usual vote when {where}"] = leaning
        features[f"votes as usual when {where}"] = leaning * vote
        features[f"table's usual vote when {where}"] = leaning.mean(1, keepdims=True)
    quests = observed.is_quest[:, None] * seats.team
    failed = (observed.fails > 0)[:, None]
    for name, deeds in {
        "quests with a Fail": quests * failed,
        "quests with no Fail": quests * ~failed,
        "Fails led": failed * seats.leader,
        "Fails approved": failed * seats.approvers * (observed.rejections < 4)[:, None],
        "teams led": free_vote * seats.leader,
    }.items():
        features[name] = count = _before(deeds) / 2
        features[f"team's {name}"] = _mean_over(seats.team, count)
    picked = _before(free_vote * seats.team) / (1 + _before(free_vote))
    last = np.eye(len(vote), k=-1, dtype=np.float32)
    return features | {
        "how often picked": picked,
        "how often the team was picked": _mean_over(seats.team, picked),
        "last vote": last @ vote,
        "was on the last team": last @ seats.team,
    }


def _loyalties(observed: SimpleNamespace, seats: SimpleNamespace) -> _Features:
    """Whether the seat has so far backed, picked and voted with this team and its leader."""
    is_vote = (observed.is_quest == 0)[:, None]
    vote = (seats.approvers - seats.rejecters) * is_vote
    stance = vote - vote.mean(1, keepdims=True)
    picks = seats.team - seats.team.mean(1, keepdims=True)
    others = 1 - np.eye(vote.shape[1], dtype=np.float32)
    features = {}
    for tie, mine, theirs in (
        ("has backed", stance, picks),
        ("has picked", seats.leader * is_vote, picks),
        ("has voted with", stance, stance),
    ):
        ties = np.tanh(_before(mine[:, :, None] * theirs[:, None, :])) * others
        features[f"{tie} the team"] = _mean_over(seats.team[:, None] * others, ties)[..., 0]
        features[f"{tie} the leader"] = _mean_over(seats.leader[:, None], ties)[..., 0]
    return features


def _deductions(observed: SimpleNamespace, seats: SimpleNamespace, size: int) -> _Features:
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
    own_doubt = (own_belief @ overlap(observed.leader, teams)[..., None])[..., 0]
    return {
        "suspected": suspected * 2,
        "team is suspected": _mean_over(seats.team, suspected) * 2,
        "leader is suspected": _mean_over(seats.leader, suspected) * 2,
        "team looks clean": (belief * (aboard == 0)).sum(1, keepdims=True) * 2,
        "team looks clean from this seat": clean * 2,
        "team's merit from this seat": merit,
        "votes by merit": merit * (seats.approvers - seats.rejecters),
        "team cannot be clean from this seat": clean < 0.005,
        "leader is suspected from this seat": own_doubt * 2,
    }


# Read off the code above, so that the names cannot drift from it.
FEATURES = tuple(_named(BLANK, 5, archetypes_in([])))
