"""The player to beat: it keeps only the Evil teams that fit the Fails and what its role knows.

It plays games without options.
"""

from random import Random

import numpy as np

from games.inference.suspicion.knowledge import possible_deals
from games.inference.suspicion.seating import evil_teams, groups, mask_of, overlap, seats_of
from games.rules.board import Phase
from games.rules.moves import Assassinate, CastVote, PlayCard, Propose, SeatMove
from games.rules.roles import Side
from games.rules.view import View

# Good approves a team that is safe in at least this share of the deals that the safest one is.
# It wins less often with 0.6.
NEARLY_AS_SAFE = 0.95


def choose_move(view: View, rng: Random) -> SeatMove:
    board, me = view.board, view.me
    assert me is not None
    is_evil = me.side is Side.EVIL
    if board.phase is Phase.QUEST:
        return PlayCard(me.seat, not is_evil)
    worlds, ways = possible_deals(view)
    evil = evil_teams(board.size)
    kept = evil[np.unique(worlds.dealt[ways > 0])]
    if board.phase is Phase.ASSASSIN:
        fellows = seats_of(rng.choice(kept))
        return Assassinate(me.seat, (rng.choice([s for s in board.seats if s not in fellows]),))
    quest = board.open_quests[0]
    teams = groups(board.size, board.team_size(quest))
    safety = (overlap(teams, kept) < board.fails_needed(quest)).mean(1)
    if board.phase is Phase.PROPOSE:
        # Evil sends itself, and just enough Evil to sink the quest.
        just_enough = (overlap(teams, kept) == board.fails_needed(quest)).mean(1)
        merits = (just_enough if is_evil else safety) + 1e-3 * (teams >> me.seat & 1)
        return Propose(me.seat, seats_of(rng.choice(teams[merits == merits.max()])))
    proposed = safety[teams == mask_of(board.team)][0]
    wanted = proposed < 0.5 if is_evil else proposed >= NEARLY_AS_SAFE * safety.max()
    return CastVote(me.seat, bool(wanted or board.is_last_proposal))
