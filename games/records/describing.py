"""Writing down a game that is over."""

from datetime import datetime
from typing import assert_never

from msgspec.structs import asdict

from games.records.format import Record, SeatRecord
from games.records.format.course import (
    ClaimRecord,
    DrawnPlot,
    HouseRules,
    PlayedPlot,
    ProposalRecord,
    QuestRecord,
    Use,
)
from games.records.format.values import moment_text
from games.rules.board import Phase, PlotDecided, PlotEvent, PlotGiven, PlotsDrawn
from games.rules.deal import Options
from games.rules.state import State
from games.rules.timeline import (
    AssassinTurn,
    PassedTurn,
    PlotTurn,
    TeamTurn,
    Turn,
    assassination,
    timeline,
)
from games.rules.variants.plots import Effect
from games.rules.view import view


def describe(
    state: State, *, id: str, started: datetime, finished: datetime, seats: tuple[SeatRecord, ...]
) -> Record:
    """The record of all that the rules know. The caller adds what they do not."""
    board, deal = state.board, state.deal
    assert board.phase is Phase.OVER, "A live game is secret."
    turns = timeline(view(state))
    course = _Course(turns, board.options)
    strike = assassination(turns)
    return Record(
        format=1,
        id=id,
        started=moment_text(started),
        finished=moment_text(finished),
        seats=seats,
        assassin=deal.assassin,
        quests=tuple(course.quests),
        named=strike.named if strike else (),
        winner=board.ending.winner if board.ending else None,
        ending=board.ending,
        duty_lapsed=sum(isinstance(turn, AssassinTurn) for turn in turns) - bool(strike),
        passed_by=tuple(course.passed_by),
        options=None if board.options == Options() else HouseRules(**asdict(board.options)),
        first_leader=None if course.quests else deal.first_leader,
        leader_draws=deal.leader_draws,
        lancelot_cards=deal.lancelot_cards,
        rules_version=board.rules_version,
        claims=tuple(map(ClaimRecord.of, board.claims)),
        plots_undrawn=deal.plot_cards[course.cards_drawn :],
        plots_drawn=tuple(course.drawn),
        plots_played=tuple(course.played),
        called_off_step=board.step - 1 if board.options.plot_cards and not board.ending else None,
    )


class _Course:
    def __init__(self, turns: list[Turn], options: Options) -> None:
        self.quests: list[QuestRecord] = []
        self.cards_drawn = 0
        # These three are of the team that is still to be decided on.
        self.passed_by: list[int] = []
        self.drawn: list[DrawnPlot] = []
        self.played: list[PlayedPlot] = []
        for turn in turns:
            match turn:
                case PassedTurn():
                    self.passed_by.append(turn.event.leader)
                case PlotTurn():
                    self._add_plot(turn.event)
                case TeamTurn():
                    self._add_team(turn, options)
                case AssassinTurn():
                    break
                case _:
                    assert_never(turn)

    def _add_plot(self, event: PlotEvent) -> None:
        match event:
            case PlotsDrawn():
                self.drawn = list(map(DrawnPlot, event.cards))
                self.cards_drawn += len(event.cards)
            case PlotGiven():
                entry = next(each for each in self.drawn if each == DrawnPlot(event.card))
                entry.to, entry.timed_out = event.holder, event.holder is None
            case PlotDecided():
                if event.played or event.timed_out:
                    self.played.append(_played(event))
            case _:
                assert_never(event)

    def _add_team(self, turn: TeamTurn, options: Options) -> None:
        for plot in turn.plots:
            self._add_plot(plot.event)
        if turn.attempt == 1:
            self.quests.append(QuestRecord((), plots_drawn=tuple(self.drawn)))
        vote, proposal = turn.vote, turn.proposal
        self.quests[-1].proposals += (
            ProposalRecord(
                leader=proposal.leader,
                team=proposal.team,
                approved_by=vote.approved_by,
                absent=vote.absent,
                passed_by=tuple(self.passed_by),
                quest=proposal.quest + 1 if options.targeting else None,
                excalibur=proposal.excalibur,
                unvoted=vote.unvoted,
                plots_played=tuple(self.played),
            ),
        )
        _add_aftermath(self.quests[-1], turn)
        self.passed_by, self.drawn, self.played = [], [], []


def _add_aftermath(quest: QuestRecord, turn: TeamTurn) -> None:
    if cards := turn.cards:
        quest.failed_by, quest.absent = cards.failed_by, cards.absent
    if flip := turn.excalibur:
        quest.excalibur = Use(flip.holder, flip.target, flip.timed_out)
    if lady := turn.lady:
        quest.lady = Use(lady.holder, lady.target, lady.target is None)


def _played(event: PlotDecided) -> PlayedPlot:
    former = event.leader if event.does(Effect.TAKE_LEAD) else None
    return PlayedPlot(event.holder, event.card, event.target, event.taken, former, event.timed_out)
