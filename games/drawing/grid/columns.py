"""Each kind of column of the grid, as far as one view knows it."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.drawing.marks import Cell, Mark, plot_letter
from games.rules.board import Board, LadyUsed, PlotDecided, ProposedTeam, QuestPlayed, Voted
from games.rules.roles import Side
from games.rules.state import Insight, Source, glimpse_in
from games.rules.timeline import TeamTurn
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.rules.view import View


class Kind(StrEnum):
    PROPOSAL = "proposal"
    LEAD_PASSED = "lead-passed"
    PLOT = "plot"
    CARDS = "cards"
    LADY = "lady"
    ASSASSIN = "assassin"


class Column(NamedTuple):
    kind: Kind
    cells: tuple[Cell, ...]
    # Above a proposal: which of the five it is or, with Targeting, which quest it aims at.
    # Above a plot card that was played: its letter.
    head: str = ""
    # Below: the votes for and against, or the number of Fails.
    foot: str = ""
    # Whether the team was approved, the quest succeeded, or the assassin missed.
    passed: bool | None = None
    # The team was approved, and a plot card kept it from going.
    is_overturned: bool = False

    @property
    def is_open(self) -> bool:
        """A team that is still being voted on."""
        return self.kind is Kind.PROPOSAL and self.passed is None


_CARDS = {None: Mark.SECRET, True: Mark.SUCCESS, False: Mark.FAIL}
_INSPECTED = {None: Mark.INSPECTED, Side.GOOD: Mark.SEEN_GOOD, Side.EVIL: Mark.SEEN_EVIL}
_AMBUSHED = {None: Mark.INSPECTED, Side.GOOD: Mark.SUCCESS, Side.EVIL: Mark.FAIL}
_PLAYED = {Effect.TAKE_LEAD: Cell(Mark.PLOT, leader=True), Effect.OVERTURN: Cell(Mark.OVERTURN)}


def cells_of(size: int, cells: dict[int, Cell]) -> tuple[Cell, ...]:
    blank = Cell()
    return tuple(cells.get(seat, blank) for seat in range(size))


def vote_column(view: View, turn: TeamTurn) -> Column:
    board, vote = view.board, turn.vote
    if view.me and vote.is_sealed and view.me.seat not in (*vote.absent, *vote.first_voters):
        own = (view.me.seat, Mark.APPROVE if turn.own_approval else Mark.REJECT)
    else:
        own = None
    column = _decided(board.size, _head(board, vote.proposal, turn.attempt), vote, own)
    return column._replace(is_overturned=True) if turn.overturned_by else column


def open_vote_column(board: Board, proposal: ProposedTeam) -> Column:
    cast = (seat for seat in board.first_voters if seat in board.voted)
    marks = {seat: Mark.APPROVE if seat in board.first_approvals else Mark.REJECT for seat in cast}
    cells = _team_cells(board.size, proposal, marks, board.first_voters)
    return Column(Kind.PROPOSAL, cells, _head(board, proposal, board.rejections + 1))


def cards_column(view: View, turn: TeamTurn, quest: QuestPlayed) -> Column:
    def card(seat: int) -> Mark:
        is_mine = view.me and view.me.seat == seat
        is_success = not turn.own_fail if is_mine else turn.known_card(seat)
        if is_success and turn.cards and seat in turn.cards.absent:
            return Mark.LATE
        return _CARDS[is_success]

    cells = {seat: Cell(card(seat), flipped=seat == turn.flipped) for seat in quest.team}
    size = view.board.size
    return Column(Kind.CARDS, cells_of(size, cells), "", str(quest.fails), quest.succeeded)


def lady_column(board: Board, turn: TeamTurn, use: LadyUsed) -> Column:
    """Her sign goes to whoever learned, which with the Sire is the one picked."""
    cells = {use.holder: Cell(Mark.LATE)}
    if glimpse := glimpse_in(use, board.options):
        seen = _INSPECTED[turn.learned(Source.LADY)]
        cells = {glimpse.seat: Cell(Mark.LADY), glimpse.about: Cell(seen)}
    return Column(Kind.LADY, cells_of(board.size, cells))


def plot_column(
    board: Board, played: PlotDecided, insight: Insight | None, turn: TeamTurn | None
) -> Column:
    """`turn` is that of the team, if one had been proposed."""
    effect = PLOT_CARDS[played.card].effect
    cells = {played.holder: _PLAYED.get(effect, Cell(Mark.PLOT))}
    if played.target is not None:
        cells[played.target] = Cell(Mark.PICKED)
    if glimpse := glimpse_in(played, board.options):
        marks = _AMBUSHED if glimpse.source.shows_card else _INSPECTED
        cells[glimpse.about] = Cell(marks[insight.side if insight else None])
    for shown in turn.cards_shown if turn and effect is Effect.EXPOSE_CARD else ():
        if shown.seat == played.target:
            cells[shown.seat] = Cell(_CARDS[shown.success])
    return Column(Kind.PLOT, cells_of(board.size, cells), plot_letter(played.card))


def _head(board: Board, proposal: ProposedTeam, attempt: int) -> str:
    return f"›{proposal.quest + 1}" if board.options.targeting else str(attempt)


# A replay asks for each proposal again in every later step.
@lru_cache(maxsize=256)
def _decided(size: int, head: str, vote: Voted, own: tuple[int, Mark] | None) -> Column:
    marks = dict([own] if own else [])
    marks |= dict.fromkeys(vote.approved_by, Mark.APPROVE)
    marks |= dict.fromkeys(vote.rejected_by, Mark.REJECT)
    marks |= dict.fromkeys(vote.absent, Mark.LATE)
    cells = _team_cells(size, vote.proposal, marks, vote.first_voters)
    tally = "" if vote.unvoted else f"{vote.yes}–{vote.no}"
    return Column(Kind.PROPOSAL, cells, head, tally, vote.approved)


def _team_cells(
    size: int, proposal: ProposedTeam, marks: dict[int, Mark], first_voters: tuple[int, ...]
) -> tuple[Cell, ...]:
    return tuple(
        Cell(
            marks.get(seat, Mark.NONE),
            leader=seat == proposal.leader,
            on_team=seat in proposal.team,
            excalibur=seat == proposal.excalibur,
            votes_first=seat in first_voters,
        )
        for seat in range(size)
    )
