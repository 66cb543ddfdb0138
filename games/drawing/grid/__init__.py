"""A whole game as players by proposals, grouped by quest, as far as one view knows it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from django.utils.translation import gettext as _

from games.drawing.grid.columns import (
    Column,
    Kind,
    cards_column,
    cells_of,
    lady_column,
    open_vote_column,
    plot_column,
    vote_column,
)
from games.drawing.knowledge import Sitter, sitters_of
from games.drawing.marks import MEANINGS, Cell, Mark, plot_letter, signs_in
from games.rules.board import Board, Phase, PlotDecided, QuestPlayed, Voted
from games.rules.timeline import (
    AssassinTurn,
    PassedTurn,
    PlotTurn,
    TeamTurn,
    assassination,
    proposed_in,
    timeline,
)
from games.rules.variants.plots import PLOT_CARDS
from games.rules.view import View
from games.wording.names import HeldSeat, SeatNames, names_of
from games.wording.variants.plots import plot_name

__all__ = ["Column", "Grid", "Kind", "QuestHeading", "Section", "build_grid"]


class QuestHeading(NamedTuple):
    # From 1. None while, with Targeting, no team has been sent.
    quest: int | None
    succeeded: bool | None = None


class Section(NamedTuple):
    """The proposals up to one quest, its cards, and what followed it."""

    heading: QuestHeading
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Grid:
    board: Board
    sitters: tuple[Sitter, ...]
    sections: tuple[Section, ...]

    @property
    def columns(self) -> list[Column]:
        return [column for one in self.sections for column in one.columns]

    @property
    def signs(self) -> list[Cell]:
        """What the legend must explain."""
        cells = {cell for column in self.columns for cell in column.cells}
        used = {sign for cell in cells for sign in signs_in(cell)}
        return [sign for sign in MEANINGS if sign in used]

    @property
    def plot_names(self) -> dict[str, str]:
        """By letter, of the cards that have been played."""
        used = {column.head for column in self.columns if column.kind is Kind.PLOT}
        return {plot_letter(key): plot_name(key) for key in PLOT_CARDS if plot_letter(key) in used}

    @property
    def note(self) -> str | None:
        """Why cells are empty."""
        is_sealed = self.board.options.secret_votes and any(
            isinstance(event, Voted) and event.is_sealed for event in self.board.history
        )
        return _("Secret votes are only counted until the game ends.") if is_sealed else None


def build_grid(view: View, stints: Sequence[HeldSeat]) -> Grid:
    """`stints` are those who have sat so far, oldest first."""
    board, names = view.board, names_of(stints)
    headings, columns = list[QuestHeading](), list[list[Column]]()
    for column, played in _columns(view, names):
        opens = column.kind in (Kind.PROPOSAL, Kind.LEAD_PASSED, Kind.PLOT)
        if not headings or (opens and headings[-1].succeeded is not None):
            headings.append(QuestHeading(None if board.options.targeting else len(headings) + 1))
            columns.append([])
        if played:
            headings[-1] = QuestHeading(played.quest + 1, played.succeeded)
        columns[-1].append(column)
    sections = tuple(map(Section, headings, map(tuple, columns)))
    return Grid(board, sitters_of(view, names), sections or (Section(QuestHeading(1), ()),))


def _columns(view: View, names: SeatNames) -> Iterator[tuple[Column, QuestPlayed | None]]:
    """Each column, with the result if it is that of a quest's cards."""
    board, size, turns = view.board, view.board.size, timeline(view)

    def done_in(step: int, column: Column, *, led_in: int = 0) -> Column:
        """Marks what those who have since been replaced did."""
        if not names.former:
            return column

        def step_of(cell: Cell) -> int:
            if led_in and cell.leader:
                return led_in
            return led_in + 1 if cell.votes_first else step

        cells = (
            cell._replace(former=True)
            if any(cell) and names.holder_at(seat, step_of(cell)) != names[seat]
            else cell
            for seat, cell in enumerate(column.cells)
        )
        return column._replace(cells=tuple(cells))

    def played(plots: Iterable[PlotTurn], team: TeamTurn | None) -> Iterator[tuple[Column, None]]:
        for plot in plots:
            if isinstance(plot.event, PlotDecided) and plot.event.played:
                yield done_in(plot.step, plot_column(board, plot.event, plot.insight, team)), None

    hunt: dict[int, Cell] = {}
    for turn in turns:
        match turn:
            case TeamTurn():
                yield done_in(turn.vote_step, vote_column(view, turn), led_in=turn.step), None
                yield from played(turn.plots, turn)
                if result := turn.result:
                    yield done_in(turn.quest_step, cards_column(view, turn, result)), result
                if turn.lady:
                    yield done_in(turn.step_after_quest, lady_column(board, turn, turn.lady)), None
            case PlotTurn():
                yield from played([turn], None)
            case PassedTurn():
                late = {turn.event.leader: Cell(Mark.LATE, leader=True)}
                yield done_in(turn.step, Column(Kind.LEAD_PASSED, cells_of(size, late))), None
            case AssassinTurn():
                if turn.assassin is not None:
                    is_former = names.holder_at(turn.assassin, turn.step) != names[turn.assassin]
                    hunt[turn.assassin] = Cell(Mark.LATE, former=is_former)
            case _:
                assert_never(turn)
    if board.phase is Phase.VOTE and board.proposal:
        voting = open_vote_column(board, board.proposal)
        yield done_in(board.step, voting, led_in=proposed_in(board)), None
    if strike := assassination(turns):
        hunt |= dict.fromkeys(strike.named, Cell(Mark.NAMED))
        hunt[strike.assassin] = Cell(Mark.ASSASSIN)
    if hunt:
        missed = not strike.hit if strike else None
        yield Column(Kind.ASSASSIN, cells_of(size, hunt), passed=missed), None
