"""Writing down a game that is over."""

from datetime import datetime

from msgspec.structs import asdict

from games.records.format import (
    HouseRules,
    ProposalRecord,
    QuestRecord,
    Record,
    SeatRecord,
    Use,
    moment_text,
)
from games.rules import board as events
from games.rules.deal import Options
from games.rules.state import State


def describe(
    state: State, *, id: str, started: datetime, finished: datetime, seats: tuple[SeatRecord, ...]
) -> Record:
    """The record of all that the rules know. The caller adds what they do not."""
    board, deal = state.board, state.deal
    assert board.phase is events.Phase.OVER, "A live game is secret."
    quests, passed_by = _quests(state)
    last = board.history[-1] if board.history else None
    return Record(
        format=1,
        id=id,
        started=moment_text(started),
        finished=moment_text(finished),
        seats=seats,
        assassin=deal.assassin,
        quests=quests,
        named=last.named if isinstance(last, events.Assassinated) else (),
        winner=board.ending.winner if board.ending else None,
        ending=board.ending,
        duty_lapsed=board.history.count(events.DutyLapsed()),
        passed_by=passed_by,
        options=None if board.options == Options() else HouseRules(**asdict(board.options)),
        first_leader=None if quests else deal.first_leader,
        leader_draws=deal.leader_draws,
        lancelot_cards=deal.lancelot_cards,
    )


def _quests(state: State) -> tuple[tuple[QuestRecord, ...], tuple[int, ...]]:
    """Also gives the leaders who ran out of time after the last proposal."""
    quests: list[QuestRecord] = []
    passed_by: list[int] = []
    cards = iter(state.cards)
    for event in state.board.history:
        match event:
            case events.LeadPassed():
                passed_by.append(event.leader)
            case events.Voted():
                if not quests or quests[-1].failed_by is not None:
                    quests.append(QuestRecord(()))
                quests[-1].proposals += (_proposal(event, passed_by, state.board.options),)
                passed_by = []
                if event.approved and (played := next(cards, None)) is not None:
                    quests[-1].failed_by, quests[-1].absent = played.failed_by, played.absent
            case events.ExcaliburUsed():
                quests[-1].excalibur = Use(event.holder, event.target, event.timed_out)
            case events.LadyUsed():
                quests[-1].lady = Use(event.holder, event.target, event.target is None)
    return tuple(quests), tuple(passed_by)


def _proposal(vote: events.Voted, passed_by: list[int], options: Options) -> ProposalRecord:
    return ProposalRecord(
        leader=vote.proposal.leader,
        team=vote.proposal.team,
        approved_by=vote.approved_by,
        absent=vote.absent,
        passed_by=tuple(passed_by),
        quest=vote.proposal.quest + 1 if options.targeting else None,
        excalibur=vote.proposal.excalibur,
        unvoted=vote.unvoted,
    )
