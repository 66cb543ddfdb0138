"""Proposing teams and voting on them: a person's odds, tilted towards the better move."""

import numpy as np

from games.inference.computer.mind import SURE, Mind
from games.inference.habits.blueprints import PROPOSING, VOTING
from games.inference.habits.features import place_of, possible_teams
from games.inference.suspicion.seating import Array, evil_teams, mask_of, seats_of
from games.rules.deal import MAX_PROPOSALS
from games.rules.moves import CastVote, Propose
from games.rules.variants.plots import Effect

# How often a Good leader's team is approved before the fifth.
GOOD_TEAM_GOES = 0.4
# For approving the fourth team, if Evil is sure to overturn the fifth. It halves with each earlier.
DREAD_OF_THE_FIFTH = 12.0
# How often Evil casts a secret vote against its side, so that the count does not give it away.
BLURS_THE_COUNT = 0.15


def propose(mind: Mind) -> Propose:
    quest = _quest(mind)
    teams = possible_teams(mind.board, quest).tolist()
    [team] = mind.rng.choices(teams, team_chances(mind, quest).tolist())
    return Propose(mind.seat, seats_of(team), quest)


def vote(mind: Mind) -> CastVote:
    return CastVote(mind.seat, mind.rng.random() < approval_chance(mind))


def team_chances(mind: Mind, quest: int) -> Array:
    """Of proposing each of the possible teams."""
    style, safety = mind.style, _safety(mind, quest)
    aims = style.proposal_merit * _merit(safety) - style.proposal_regret * _regret(safety)
    habit = mind.habit(PROPOSING, quest, np.arange(safety.shape[1]))
    scores = _blended(mind, habit, aims)
    allowed = _is_defensible(mind, safety)
    if mind.board.is_last_proposal and (wise := ~_throws_the_game(mind, safety[0])).any():
        allowed = allowed & wise if (allowed & wise).any() else wise
    odds = np.exp(scores - scores[allowed].max()) * allowed
    chances: Array = odds / odds.sum()
    return chances


def approval_chance(mind: Mind) -> float:
    board, style = mind.board, mind.style
    assert board.proposal is not None
    # Evil cannot outvote Good on the fifth, and would only show itself by trying.
    if board.is_last_proposal or board.proposal.leader == mind.seat:
        return 1
    quest = board.proposal.quest
    team = np.array([place_of(board, board.team, quest)])
    safety = _safety(mind, quest)
    if mind.votes_unseen and mind.is_evil:
        return float(np.clip(1 - safety[0, team[0]], BLURS_THE_COUNT, 1 - BLURS_THE_COUNT))
    dread = _veto_risk(mind) * DREAD_OF_THE_FIFTH / 2 ** (MAX_PROPOSALS - 2 - board.rejections)
    # A doomed team loses a quest, but an overturned fifth loses the game.
    is_lesser_evil = dread[1, 0] > DREAD_OF_THE_FIFTH / 2 and not mind.evil_needs_one
    if not (_is_defensible(mind, safety)[team] or is_lesser_evil):
        return 0
    goodwill = style.goodwill[board.results.count(False)]
    aims = goodwill - style.vote_regret_squared * _regret(safety)[:, team] ** 2
    gain = safety[:, team] - safety.max(1, keepdims=True) * _prospects(mind)
    aims += style.vote_gain * np.maximum(gain, 0) + dread
    [log_odds] = _blended(mind, mind.habit(VOTING, quest, team), aims)
    # With a Good leader's vote beside Evil's it is likely to go, and then no cover is needed.
    if mind.is_evil and mind.evil_needs_one and board.leader not in mind.known_evil:
        log_odds += style.pounce * (1 - safety[0, team[0]])
    return chance(log_odds)


def instead_of_team(mind: Mind) -> tuple[Array, Array]:
    """How safe the proposed team is, and the one likely to go if it does not.

    Each is as it knows them, and as someone Good would.
    """
    board = mind.board
    assert board.proposal is not None
    safety = _safety(mind, board.proposal.quest)
    instead = safety.max(1, keepdims=True) * _prospects(mind)
    if board.rejections == MAX_PROPOSALS - 2:
        instead *= 1 - _veto_risk(mind)
    return safety[:, place_of(board, board.team, board.proposal.quest)], instead[:, 0]


def chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


def _quest(mind: Mind) -> int:
    """With Targeting, the one that has the safest team. By the cover, so it tells no secret."""

    def safest(quest: int) -> float:
        return float(mind.safety(mind.cover, possible_teams(mind.board, quest), quest).max())

    quests = mind.board.open_quests
    return max(quests, key=safest) if quests[1:] else quests[0]


def _safety(mind: Mind, quest: int) -> Array:
    """2 x possible teams: as it knows them, and as someone Good would."""
    teams = possible_teams(mind.board, quest)
    return np.array([mind.safety(belief, teams, quest) for belief in (mind.belief, mind.cover)])


def _prospects(mind: Mind) -> Array:
    """2 x 1, as _safety: the chance that a Good leader picks the team if this one is rejected."""
    board = mind.board
    good = 1 - np.array([mind.belief.evil, mind.cover.evil])
    later = (board.leader + np.arange(1, MAX_PROPOSALS - board.rejections)) % board.size
    leaders = good.mean(1, keepdims=True) if board.options.random_leader else good[:, later]
    prospects: Array = leaders[:, -1:]
    for is_good in leaders.T[:-1, :, None]:
        prospects = prospects + GOOD_TEAM_GOES * is_good * (1 - prospects)
    return prospects


def _veto_risk(mind: Mind) -> Array:
    """2 x 1, as _safety: the chance that another player is Evil, and can overturn a fifth team."""
    holders = mask_of(mind.holders_of(Effect.OVERTURN) - {mind.seat})
    if not holders:
        return np.zeros((2, 1))
    can = evil_teams(mind.board.size) & holders > 0
    return np.array([[can @ belief.chances.sum(1)] for belief in (mind.belief, mind.cover)])


def _regret(safety: Array) -> Array:
    regret: Array = safety.max(1, keepdims=True) - safety
    return regret


def _merit(safety: Array) -> Array:
    merit: Array = safety / np.maximum(safety.max(1, keepdims=True), 1e-9)
    return merit


def _is_defensible(mind: Mind, safety: Array) -> Array:
    """Nobody backs a team that they, or the Good player whom they pass for, know to be doomed."""
    shown = safety[int(mind.has_secret and not mind.votes_unseen)]
    is_defensible: Array = shown >= (1 - SURE) * shown.max()
    return is_defensible


def _throws_the_game(mind: Mind, own_safety: Array) -> Array:
    """No disguise is worth a fifth team that it knows will settle the quests against it."""
    throws: Array
    if mind.is_evil:
        throws = (own_safety > SURE) & mind.is_at_stake
    else:
        throws = (own_safety < 1 - SURE) & mind.evil_needs_one
    return throws


def _blended(mind: Mind, habit: Array, aims: Array) -> Array:
    """Good's aims are Evil's only in its disguise."""
    own, disguised = mind.style.decisiveness * habit + aims * [[not mind.is_evil], [True]]
    scores: Array = mind.candour * own + (1 - mind.candour) * disguised
    return scores
