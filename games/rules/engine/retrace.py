"""Playing a game's history through the rules again."""

from collections.abc import Iterable, Iterator

from games.rules.board import (
    Assassinated,
    DutyLapsed,
    Event,
    ExcaliburUsed,
    LadyUsed,
    LeadPassed,
    Phase,
    Voted,
)
from games.rules.engine.flow import begin, end
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, Flip, Inspect, Move, PlayCard, Propose, TimeOut, Vote
from games.rules.state import Cards, State


def moves_behind(history: Iterable[Event], cards: Iterable[Cards]) -> Iterator[Move]:
    """The shortest run of moves that gives this history. `cards` has each quest's, in order."""
    quests = iter(cards)
    for event in history:
        match event:
            case Voted(proposal=proposal):
                yield Propose(proposal.leader, proposal.team, proposal.quest, proposal.excalibur)
                yield from (Vote(seat, True) for seat in event.approved_by)
                yield from (Vote(seat, False) for seat in event.rejected_by)
                if event.absent:
                    yield TimeOut()
                if event.approved and (played := next(quests, None)) is not None:
                    present = (seat for seat in proposal.team if seat not in played.absent)
                    yield from (PlayCard(seat, seat not in played.failed_by) for seat in present)
                    if played.absent:
                        yield TimeOut()
            case LeadPassed() | DutyLapsed() | ExcaliburUsed(timed_out=True):
                yield TimeOut()
            case ExcaliburUsed():
                yield Flip(event.holder, event.target)
            case LadyUsed():
                yield TimeOut() if event.target is None else Inspect(event.holder, event.target)
            case Assassinated():
                yield Assassinate(event.assassin, event.named)


def steps_of(final: State) -> list[State]:
    """The state at the start of each step of a game that is over, and then its last state."""
    state = begin(final.deal, final.board.options)
    steps = [state]
    for move in moves_behind(final.board.history, final.cards):
        state = apply(state, move)
        if state.board.step != steps[-1].board.step:
            steps.append(state)
    if state.board.phase is not Phase.OVER:
        steps.append(end(state, None))
    return steps
