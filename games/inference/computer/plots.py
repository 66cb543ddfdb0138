"""Giving plot cards and playing them, by each card's effect.

Everyone sees these moves, so whoever has a secret makes them mostly as a servant would.
"""

from collections.abc import Callable

import numpy as np

from games.inference.computer.mind import SURE, Mind
from games.inference.computer.naming import FAVOUR, confidant, one_in_doubt
from games.inference.computer.teams import instead_of_team
from games.rules.ahead.plots import PlotAhead, open_ahead
from games.rules.board import Ask, Phase
from games.rules.board.hands import exposed_members, takeable_plots
from games.rules.deal import MAX_PROPOSALS
from games.rules.moves import GivePlot, KeepPlot, PlayPlot
from games.rules.variants.plots import PLOT_CARDS, Effect

# How much safer the next team must look to overturn this one: as a rule, and at match point.
WORTH_OVERTURNING = (0.2, 0.05)
# A leader with this chance of being Evil loses the lead: of the fifth team, and of a last quest's.
DOUBTFUL_FIFTH_LEADER, DOUBTFUL_LEADER = 0.1, 0.5
# A member with this chance of being Evil is worth a card, from the second quest on.
WORTH_A_LOOK = 0.3
# The cards to take from others, the best first. Any other comes last.
_PRIZES = (Effect.OVERTURN, Effect.TAKE_LEAD, Effect.SEE_CARD, Effect.EXPOSE_CARD)


def give(mind: Mind) -> GivePlot:
    """Powers go to the trusted, and burdens to those whom it pays to watch."""
    ask = mind.board.asked
    assert ask is not None
    match PLOT_CARDS[ask.card].effect:
        case Effect.VOTE_FIRST:
            holder = _suspect(mind, ask.targets)
        case Effect.SHOW_SIDE:
            holder = one_in_doubt(mind, ask.targets)
        case _:
            holder = confidant(mind, ask.targets)
    return GivePlot(mind.seat, ask.card, holder)


def decide(mind: Mind) -> PlayPlot | KeepPlot:
    ask = mind.board.asked
    assert ask is not None
    return _play(mind, ask) or KeepPlot(ask.seat, ask.card)


def decide_ahead(mind: Mind) -> list[PlotAhead]:
    """With its vote. The board alone says which cards wait to be asked, so that tells no role."""
    edits = []
    for ask in open_ahead(mind.board):
        # Whether the lead is worth taking then hangs on how this vote ends.
        may_be_fifth = mind.board.rejections == MAX_PROPOSALS - 2
        must_wait = may_be_fifth and PLOT_CARDS[ask.card].effect is Effect.TAKE_LEAD
        if ask.seat == mind.seat and not must_wait:
            play = _play(mind, ask)
            edits.append(PlotAhead(ask.card, play is not None, play.target if play else None))
    return edits


def _play(mind: Mind, ask: Ask) -> PlayPlot | None:
    """None keeps the card."""
    return _PLAYS[PLOT_CARDS[ask.card].effect](mind, ask)


def _take_lead(mind: Mind, ask: Ask) -> PlayPlot | None:
    board, evil = mind.board, mind.guise.evil
    leader = board.coming_leader
    doubt = sum(evil) / (board.size - 1) if leader is None else evil[leader]
    # Decided with a vote, it is for the team after this one.
    if board.is_last_proposal and board.phase is not Phase.VOTE:
        takes = doubt > DOUBTFUL_FIFTH_LEADER
    else:
        takes = mind.evil_needs_one and doubt > DOUBTFUL_LEADER
    return PlayPlot(ask.seat, ask.card) if takes else None


def _overturn(mind: Mind, ask: Ask) -> PlayPlot | None:
    return PlayPlot(ask.seat, ask.card) if _wants_another_team(mind) else None


def _wants_another_team(mind: Mind) -> bool:
    if mind.board.is_last_proposal:
        return mind.is_evil
    (own, servants), instead = instead_of_team(mind)
    is_worth_it = instead - (own, servants) > WORTH_OVERTURNING[mind.is_at_stake]
    is_own_team = mind.board.leader == mind.seat
    if mind.is_evil:
        is_plausible = is_worth_it[1] and not is_own_team
        return bool(own > 0.5 and (mind.good_needs_one or is_plausible))
    # No disguise is worth a team that it knows will lose the game.
    if mind.evil_needs_one and own < 1 - SURE < instead[0]:
        return True
    return bool(is_worth_it[0] and is_worth_it[int(mind.has_secret)] and not is_own_team)


def _look_at_card(mind: Mind, ask: Ask) -> PlayPlot | None:
    evil, spared = mind.guise.evil, (mind.seat, *exposed_members(mind.board))
    in_doubt = tuple(s for s in ask.targets if s not in spared and 1 - SURE < evil[s] < SURE)
    if not (in_doubt and mind.board.quests_played):
        return None
    if max(evil[seat] for seat in in_doubt) < WORTH_A_LOOK and not mind.is_at_stake:
        return None
    return PlayPlot(ask.seat, ask.card, _suspect(mind, in_doubt))


def _take_plot(mind: Mind, ask: Ask) -> PlayPlot:
    """The best card, from the holder whom it trusts least."""
    choices = takeable_plots(mind.board, ask.seat)
    effects = [PLOT_CARDS[each.card].effect for each in choices]
    ranks = [_PRIZES.index(each) if each in _PRIZES else 2 * len(_PRIZES) for each in effects]
    merits = np.array([mind.guise.evil[each.seat] for each in choices]) - np.array(ranks) / 4
    return PlayPlot(ask.seat, ask.card, *choices[mind.best(merits)])


def _suspect(mind: Mind, seats: tuple[int, ...]) -> int:
    """Among those who look about as bad, Evil spares its fellows."""
    merits = np.array(mind.guise.evil) - FAVOUR * mind.is_evil * np.array(mind.belief.evil)
    return seats[mind.best(merits[list(seats)])]


_PLAYS: dict[Effect, Callable[[Mind, Ask], PlayPlot | None]] = {
    Effect.TAKE_LEAD: _take_lead,
    Effect.OVERTURN: _overturn,
    Effect.EXPOSE_CARD: _look_at_card,
    Effect.SEE_CARD: _look_at_card,
    Effect.TAKE_PLOT: _take_plot,
    Effect.SEE_SIDE: lambda mind, ask: PlayPlot(
        ask.seat, ask.card, one_in_doubt(mind, ask.targets)
    ),
    Effect.SHOW_SIDE: lambda mind, ask: PlayPlot(ask.seat, ask.card, confidant(mind, ask.targets)),
}
