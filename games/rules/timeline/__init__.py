"""A game's history as turns. Whoever reads a history reads it from here.

A timeline is made from a view, so it holds nothing that the view may not know.
"""

from collections import deque
from collections.abc import Iterator
from typing import assert_never

from games.rules.board import (
    Assassinated,
    Board,
    CardShown,
    DutyLapsed,
    Event,
    ExcaliburUsed,
    LadyUsed,
    LancelotDrawn,
    LeadPassed,
    Phase,
    PlotDecided,
    PlotGiven,
    PlotsDrawn,
    QuestPlayed,
    Revealed,
    Voted,
)
from games.rules.roles import Side
from games.rules.state import Insight, Source, glimpse_in
from games.rules.timeline.missing import Absence, absences
from games.rules.timeline.turns import AssassinTurn, PassedTurn, PlotTurn, TeamTurn, Turn
from games.rules.variants.plots import PLOT_CARDS, Occasion
from games.rules.view import View

__all__ = [
    "Absence",
    "AssassinTurn",
    "PassedTurn",
    "PlotTurn",
    "TeamTurn",
    "Turn",
    "absences",
    "assassination",
    "events_of",
    "plot_turns",
    "proposed_in",
    "step_of",
    "stepped_events",
    "team_turns",
    "timeline",
    "turn_of",
]


def timeline(view: View) -> list[Turn]:
    """Every turn that has been decided, in order. A proposal still being voted on is not one."""
    reveal, me = view.reveal, view.me
    cards, own_fails = reveal.cards if reveal else (), me.own_fails if me else ()
    assassins = iter(reveal.duty_holders if reveal else ())
    own_approvals = iter(me.own_approvals if me else ())
    insights = deque(view.insights)
    step, attempt, sent = 1, 1, 0
    swapped, evil = False, _evil_seats(view, lancelots_swapped=False)
    turns: list[Turn] = []
    turn: TeamTurn

    def learned_in(event: Event) -> tuple[Insight, ...]:
        glimpse = glimpse_in(event, view.board.options) if insights else None
        is_next = glimpse and glimpse == (insights[0].seat, insights[0].source, insights[0].about)
        return (insights.popleft(),) if is_next else ()

    for event in view.board.history:
        match event:
            case Voted():
                turns.append(turn := TeamTurn(step, attempt, event, swapped, evil))
                turn.own_approval = next(own_approvals, None)
                if event.approved:
                    turn.cards = cards[sent] if sent < len(cards) else None
                    turn.own_fail = sent < len(own_fails) and own_fails[sent]
                step, attempt = turn.quest_step, attempt + 1
            case QuestPlayed():
                turn.result = event
                if insights and insights[0].source is Source.CLERIC:
                    turn.insights += (insights.popleft(),)
                step, attempt, sent = turn.step_after_quest, 1, sent + 1
            case ExcaliburUsed():
                turn.excalibur = event
                turn.insights += learned_in(event)
            case LadyUsed():
                turn.lady = event
                turn.insights += learned_in(event)
                step += 1
            case PlotsDrawn():
                turns.append(PlotTurn(step, event, swapped))
            case PlotGiven():
                turns.append(PlotTurn(step, event, swapped))
                step += 1
            case PlotDecided():
                plot = PlotTurn(step - event.unasked, event, swapped, *learned_in(event))
                step = plot.step + 1
                match PLOT_CARDS[event.card].occasion:
                    case Occasion.APPROVED | Occasion.SETTING_OUT:
                        turn.plots_before_quest += (plot,)
                        if not turn.went:
                            turn.cards, turn.own_fail = None, False
                    case Occasion.CARDS_IN:
                        turn.plots_after_cards += (plot,)
                        plot.step = turn.quest_step + len(turn.plots_after_cards)
                    case _:
                        turns.append(plot)
            case CardShown():
                turn.cards_shown += (event,)
            case Revealed():
                turn.revealed += (event,)
            case LancelotDrawn():
                turn.lancelot = event
                swapped ^= event.swapped
                evil = _evil_seats(view, lancelots_swapped=swapped)
            case LeadPassed():
                turns.append(PassedTurn(step, event))
                step += 1
            case DutyLapsed():
                turns.append(AssassinTurn(step, next(assassins, None), event))
                step += 1
            case Assassinated():
                turns.append(AssassinTurn(step, event.assassin, event))
                step += 1
            case _:
                assert_never(event)
    return turns


def turn_of(happening: Event | Insight, view: View) -> Turn:
    """The turn in which one of the view's own events or insights came about."""
    turns = [(each, turn) for turn in timeline(view) for each in _happenings(turn)]
    alike = [(each, turn) for each, turn in turns if each == happening]
    # The same thing can happen twice.
    return next((turn for each, turn in alike if each is happening), alike[-1][1])


def _happenings(turn: Turn) -> tuple[Event | Insight, ...]:
    if isinstance(turn, TeamTurn):
        return (turn.vote, *turn.aftermath, *turn.all_insights)
    if isinstance(turn, PlotTurn) and turn.insight:
        return (turn.event, turn.insight)
    return (turn.event,)


def step_of(event: Event, turn: Turn) -> int:
    """The step in which the players of one of a turn's events acted."""
    if not isinstance(turn, TeamTurn):
        return turn.step
    if isinstance(event, Voted):
        return turn.vote_step
    if isinstance(event, QuestPlayed | CardShown):
        return turn.quest_step
    if isinstance(event, PlotDecided):
        return next(plot.step for plot in turn.plots if plot.event == event)
    return turn.step_after_quest - (0 if isinstance(event, LadyUsed) else 1)


def events_of(turn: Turn) -> tuple[Event, ...]:
    return (turn.vote, *turn.aftermath) if isinstance(turn, TeamTurn) else (turn.event,)


def stepped_events(turns: list[Turn]) -> Iterator[tuple[int, Event]]:
    """Every event in order, with the step in which its players acted."""
    for turn in turns:
        for event in events_of(turn):
            yield step_of(event, turn), event


def team_turns(turns: list[Turn]) -> list[TeamTurn]:
    return [turn for turn in turns if isinstance(turn, TeamTurn)]


def plot_turns(turns: list[Turn]) -> Iterator[PlotTurn]:
    """In order, with those that are part of a team's turn."""
    for turn in turns:
        if isinstance(turn, TeamTurn):
            yield from turn.plots
        elif isinstance(turn, PlotTurn):
            yield turn


def proposed_in(board: Board) -> int:
    """The step in which the present proposal was made."""
    if board.phase is Phase.VOTE:
        return board.step - (2 if board.first_voters and not board.is_first_vote else 1)
    return timeline(View(board, None, None))[-1].step


def assassination(turns: list[Turn]) -> Assassinated | None:
    last = turns[-1] if turns else None
    if isinstance(last, AssassinTurn) and isinstance(last.event, Assassinated):
        return last.event
    return None


def _evil_seats(view: View, *, lancelots_swapped: bool) -> frozenset[int] | None:
    if view.reveal is None:
        return None
    sides = (role.side_when(lancelots_swapped) for role in view.board.roles(view.reveal.roles))
    return frozenset(seat for seat, side in enumerate(sides) if side is Side.EVIL)
