"""Who let their time run out."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from games.rules.board import DutyLapsed, PlotDecided, PlotGiven
from games.rules.timeline.turns import AssassinTurn, PassedTurn, PlotTurn, TeamTurn, Turn


class Absence(NamedTuple):
    """A seat let a step's time run out."""

    step: int
    seat: int
    # Whether the other players could not tell who it was.
    is_secret: bool = False


def absences(turns: list[Turn]) -> Iterator[Absence]:
    """In order. The secret ones need a reveal."""
    for turn in turns:
        match turn:
            case TeamTurn():
                yield from _absences_in(turn)
            case PlotTurn(event=PlotGiven(holder=None) as given):
                yield Absence(turn.step, given.leader)
            case PlotTurn(event=PlotDecided(timed_out=True) as decided):
                yield Absence(turn.step, decided.holder)
            case PlotTurn():
                pass
            case PassedTurn():
                yield Absence(turn.step, turn.event.leader)
            case AssassinTurn():
                if isinstance(turn.event, DutyLapsed) and turn.assassin is not None:
                    yield Absence(turn.step, turn.assassin, is_secret=True)
            case _:
                assert_never(turn)


def _absences_in(turn: TeamTurn) -> Iterator[Absence]:
    yield from sorted(Absence(turn.step_of_vote(seat), seat) for seat in turn.vote.absent)
    yield from absences(list(turn.plots_before_quest))
    for seat in turn.cards.absent if turn.cards else ():
        yield Absence(turn.quest_step, seat, is_secret=True)
    yield from absences(list(turn.plots_after_cards))
    if turn.excalibur and turn.excalibur.timed_out:
        yield Absence(turn.step_after_quest - 1, turn.excalibur.holder)
    if turn.lady and turn.lady.target is None:
        yield Absence(turn.step_after_quest, turn.lady.holder)
