"""Plot cards as evidence: how likely each world makes the way that they were played.

The odds are reasoned, not fitted, since the real games have no plot cards.
"""

import numpy as np

from games.inference.suspicion.knowledge import Worlds
from games.inference.suspicion.seating import Array, evil_teams, mask_of
from games.rules.board import PlotDecided
from games.rules.timeline import plot_turns, team_turns, timeline
from games.rules.variants.plots import Effect
from games.rules.view import View

# How much likelier a team is overturned if that serves the holder's side, and the fifth by Evil.
OVERTURNS_FOR_SIDE, OVERTURNS_THE_FIFTH = 2.0, 50.0
# How much likelier the lead is taken from a player of the other side.
TAKES_LEAD_FROM_FOE = 1.3


def likelihood(view: View, worlds: Worlds) -> Array:
    """For each world, up to a common factor. A seat learns nothing from its own plays."""
    board, own = view.board, view.me and view.me.seat
    chances = np.ones(len(worlds.dealt))
    if not board.options.plot_cards:
        return chances
    turns, teams = timeline(View(board, None, None)), evil_teams(board.size)
    for turn in team_turns(turns):
        if (play := turn.overturned_by) and play.holder != own:
            by_evil = teams >> play.holder & 1 > 0
            aboard = np.bitwise_count(teams & mask_of(turn.proposal.team))
            is_safe = aboard < board.fails_needed(turn.proposal.quest)
            odds = np.where(by_evil == is_safe, OVERTURNS_FOR_SIDE, 1)
            if turn.is_last_attempt:
                odds = np.where(by_evil, OVERTURNS_THE_FIFTH, 1)
            chances *= odds[worlds.team(turn.lancelots_swapped)]
    for plot in plot_turns(turns):
        event = plot.event
        if isinstance(event, PlotDecided) and event.does(Effect.TAKE_LEAD) and event.holder != own:
            are_foes = np.bitwise_count(teams & mask_of((event.holder, event.leader))) == 1
            odds = np.where(are_foes, TAKES_LEAD_FROM_FOE, 1)
            chances *= odds[worlds.team(plot.lancelots_swapped)]
    return chances
