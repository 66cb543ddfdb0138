"""How a team looks to a seat. Proposing, voting and the card all read the same features.

There are two sets: the seat's own, and those of someone Good in its place, which hold no secret.
"""

from functools import cache, lru_cache

import numpy as np

from games.inference.habits.beliefs import Beliefs
from games.inference.habits.parts import Part, part_of
from games.inference.habits.track_record import TIES, TRAITS, track_record
from games.inference.suspicion.observations import observations_of
from games.inference.suspicion.seating import (
    Archetype,
    Array,
    archetypes_in,
    evil_members,
    evil_teams,
    groups,
    mask_of,
    members,
    overlap,
)
from games.rules.board import Board
from games.rules.deal import MAX_PROPOSALS, QUESTS_TO_WIN, RULEBOOKS
from games.rules.roles import Side, Sight
from games.rules.view import SeatView

_ODDS = ("safe", "next_to_safest", "log_next_to_safest", "just_enough_evil", "evil_to_spare")
_PLACES = ("leader", "next_leader", "leader_after_next", "last_leader", "fifth_leader")
# What is known of each seat. A team has the sum over its other members.
_OF_A_SEAT = (
    *(f"evil_{belief}" for belief in Beliefs._fields),
    *("merlin", "seen", *_PLACES, *TRAITS, *TIES),
)
_OF_ME = ("evil_public", *_PLACES, *TRAITS)
_OF_THE_LEADER = ("evil_own", "evil_cover", "merlin", "seen", *TIES)
_OF_A_LATER_LEADER = ("evil_own", "evil_cover")
_OF_EVERYONE = ("approves_when_on", "approves_when_off")
FEATURES = (
    *(f"team_{odds}_{belief}" for odds in _ODDS for belief in Beliefs._fields),
    *(f"members_{name}" for name in _OF_A_SEAT),
    "team_has_me",
    "team_contains_one_that_passed",
    "team_contains_one_that_failed",
    "team_was_rejected",
    *(f"me_{name}" for name in _OF_ME),
    *(f"leader_{name}" for name in _OF_THE_LEADER),
    *(f"{later}_leader_{name}" for later in ("next", "fifth") for name in _OF_A_LATER_LEADER),
    *(f"everyone_{name}" for name in _OF_EVERYONE),
    *(f"i_am_{part}" for part in Part),
    "i_am_hidden_from_merlin",
    *(f"deck_has_{archetype.name.lower()}" for archetype in Archetype),
    *(f"rejections_{count}" for count in range(MAX_PROPOSALS)),
    *(f"{result}_{n}" for result in ("successes", "failures") for n in range(QUESTS_TO_WIN)),
    "is_first_quest",
    "players",
    "players_are_even",
    "team_size",
    "team_share_of_good",
    "takes_two_fails",
)
_ME, _LEADER, _LATER, _EVERYONE = (
    np.array([_OF_A_SEAT.index(name) for name in names])
    for names in (_OF_ME, _OF_THE_LEADER, _OF_A_LATER_LEADER, _OF_EVERYONE)
)
# Of the Beliefs, those that each of the two sets has as its own, cover and public.
_HELD = np.array([[0, 1, 2], [1, 1, 2]])


def possible_teams(board: Board, quest: int) -> Array:
    return groups(board.size, board.team_size(quest))


def place_of(board: Board, team: tuple[int, ...], quest: int) -> int:
    """Its index among the possible teams."""
    return int(np.argmax(possible_teams(board, quest) == mask_of(team)))


def team_features(board: Board, me: SeatView, beliefs: Beliefs, quest: int, chosen: Array) -> Array:
    """2 x teams x FEATURES, for the `chosen` indices into the possible teams."""
    size, seat, teams = board.size, me.seat, possible_teams(board, quest)[chosen]
    record = track_record(size, tuple(observations_of(board)))
    role = board.role(me.role)
    part = part_of(role, me.side)
    is_hidden = me.side is Side.EVIL and Sight.EVIL not in role.shown_to
    held = np.array([each.chances for each in beliefs], np.float32)
    chances = held.sum(2)[_HELD]
    places = _places(size, board.leader, board.rejections, board.options.random_leader)
    of_seats = _side_by_side(
        size,
        (chances @ evil_members(size)).transpose(0, 2, 1),
        held[:2].sum(1)[..., None] * beliefs.public.with_merlin,
        members(np.array([mask_of(me.sees) * part.has_sight, 0]), size)[..., None],
        places,
        record.traits,
        record.ties[seat],
    )
    return _side_by_side(
        len(teams),
        _odds(board, quest, chances, chosen),
        members(teams & ~(1 << seat), size) @ of_seats,
        teams[:, None] >> seat & 1,
        (teams[:, None] & record.passed == record.passed).any(1, keepdims=True),
        (teams[:, None] & record.failed == record.failed).any(1, keepdims=True),
        (teams[:, None] == record.rejected).any(1, keepdims=True),
        of_seats[:, seat, None][..., _ME],
        of_seats[:, board.leader, None][..., _LEADER],
        (places.T[[1, -1]] @ of_seats[..., _LATER]).reshape(2, 1, -1),
        of_seats[..., _EVERYONE].sum(1, keepdims=True) / size,
        _identities(part, is_hidden),
        _deck(board.deck, board.rules_version),
        _standing(board, quest),
    )


def _side_by_side(rows: int, *blocks: Array) -> Array:
    """2 x rows x all the blocks' last axes. A block that lacks an axis is the same along it."""
    joined = np.empty((2, rows, sum(block.shape[-1] for block in blocks)), np.float32)
    end = 0
    for block in blocks:
        start, end = end, end + block.shape[-1]
        joined[..., start:end] = block
    return joined


def _odds(board: Board, quest: int, chances: Array, chosen: Array) -> Array:
    too_few, just_enough = _fates(board.size, board.team_size(quest), board.fails_needed(quest))
    safety = chances @ too_few
    safe, exact = safety[..., chosen], chances @ just_enough[:, chosen]
    merit = safe / np.maximum(safety.max(2, keepdims=True), 1e-9)
    odds = [2 * safe, 2 * merit, np.log(merit + 0.02) / 2, 2 * exact, 2 * (1 - safe - exact)]
    return np.concatenate(odds, 1).transpose(0, 2, 1)


@cache
def _fates(size: int, team_size: int, fails_needed: int) -> tuple[Array, Array]:
    """Evil teams x teams, twice: too few Evil members to sink the quest, and just enough."""
    aboard = overlap(evil_teams(size), groups(size, team_size))
    return (aboard < fails_needed).astype(np.float32), (aboard == fails_needed).astype(np.float32)


@cache
def _places(size: int, leader: int, rejections: int, random_leader: bool) -> Array:
    """Seats x _PLACES."""
    steps_on = np.array([0, 1, 2, -1, MAX_PROPOSALS - 1 - rejections])
    places = np.arange(size)[:, None] == (leader + steps_on) % size
    known: Array = places & ((steps_on == 0) | (not random_leader))
    return known.astype(np.float32)


@cache
def _identities(part: Part, is_hidden_from_merlin: bool) -> Array:
    own = [*(each is part for each in Part), is_hidden_from_merlin]
    disguise = [*(each is Part.SOMEONE_GOOD for each in Part), False]
    return np.array([[own], [disguise]], np.float32)


@lru_cache(maxsize=16)
def _deck(deck: tuple[str, ...], rules_version: int) -> Array:
    return np.array(archetypes_in([RULEBOOKS[rules_version].roles[key] for key in deck]))


def _standing(board: Board, quest: int) -> Array:
    size, results = board.size, board.results
    return np.array(
        [
            *(board.rejections == count for count in range(MAX_PROPOSALS)),
            *(results.count(won) == n for won in (True, False) for n in range(QUESTS_TO_WIN)),
            not board.quests_played,
            (size - 7) / 2,
            size % 2 == 0,
            board.team_size(quest) / 2 - 1.5,
            board.team_size(quest) / (size - board.rulebook.evil_seats[size]) * 3 - 2,
            board.fails_needed(quest) - 1,
        ],
        np.float32,
    )
