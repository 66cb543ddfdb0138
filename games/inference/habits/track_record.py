"""What everyone has seen each seat do, summed up for the features."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.inference.suspicion.observations import Observation, columns
from games.inference.suspicion.seating import Array, members

TRAITS = (
    "quests_passed",
    "quests_failed",
    "has_been_on_a_failed_quest",
    "has_never_gone",
    "on_last_quest_that_passed",
    "on_last_quest_that_failed",
    "on_last_team",
    "last_vote",
    "share_of_teams_on",
    "approved_failed_quests",
    "approves_when_on",
    "approves_when_off",
)
TIES = ("picked_by_me", "on_my_last_team", "picked_me", "backed_by_me", "votes_with_me")


class TrackRecord(NamedTuple):
    # Seats x TRAITS.
    traits: Array
    # My seat x their seat x TIES.
    ties: Array
    # Masks of teams.
    passed: Array
    failed: Array
    rejected: Array


@lru_cache(maxsize=16)
def track_record(size: int, observed: tuple[Observation, ...]) -> TrackRecord:
    rows = columns(np.array(observed, np.int16).reshape(-1, len(Observation._fields)))
    on, leads = members(rows.team, size), members(rows.leader, size)
    votes = members(rows.approvers, size) - members(rows.rejecters, size)
    is_vote, is_failed = rows.is_quest == 0, rows.fails > 0
    is_passed, is_free = ~is_vote & ~is_failed, is_vote & (rows.rejections < 4)
    passed, failed = on[is_passed], on[is_failed]
    teams, leaders, votes_cast = on[is_vote], leads[is_vote], votes[is_vote]
    free_votes, free_on = votes[is_free], on[is_free]
    traits = {
        "quests_passed": passed.sum(0) / 2,
        "quests_failed": failed.sum(0) / 2,
        "has_been_on_a_failed_quest": failed.any(0),
        "has_never_gone": ~on[~is_vote].any(0),
        "on_last_quest_that_passed": passed[-1:].sum(0),
        "on_last_quest_that_failed": failed[-1:].sum(0),
        "on_last_team": teams[-1:].sum(0),
        "last_vote": votes_cast[-1:].sum(0),
        "share_of_teams_on": teams.sum(0) / (1 + len(teams)),
        "approved_failed_quests": votes[is_failed & (rows.rejections < 4)].sum(0) / 2,
        "approves_when_on": (free_votes * free_on).sum(0) / (1 + free_on.sum(0)),
        "approves_when_off": (free_votes * (1 - free_on)).sum(0) / (1 + (1 - free_on).sum(0)),
    }
    picks = teams - teams.sum(1, keepdims=True) / size
    stances = votes_cast - votes_cast.sum(1, keepdims=True) / size
    is_last_lead = leaders * (leaders.cumsum(0) == leaders.sum(0))
    picked = leaders.T @ picks
    ties = {
        "picked_by_me": picked,
        "on_my_last_team": is_last_lead.T @ teams,
        "picked_me": picked.T,
        "backed_by_me": np.tanh(stances.T @ picks / 2),
        "votes_with_me": np.tanh(stances.T @ stances / 3),
    }
    return TrackRecord(
        traits=np.array([traits[name] for name in TRAITS], np.float32).T,
        ties=np.array([ties[name] for name in TIES], np.float32).transpose(1, 2, 0),
        passed=rows.team[is_passed],
        failed=rows.team[is_failed],
        rejected=rows.team[is_vote & (rows.approved == 0)],
    )
