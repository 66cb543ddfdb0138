"""A whole game as players by proposals, grouped by quest, as far as one view knows it.

To show one in any page, put build_grid(table.view(), table.stints) in the context as `grid`,
and {% include "replay/grid.html" %}.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from games.drawing.knowledge import Sitter, insights_of, sitters_of
from games.drawing.marks import MEANINGS, Cell, Mark, signs_in
from games.drawing.steps import Steps
from games.models import Seat
from games.rules import board as events
from games.rules.board import Phase, Proposal, Voted
from games.rules.roles import Side
from games.rules.state import Source
from games.rules.view import View

if TYPE_CHECKING:
    from games.drawing.grid_html import Sheet


class Kind(StrEnum):
    PROPOSAL = "proposal"
    LEAD_PASSED = "lead-passed"
    CARDS = "cards"
    LADY = "lady"
    ASSASSIN = "assassin"


class Column(NamedTuple):
    kind: Kind
    cells: tuple[Cell, ...]
    # Above a proposal: which of the five it is or, with Targeting, which quest it aims at.
    head: str = ""
    # Below: the votes for and against, or the number of Fails.
    foot: str = ""
    # Whether the team was approved, the quest succeeded, or the assassin missed.
    passed: bool | None = None


class Heading(NamedTuple):
    # From 1. None while, with Targeting, no team has been sent.
    quest: int | None
    succeeded: bool | None = None


class Round(NamedTuple):
    """The proposals up to one quest, its cards, and what followed it."""

    heading: Heading
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Grid:
    sitters: tuple[Sitter, ...]
    rounds: tuple[Round, ...]

    @property
    def signs(self) -> list[Cell]:
        """What the legend must explain."""
        cells = {cell for one in self.rounds for column in one.columns for cell in column.cells}
        used = {sign for cell in cells for sign in signs_in(cell)}
        return [sign for sign in MEANINGS if sign in used]

    @property
    def sheet(self) -> "Sheet":
        from games.drawing.grid_html import lay_out

        return lay_out([self], Steps(count=1, current=1))


def build_grid(view: View, stints: Iterable[Seat]) -> Grid:
    board = view.board
    headings, columns = list[Heading](), list[list[Column]]()
    for column, played in columns_of(view):
        opens = column.kind in (Kind.PROPOSAL, Kind.LEAD_PASSED)
        if not headings or (opens and headings[-1].succeeded is not None):
            headings.append(Heading(None if board.options.targeting else len(headings) + 1))
            columns.append([])
        if played:
            headings[-1] = Heading(played.quest + 1, played.succeeded)
        columns[-1].append(column)
    rounds = tuple(map(Round, headings, map(tuple, columns)))
    return Grid(sitters_of(view, stints), rounds or (Round(Heading(1), ()),))


def columns_of(view: View) -> Iterator[tuple[Column, events.QuestPlayed | None]]:
    board, size = view.board, view.board.size
    learned: dict[tuple[Source, int], list[Side]] = {}
    for insight in insights_of(view):
        learned.setdefault((insight.source, insight.seat), []).append(insight.side)

    def next_insight(source: Source, seat: int) -> Side | None:
        sides = learned.get((source, seat))
        return sides.pop(0) if sides else None

    def head(proposal: Proposal) -> str:
        return f"›{proposal.quest + 1}" if board.options.targeting else str(attempt)

    attempt, quests = 1, 0
    flipped: dict[int, Side | None] = {}
    for event in board.history:
        match event:
            case Voted():
                yield _proposal(size, head(event.proposal), event.proposal, event), None
                attempt = 1 if event.approved else attempt + 1
            case events.LeadPassed():
                late = {event.leader: Cell(Mark.LATE, leader=True)}
                yield Column(Kind.LEAD_PASSED, _cells(size, late)), None
            case events.ExcaliburUsed(target=int(target)):
                flipped = {target: next_insight(Source.EXCALIBUR, event.holder)}
            case events.QuestPlayed():
                yield _cards(view, event, quests, flipped), event
                quests, flipped = quests + 1, {}
            case events.LadyUsed(target=int(target)):
                mark = _INSPECTED[next_insight(Source.LADY, event.holder)]
                cells = {event.holder: Cell(Mark.LADY), target: Cell(mark)}
                yield Column(Kind.LADY, _cells(size, cells)), None
            case events.LadyUsed():
                yield Column(Kind.LADY, _cells(size, {event.holder: Cell(Mark.LATE)})), None
    if board.phase is Phase.VOTE and board.proposal:
        yield _proposal(size, head(board.proposal), board.proposal, None), None
    if attempted := _assassination(view):
        yield attempted, None


_INSPECTED = {None: Mark.INSPECTED, Side.GOOD: Mark.SEEN_GOOD, Side.EVIL: Mark.SEEN_EVIL}


def _cells(size: int, cells: dict[int, Cell]) -> tuple[Cell, ...]:
    blank = Cell()
    return tuple(cells.get(seat, blank) for seat in range(size))


# A replay asks for each proposal again in every later step.
@lru_cache(maxsize=256)
def _proposal(size: int, head: str, proposal: Proposal, vote: Voted | None) -> Column:
    marks: dict[int, Mark] = {}
    if vote:
        marks |= dict.fromkeys(vote.approved_by, Mark.APPROVE)
        marks |= dict.fromkeys(vote.rejected_by, Mark.REJECT)
        marks |= dict.fromkeys(vote.absent, Mark.LATE)
    cells = tuple(
        Cell(
            marks.get(seat, Mark.NONE),
            leader=seat == proposal.leader,
            on_team=seat in proposal.team,
            excalibur=seat == proposal.excalibur,
        )
        for seat in range(size)
    )
    if vote is None:
        return Column(Kind.PROPOSAL, cells, head)
    tally = "" if vote.unvoted else f"{len(vote.approved_by)}–{len(vote.rejected_by)}"
    return Column(Kind.PROPOSAL, cells, head, tally, vote.approved)


def _cards(
    view: View, quest: events.QuestPlayed, order: int, flipped: dict[int, Side | None]
) -> Column:
    def card(seat: int) -> Mark:
        if view.reveal:
            cards = view.reveal.cards[order]
            if seat in cards.failed_by:
                return Mark.FAIL
            return Mark.LATE if seat in cards.absent else Mark.SUCCESS
        if view.me and view.me.seat == seat:
            return Mark.FAIL if view.me.own_fails[order] else Mark.SUCCESS
        if seen := flipped.get(seat):
            return Mark.FAIL if seen is Side.EVIL else Mark.SUCCESS
        return Mark.SECRET

    cells = {seat: Cell(card(seat), flipped=seat in flipped) for seat in quest.team}
    return Column(Kind.CARDS, _cells(view.board.size, cells), "", str(quest.fails), quest.succeeded)


def _assassination(view: View) -> Column | None:
    if view.reveal is None:
        return None
    history = view.board.history
    lapses = history.count(events.DutyLapsed())
    cells = dict.fromkeys(view.reveal.duty_holders[:lapses], Cell(Mark.LATE))
    missed = None
    if history and isinstance(attempt := history[-1], events.Assassinated):
        cells |= dict.fromkeys(attempt.named, Cell(Mark.NAMED))
        cells[attempt.assassin] = Cell(Mark.ASSASSIN)
        missed = not attempt.hit
    return Column(Kind.ASSASSIN, _cells(view.board.size, cells), passed=missed) if cells else None
