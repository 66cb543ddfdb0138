"""The player to beat: it keeps only the Evil teams that fit the Fails and what its seat knows.

It listens to no claim.
"""

from random import Random

import numpy as np

from games.inference.suspicion.knowledge import possible_deals
from games.inference.suspicion.seating import (
    Array,
    evil_teams,
    groups,
    mask_of,
    members,
    overlap,
    seats_of,
)
from games.rules.board import Board, Claim, Phase
from games.rules.board.hands import exposed_members, takeable_plots
from games.rules.claims import fresh_checks, public_checks, shown_by
from games.rules.deal import hunted_roles
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    PlayCard,
    PlayPlot,
    Propose,
    SeatMove,
)
from games.rules.roles import Side
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.rules.view import SeatView, View

# Good approves a team that is safe in at least this share of the deals that the safest one is.
# It wins less often with 0.6.
NEARLY_AS_SAFE = 0.95


def choose_move(view: View, rng: Random) -> SeatMove:
    board, me = view.board, view.me
    assert me is not None
    if board.phase is Phase.QUEST:
        would_show = me.seat in exposed_members(board) and not board.is_match_point
        return PlayCard(me.seat, me.side is Side.GOOD or would_show)
    worlds, ways = possible_deals(view)
    kept = evil_teams(board.size)[np.unique(worlds.team(board.lancelots_swapped)[ways > 0])]
    match board.phase:
        case Phase.PROPOSE:
            return _propose(board, me, kept, rng)
        case Phase.VOTE:
            return _vote(board, me, kept)
        case Phase.EXCALIBUR:
            return _flip(board, me, kept)
        case Phase.GIVE | Phase.PLOT:
            return _plot(board, me, kept, rng)
        case Phase.LADY:
            evil = _evil(board, kept)
            return Inspect(me.seat, min(board.candidates, key=lambda seat: abs(evil[seat] - 0.5)))
    fellows = seats_of(rng.choice(kept))
    good = [seat for seat in board.seats if seat not in fellows]
    return Assassinate(me.seat, tuple(rng.sample(good, min(hunted_roles(board.deck).values()))))


def choose_claim(view: View) -> Claim | None:
    """Good announces what it has just seen, and Evil the opposite."""
    board, me = view.board, view.me
    assert me is not None
    own = [check for check in fresh_checks(board) if check.seat == me.seat]
    if not own or board.phase is Phase.OVER:
        return None
    shown = shown_by(sum(c.seat == me.seat for c in public_checks(board)) - 1, me.insights).side
    side = shown if me.side is Side.GOOD else shown.other
    return Claim(board.step, me.seat, check=own[-1].number, side=side)


def _evil(board: Board, kept: Array) -> list[float]:
    """The share of the kept teams that each seat is in."""
    return list(members(kept, board.size).mean(0))


def _safety(board: Board, teams: Array, kept: Array, quest: int) -> Array:
    shares: Array = (overlap(teams, kept) < board.fails_needed(quest)).mean(1)
    return shares


def _propose(board: Board, me: SeatView, kept: Array, rng: Random) -> Propose:
    is_evil = me.side is Side.EVIL
    plans = []
    for quest in board.open_quests:
        teams = groups(board.size, board.team_size(quest))
        # Evil sends itself, and just enough Evil to sink the quest.
        just_enough = (overlap(teams, kept) == board.fails_needed(quest)).mean(1)
        merits = just_enough if is_evil else _safety(board, teams, kept, quest)
        merits = merits + 1e-3 * (teams >> me.seat & 1)
        plans.append((merits.max(), quest, teams[merits == merits.max()]))
    _, quest, best = max(plans, key=lambda plan: plan[0])
    team = seats_of(rng.choice(best))
    if not board.options.excalibur:
        return Propose(me.seat, team, quest)
    others = sorted(set(team) - {me.seat}, key=_evil(board, kept).__getitem__)
    return Propose(me.seat, team, quest, others[-1 if is_evil else 0])


def _vote(board: Board, me: SeatView, kept: Array) -> CastVote:
    assert board.proposal is not None
    teams = groups(board.size, len(board.team))
    safety = _safety(board, teams, kept, board.proposal.quest)
    proposed = safety[teams == mask_of(board.team)][0]
    wanted = proposed < 0.5 if me.side is Side.EVIL else proposed >= NEARLY_AS_SAFE * safety.max()
    return CastVote(me.seat, bool(wanted or board.is_last_proposal))


def _plot(board: Board, me: SeatView, kept: Array, rng: Random) -> SeatMove:
    """It gives to its own side, Charge to the other, and plays a card as soon as it has a use."""
    assert board.asked is not None
    card, evil = PLOT_CARDS[board.asked.card], _evil(board, kept)
    is_evil = me.side is Side.EVIL
    # Its own side first.
    seats = sorted(board.candidates, key=lambda seat: (abs(evil[seat] - is_evil), rng.random()))
    if board.phase is Phase.GIVE:
        return GivePlot(me.seat, card.key, seats[-1 if card.effect is Effect.VOTE_FIRST else 0])
    match card.effect:
        case Effect.TAKE_PLOT:
            return PlayPlot(me.seat, card.key, *rng.choice(takeable_plots(board, me.seat)))
        case Effect.SHOW_SIDE:
            return PlayPlot(me.seat, card.key, seats[0])
        case Effect.TAKE_LEAD:
            plays = board.is_last_proposal
        case Effect.OVERTURN:
            plays = is_evil if board.is_last_proposal else not _vote(board, me, kept).approve
        case _:
            return PlayPlot(me.seat, card.key, min(seats, key=lambda seat: abs(evil[seat] - 0.5)))
    return PlayPlot(me.seat, card.key) if plays else KeepPlot(me.seat, card.key)


def _flip(board: Board, me: SeatView, kept: Array) -> Flip:
    """Good turns the card of someone who is probably Evil, and Evil adds a Fail that it lacks."""
    assert board.proposal is not None
    evil = _evil(board, kept)
    others = sorted(board.candidates, key=evil.__getitem__)
    if me.side is Side.GOOD:
        return Flip(me.seat, others[-1] if evil[others[-1]] > 0.5 else None)
    fails = me.own_fails[-1] + sum(evil[seat] > 0.5 for seat in others)
    return Flip(me.seat, others[0] if fails < board.fails_needed(board.proposal.quest) else None)
