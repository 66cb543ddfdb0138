"""Proposing teams, and voting on them."""

import numpy as np

from games.inference.computer.mind import Mind
from games.inference.suspicion.seating import Array, groups, mask_of, seats_of
from games.rules.moves import CastVote, Propose

# After 0 to 3 rejections: how safe a team must be, next to the safest, to be approved.
STANDARDS = (0.8, 0.75, 0.7, 0.7)
MANY_PLAYERS = 9


def propose(mind: Mind) -> Propose:
    board = mind.board
    plans = [(*_best_team(mind, quest), quest) for quest in board.open_quests]
    _, team, quest = max(plans)
    return Propose(mind.seat, team, quest)


def _teams(mind: Mind, quest: int) -> Array:
    return groups(mind.board.size, mind.board.team_size(quest))


def _best_team(mind: Mind, quest: int) -> tuple[float, tuple[int, ...]]:
    teams = _teams(mind, quest)
    looks = mind.safety(mind.outlook, teams, quest)
    merits = looks + 0.03 * (teams >> mind.seat & 1)
    if mind.is_evil:
        # The best-looking team that can still fail, best with no Evil member to spare.
        can_fail = 1 - mind.safety(mind.belief, teams, quest)
        crowded = 1 - mind.safety(mind.belief, teams, quest, spare=1)
        merits = (merits + 0.1) * (can_fail - crowded / 2)
    index = mind.best(merits)
    return float(merits[index]), seats_of(teams[index])


def vote(mind: Mind) -> CastVote:
    return CastVote(mind.seat, _approves(mind))


def _approves(mind: Mind) -> bool:
    board = mind.board
    assert board.proposal is not None
    quest, team = board.proposal.quest, np.array([mask_of(board.team)])
    # Evil cannot outvote Good on the fifth, and would only show itself by trying.
    if board.is_last_proposal or board.proposal.leader == mind.seat:
        return True
    if mind.is_evil and _presses(mind):
        return bool(mind.safety(mind.belief, team, quest)[0] < 0.5)
    safest = mind.safety(mind.outlook, _teams(mind, quest), quest).max()
    safety = mind.safety(mind.outlook, team, quest)[0]
    standard = STANDARDS[board.rejections] * mind.rng.uniform(0.9, 1.1)
    if not board.quests_played:
        # With nothing known yet, people would sooner see a quest than a fourth proposal.
        standard *= mind.rng.random()
    if board.rejections == len(STANDARDS) - 1 and not board.options.random_leader:
        # Rejecting this team hands the next leader a team that nobody can refuse.
        standard *= 1 - mind.outlook.evil[(board.leader + 1) % board.size]
    return bool(safety >= safest * standard)


def _presses(mind: Mind) -> bool:
    """Whether Evil votes for what it wants, instead of as a servant would."""
    results = mind.board.results
    # A large game sends few teams without Evil's votes, and has more seats to hide among.
    hurried = mind.board.size >= MANY_PLAYERS and results.count(False) <= results.count(True)
    return hurried or mind.evil_needs_one or mind.good_needs_one
