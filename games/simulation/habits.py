"""Rough human habits, good enough for sample games. Real opponents are in games.inference."""

from collections.abc import Iterator
from random import Random

from games.rules.board import Ask, Claim, Phase
from games.rules.board.hands import takeable_plots
from games.rules.claims import public_checks, shown_by, with_claim
from games.rules.deal import Options, deal_cards, hunted_roles
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    Move,
    PlayCard,
    PlayPlot,
    Propose,
    TimeOut,
)
from games.rules.roles import Side
from games.rules.state import State
from games.rules.timeline import team_turns, timeline
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.rules.view import view

# Set so that Good's wins, the proposals in a game and the assassin's hits are near people's.
_READ_OF_THE_TABLE = 0.68
_APPROVES_OWN_TEAM, _APPROVES_OTHER_TEAM = 0.88, 0.36
_FAILS_FIRST_QUEST, _FAILS_LATER = 0.4, 0.9
_SPOTS_MERLIN = 0.12
_LIES, _CLAIMS_PERCIVAL = 0.6, 0.35
_PLAYS_HELD_PLOT, _OVERTURNS_TEAM_THAT_SUITS = 0.35, 0.05


def play_by_habit(deck: tuple[str, ...], options: Options, rng: Random, timeouts: float) -> State:
    """A whole game. `timeouts` is the chance that a step's time runs out."""
    state = flow.begin(deal_cards(deck, options, rng), options)
    # Talk has chances of its own, so that it changes no move.
    talk = Random(str(state.deal))
    while state.board.phase is not Phase.OVER:
        for claim in _claims(state, talk):
            state = state.with_board(claims=with_claim(state.board, claim))
        moves = _moves(state, rng)
        if rng.random() < timeouts:
            moves[rng.randrange(len(moves))] = TimeOut()
        for move in sorted(moves, key=lambda move: isinstance(move, TimeOut)):
            state = apply(state, move)
    return state


def _moves(state: State, rng: Random) -> list[Move]:
    board, seat = state.board, state.awaited[0]
    others = [other for other in board.candidates if other != seat]
    match board.phase:
        case Phase.PROPOSE:
            quest = rng.choice(board.open_quests)
            doubts = _doubts(state, rng, seat)
            chosen = sorted(others, key=doubts.__getitem__)[: board.team_size(quest) - 1]
            holder = chosen[0] if board.options.excalibur else None
            return [Propose(seat, (seat, *chosen), quest, holder)]
        case Phase.VOTE:
            return [
                CastVote(voter, rng.random() < _approval(state, voter)) for voter in state.awaited
            ]
        case Phase.GIVE if board.asked:
            trusted = min(others, key=_doubts(state, rng, seat).__getitem__)
            return [GivePlot(seat, board.asked.card, trusted)]
        case Phase.PLOT if board.asked:
            return [_plot_move(state, rng, board.asked)]
        case Phase.QUEST:
            # The rules turn a Good player's Fail into Success.
            fails = _FAILS_LATER if board.quests_played else _FAILS_FIRST_QUEST
            return [PlayCard(member, rng.random() > fails) for member in board.team]
        case Phase.EXCALIBUR:
            return [Flip(seat, rng.choice(others) if rng.random() < 0.25 else None)]
        case Phase.LADY:
            return [Inspect(seat, rng.choice(others))]
    role, count = next(iter(hunted_roles(board.deck).items()))
    if rng.random() < _SPOTS_MERLIN:
        others = [other for other in others if state.deal.roles[other] == role]
    good = [other for other in others if state.side(other) is Side.GOOD]
    return [Assassinate(seat, tuple(rng.sample(good, count)))]


def _plot_move(state: State, rng: Random, ask: Ask) -> Move:
    card = PLOT_CARDS[ask.card]
    if card.effect is Effect.TAKE_PLOT:
        return PlayPlot(ask.seat, ask.card, *rng.choice(takeable_plots(state.board, ask.seat)))
    holds_back = card.effect is Effect.OVERTURN and _team_suits(state, ask.seat)
    chance = _OVERTURNS_TEAM_THAT_SUITS if holds_back else _PLAYS_HELD_PLOT
    if card.can_be_kept and rng.random() > chance:
        return KeepPlot(ask.seat, ask.card)
    return PlayPlot(ask.seat, ask.card, rng.choice(ask.targets) if ask.targets else None)


def _claims(state: State, rng: Random) -> Iterator[Claim]:
    """Every check is announced, by Evil often falsely. Percival and his mimics may speak up."""
    board = state.board
    if board.phase is not Phase.PROPOSE:
        return
    announced = {claim.check for claim in board.claims}
    for check in public_checks(board):
        if check.number not in announced:
            shown = shown_by(check.number, state.insights)
            lies = state.side(check.seat) is Side.EVIL and rng.random() < _LIES
            side, named = (shown.side.other, None) if lies else (shown.side, shown.role)
            yield Claim(board.step, check.seat, role=named, check=check.number, side=side)
    role = state.role(board.leader)
    would = role.key == "percival" or role.side is Side.EVIL
    if would and "percival" in board.deck and rng.random() < _CLAIMS_PERCIVAL:
        yield Claim(board.step, board.leader, role="percival")


def _doubts(state: State, rng: Random, leader: int) -> list[float]:
    """Evil leaders want no second Evil player on the team either."""
    board = state.board
    hunch = _READ_OF_THE_TABLE * (2 if state.role(leader).sees else 1)
    doubts = [rng.gauss(hunch * (state.side(seat) is Side.EVIL), 1) for seat in board.seats]
    for turn in team_turns(timeline(view(state))):
        if quest := turn.result:
            for seat in quest.team:
                doubts[seat] += 1 if quest.fails else -1
    return doubts


def _approval(state: State, voter: int) -> float:
    board = state.board
    if board.is_last_proposal:
        return 0.85
    if voter == board.leader:
        return 0.97
    chance = _APPROVES_OWN_TEAM if voter in board.team else _APPROVES_OTHER_TEAM
    return chance + (0.1 if _team_suits(state, voter) else -0.2)


def _team_suits(state: State, seat: int) -> bool:
    is_clean = all(state.side(member) is Side.GOOD for member in state.board.team)
    return is_clean == (state.side(seat) is Side.GOOD)
