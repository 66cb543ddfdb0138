"""Every choice that was made in a finished game, with what its maker knew then."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from games.rules.board import Assassinated, Phase, PlotDecided, PlotGiven
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    PlayCard,
    PlayPlot,
    PlotMove,
    Propose,
)
from games.rules.state import State
from games.rules.timeline import (
    AssassinTurn,
    PassedTurn,
    PlotTurn,
    TeamTurn,
    Turn,
    step_of,
    timeline,
)
from games.rules.view import PlayerView, view

ChosenMove = Propose | CastVote | PlayCard | Flip | Inspect | Assassinate | PlotMove


class GameIsLive(ValueError):
    pass


class Decision(NamedTuple):
    step: int
    move: ChosenMove
    # The mover's own, as the step waited for them. It has no reveal.
    view: PlayerView


def decisions(steps: Sequence[State], seat: int | None = None) -> list[Decision]:
    """Of one seat or of all, in order. A timeout is none, nor a card that was forced or kept.

    `steps` are the game's state at the start of each step, and then its last.
    """
    final = steps[-1]
    require_over(final)
    states = {state.board.step: state for state in steps}
    made = []
    for step, move in (each for turn in timeline(view(final)) for each in _moves(turn)):
        if seat not in (None, move.seat):
            continue
        state = states[step]
        if isinstance(move, PlayCard) and state.forced_card(move.seat) is not None:
            continue
        if not isinstance(move, CastVote | PlayCard):
            # The move ended its step, so all that was said in the step came before it.
            said = tuple(claim for claim in final.board.claims if claim.step <= step)
            state = state.with_board(claims=said)
        made.append(Decision(step, move, view(state, move.seat)))
    return made


def require_over(final: State) -> None:
    if final.board.phase is not Phase.OVER:
        raise GameIsLive("A game is analysed only once it is over.")


def _moves(turn: Turn) -> Iterator[tuple[int, ChosenMove]]:
    match turn:
        case TeamTurn():
            yield from _team_moves(turn)
        case AssassinTurn():
            if isinstance(turn.event, Assassinated):
                yield turn.step, Assassinate(turn.event.assassin, turn.event.named)
        case PlotTurn():
            yield from _plot_moves(turn)
        case PassedTurn():
            pass
        case _:
            assert_never(turn)


def _plot_moves(turn: PlotTurn) -> Iterator[tuple[int, ChosenMove]]:
    match event := turn.event:
        case PlotGiven(holder=int(holder)):
            yield turn.step, GivePlot(event.leader, event.card, holder)
        case PlotDecided(played=True, unasked=False):
            yield turn.step, PlayPlot(event.holder, event.card, event.target, event.taken)


def _team_moves(turn: TeamTurn) -> Iterator[tuple[int, ChosenMove]]:
    vote, proposal = turn.vote, turn.proposal
    yield turn.step, Propose(proposal.leader, proposal.team, proposal.quest, proposal.excalibur)
    for seat in sorted(
        vote.approved_by + vote.rejected_by, key=lambda s: (turn.step_of_vote(s), s)
    ):
        yield turn.step_of_vote(seat), CastVote(seat, seat in vote.approved_by)
    for plot in turn.plots_before_quest:
        yield from _plot_moves(plot)
    if cards := turn.cards:
        for seat in proposal.team:
            if seat not in cards.absent:
                yield turn.quest_step, PlayCard(seat, seat not in cards.failed_by)
    for plot in turn.plots_after_cards:
        yield from _plot_moves(plot)
    if (sword := turn.excalibur) and not sword.timed_out:
        yield step_of(sword, turn), Flip(sword.holder, sword.target)
    if (lady := turn.lady) and lady.target is not None:
        yield step_of(lady, turn), Inspect(lady.holder, lady.target)
