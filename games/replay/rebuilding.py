"""Every step of a game so far, from its stored facts alone.

No move is judged again, so a later change to the engine cannot alter or break a replay.
"""

from collections.abc import Iterator
from operator import itemgetter
from typing import assert_never

from msgspec.structs import replace

from games.rules.board import (
    Ask,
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
    PlotEvent,
    PlotGiven,
    PlotsDrawn,
    QuestPlayed,
    Revealed,
    Voted,
)
from games.rules.board.hands import ask_about, asks_due, gift_due
from games.rules.deal import QUESTS_TO_WIN
from games.rules.state import Insight, Source, State
from games.rules.timeline import (
    AssassinTurn,
    PassedTurn,
    PlotTurn,
    TeamTurn,
    Turn,
    plot_turns,
    team_turns,
    timeline,
)
from games.rules.variants.plots import Occasion
from games.rules.view import SeatView, View, view


def steps_of(final: State) -> list[State]:
    """The state at the start of each step, and then `final`.

    They are for showing, not for playing on: they lack the engine's count of leads.
    """
    assert final.board.phase is Phase.OVER, "A live game has no replay."
    turns = timeline(view(final))
    earlier = (
        State(
            board,
            final.deal,
            duty_holders=final.duty_holders[: _count(board, DutyLapsed) + 1],
            approvals=board.first_approvals,
            cards=final.cards[: _quests_with_cards(board)],
            insights=_learned_by(board, turns),
            ballots=final.ballots[: _count(board, Voted)],
        )
        for board in _earlier_boards(final.board)
    )
    return [*earlier, final]


def views_of(now: View) -> list[View]:
    """What the same reader knew at the start of each step, and then `now`, which may be live."""
    turns = timeline(replace(now, reveal=None))
    earlier = (
        View(board, now.me and _seat_then(now.me, board, turns), None)
        for board in _earlier_boards(now.board)
    )
    return [*earlier, now]


def _seat_then(me: SeatView, board: Board, turns: list[Turn]) -> SeatView:
    """What it knew. What it could do then is of no use now, and is left out."""
    quests, lapses = _quests_with_cards(board), _count(board, DutyLapsed)
    return replace(
        me.without_choices(),
        side=board.role(me.role).side_when(board.lancelots_swapped),
        is_assassin=me.duty_turn == lapses,
        duty_turn=me.duty_turn if (me.duty_turn or 0) <= lapses else None,
        insights=_learned_by(board, turns),
        own_fails=me.own_fails[:quests],
        missed_cards=me.missed_cards[:quests],
        own_approvals=me.own_approvals[: _count(board, Voted)],
    )


def _count(board: Board, kind: type[Event]) -> int:
    return sum(isinstance(event, kind) for event in board.history)


def _quests_with_cards(board: Board) -> int:
    return board.quests_played + board.are_cards_in


def _learned_by(board: Board, turns: list[Turn]) -> tuple[Insight, ...]:
    learned = [(plot.step + 1, plot.insight) for plot in plot_turns(turns) if plot.insight] + [
        (turn.step_after_quest + (insight.source is Source.LADY), insight)
        for turn in team_turns(turns)
        for insight in turn.insights
    ]
    return tuple(each for step, each in sorted(learned, key=itemgetter(0)) if step <= board.step)


def _earlier_boards(last: Board) -> list[Board]:
    return [board for board in _Rebuilding(last).steps() if board.step < last.step]


class _Rebuilding:
    def __init__(self, last: Board) -> None:
        self.last = last
        self.board = Board(
            last.deck,
            last.options,
            Phase.PROPOSE,
            last.leader,
            step=0,
            lady_holders=last.lady_holders[:1],
            rules_version=last.rules_version,
        )

    def steps(self) -> Iterator[Board]:
        turns = timeline(View(self.last, None, None))
        for turn in turns:
            match turn:
                case TeamTurn():
                    yield from self._team_steps(turn)
                case PlotTurn():
                    yield from self._plot_step(turn.event)
                case PassedTurn():
                    yield self._step(Phase.PROPOSE, leader=turn.event.leader)
                    self._add(turn.event)
                case AssassinTurn():
                    yield self._step(Phase.ASSASSIN)
                    self._add(turn.event)
                case _:
                    assert_never(turn)
        if self.last.ending is None:
            yield from self._undecided_step(turns)

    def _team_steps(self, turn: TeamTurn) -> Iterator[Board]:
        vote, first = turn.vote, turn.vote.first_voters
        yield self._step(Phase.PROPOSE, leader=turn.proposal.leader)
        self._add(proposal=turn.proposal)
        if first:
            yield replace(self._step(Phase.VOTE), first_voters=first, is_first_vote=True)
        if not vote.unvoted:
            yield replace(
                self._step(Phase.VOTE),
                first_voters=first,
                voted=tuple(seat for seat in first if seat not in vote.absent),
                first_approvals=tuple(seat for seat in first if seat in vote.approved_by),
            )
        self._add(vote.sealed() if self.last.options.secret_votes else vote)
        for plot in turn.plots_before_quest:
            yield from self._plot_step(plot.event)
        if not turn.went:
            self._add(rejections=turn.attempt, proposal=None)
            return
        if not turn.result and (ask := self._ask(Occasion.APPROVED, Occasion.SETTING_OUT)):
            yield replace(self._step(Phase.PLOT), asked=ask)
            return
        yield self._step(Phase.QUEST, rejections=0)
        self._add(*turn.cards_shown)
        for plot in turn.plots_after_cards:
            yield from self._plot_step(plot.event)
        if not turn.result and (ask := self._ask(Occasion.CARDS_IN)):
            yield replace(self._step(Phase.PLOT), asked=ask)
        elif turn.proposal.excalibur is not None:
            yield self._step(Phase.EXCALIBUR)
        for event in turn.aftermath[len(turn.plots) + len(turn.cards_shown) :]:
            if isinstance(event, LadyUsed):
                yield self._step(Phase.LADY)
            self._follow(event)

    def _plot_step(self, event: PlotEvent) -> Iterator[Board]:
        self._add(leader=event.leader)
        if isinstance(event, PlotGiven):
            yield replace(self._step(Phase.GIVE), asked=gift_due(self.board))
        elif isinstance(event, PlotDecided) and not event.unasked:
            board = self._step(Phase.PLOT)
            yield replace(board, asked=ask_about(board, event.holder, event.card))
        self._add(event)

    def _follow(self, event: Event) -> None:
        """Add what came after a vote, with all that it changed."""
        board = self.board
        match event:
            case ExcaliburUsed() | Revealed():
                self._add(event)
            case QuestPlayed():
                results = list(board.results)
                results[event.quest] = event.succeeded
                self._add(event, results=tuple(results), proposal=None)
            case LadyUsed():
                next_holder = () if event.target is None else (event.target,)
                self._add(event, lady_holders=board.lady_holders + next_holder)
            case LancelotDrawn():
                self._add(event, lancelots_swapped=board.lancelots_swapped ^ event.swapped)
            case Voted() | LeadPassed() | DutyLapsed() | Assassinated():
                raise AssertionError("It begins a turn of its own.")
            case PlotsDrawn() | PlotGiven() | PlotDecided() | CardShown():
                raise AssertionError("It has been added with its step.")
            case _:
                assert_never(event)

    def _undecided_step(self, turns: list[Turn]) -> Iterator[Board]:
        """The step after the last decided turn, unless that turn's quest is not over."""
        board, leader = self.board, self.last.leader
        if board.proposal:
            return
        # After a quest, only the Lady keeps the lead from moving on.
        after_quest = turns and isinstance(turns[-1], TeamTurn) and turns[-1].result
        if board.results.count(True) == QUESTS_TO_WIN:
            yield self._step(Phase.ASSASSIN)
        elif after_quest and board.leader == leader:
            yield self._step(Phase.LADY)
        else:
            board = self._step(Phase.PROPOSE, leader=leader)
            if gift := gift_due(board):
                yield replace(board, phase=Phase.GIVE, asked=gift)
            elif ask := self._ask(Occasion.AT_ONCE, Occasion.BEFORE_TEAM):
                yield replace(board, phase=Phase.PLOT, asked=ask)
            else:
                yield board
        if first := self.last.first_voters:
            board = self._step(Phase.VOTE, proposal=self.last.proposal)
            yield replace(board, first_voters=first, is_first_vote=True)

    def _ask(self, *occasions: Occasion) -> Ask | None:
        """The holder whom a step that was never decided waited for."""
        return next(asks_due(self.board, *occasions), None)

    def _step(self, phase: Phase, **changes: object) -> Board:
        step = self.board.step + 1
        claims = tuple(claim for claim in self.last.claims if claim.step < step)
        self._add(phase=phase, step=step, claims=claims, **changes)
        return self.board

    def _add(self, *events: Event, **changes: object) -> None:
        self.board = replace(self.board, history=self.board.history + events, **changes)
