"""A game as it would lie before its players: the seats in a ring, and the tracks between them."""

import math
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.drawing.grid import Column, Grid, Kind
from games.drawing.grid_html import sign_html
from games.drawing.knowledge import Sitter
from games.drawing.marks import Cell, Mark, plot_letter, tokens_held
from games.drawing.steps import Shown, Steps
from games.rules.board import Board, Phase
from games.rules.board.hands import held_plots, plots_to_give
from games.rules.deal import MAX_PROPOSALS, QUESTS, Options
from games.wording.variants.plots import PLOT_TEXTS


class PlotFace(NamedTuple):
    letter: str
    name: str
    rule: str


class Chair(NamedTuple):
    number: int
    x: str
    y: str
    sitters: list[Shown[Sitter]]
    pieces: list[Shown[SafeString]]
    plots: list[Shown[list[PlotFace]]]


class QuestSpot(NamedTuple):
    number: int
    team_size: int
    two_fails: bool
    succeeded: bool | None
    attempted: bool


class Scene(NamedTuple):
    chairs: list[Chair]
    quests: list[Shown[QuestSpot]]
    rejections: list[Shown[tuple[int, list[bool]]]]
    # What the letters on the ring stand for.
    plots: list[Shown[PlotFace]]


def set_scene(grids: Sequence[Grid], steps: Steps) -> Scene:
    """From the grid of each step."""
    later = (_after_step(before, now) for before, now in pairwise(grids))
    return _scene(grids, [_in_front_of_seats(grids[0]), *later], steps)


def is_cleared(board: Board) -> bool:
    """The present scene has no team on it, unlike a replay's."""
    return board.proposal is None and board.phase is not Phase.OVER


def present_scene(grid: Grid) -> Scene:
    """For those who are playing: while seats are being picked, what is over is cleared away."""
    board, cells = grid.board, _in_front_of_seats(grid)
    if is_cleared(board):
        leader = board.leader if board.is_before_team else None
        cells = [Cell(leader=seat == leader) for seat in board.seats]
    elif board.are_cards_in:
        face_up = (Mark.SUCCESS, Mark.FAIL)
        cells = [cell if cell.mark in face_up else cell._replace(mark=Mark.NONE) for cell in cells]
    return _scene([grid], [cells], Steps(count=1, current=1))


def position_of(seat: int, size: int) -> tuple[str, str]:
    """From the middle, between -1 and 1, as CSS reads them in any language."""
    angle = math.tau * seat / size
    return f"{math.sin(angle):.3f}", f"{-math.cos(angle):.3f}"


def _scene(grids: Sequence[Grid], cells: Sequence[Sequence[Cell]], steps: Steps) -> Scene:
    boards = [grid.board for grid in grids]
    pieces, hands = cache(partial(_pieces, boards[0].options)), list(map(held_plots, boards))
    faces = {
        card: PlotFace(plot_letter(card), str(text.name), str(text.rule))
        for card, text in PLOT_TEXTS.items()
        if boards[0].options.plot_cards
    }
    chairs = []
    for seat in boards[0].seats:
        held = [pieces(c[seat], b.lady == seat) for c, b in zip(cells, boards, strict=True)]
        own = [[faces[card] for holder, card in hand if holder == seat] or None for hand in hands]
        sitters = steps.runs([grid.sitters[seat] for grid in grids])
        x, y = position_of(seat, boards[0].size)
        chairs.append(Chair(seat + 1, x, y, sitters, steps.runs(held), steps.runs(own)))
    quests = [
        shown
        for quest in range(QUESTS)
        for shown in steps.runs([_spot(board, quest) for board in boards])
    ]
    tracks = [(b.rejections, [n < b.rejections for n in range(MAX_PROPOSALS)]) for b in boards]
    in_play = [
        {*plots_to_give(board), *(each.card for each in hand)}
        for board, hand in zip(boards, hands, strict=True)
    ]
    plots = [
        shown
        for card, face in faces.items()
        for shown in steps.runs([face if card in cards else None for cards in in_play])
    ]
    return Scene(chairs, quests, steps.runs(tracks), plots)


def _after_step(before: Grid, now: Grid) -> Sequence[Cell]:
    """The first plot card that changes hands clears the last team away."""
    was, board = before.board, now.board
    if not was.is_before_team or was.phase is Phase.PROPOSE or board.phase is Phase.OVER:
        return _in_front_of_seats(now)
    bare = [Cell(leader=seat == board.leader) for seat in board.seats]
    return _laid_on(bare, now.columns[-1]) if now.columns != before.columns else bare


def _in_front_of_seats(grid: Grid) -> Sequence[Cell]:
    """The grid's newest column is what lies before the players."""
    board, columns = grid.board, grid.sections[-1].columns
    called_off = board.phase is Phase.OVER and board.ending is None
    if called_off or not columns:
        return [Cell(leader=seat == board.leader and not called_off) for seat in board.seats]
    teams = [column for column in columns if column.kind is Kind.PROPOSAL]
    if teams and columns[-1].kind in (Kind.CARDS, Kind.PLOT):
        return _laid_on(teams[-1].cells, columns[-1])
    return columns[-1].cells


def _laid_on(cells: Sequence[Cell], column: Column) -> list[Cell]:
    return [
        below._replace(mark=above.mark, flipped=above.flipped)
        for below, above in zip(cells, column.cells, strict=True)
    ]


def _pieces(options: Options, cell: Cell, has_lady: bool) -> SafeString:
    # There is one Lady, and she has moved on.
    mark = Mark.NONE if cell.mark is Mark.LADY else cell.mark
    context = {
        "cell": cell,
        "played": sign_html(Cell(mark, flipped=cell.flipped), options),
        "tokens": tokens_held(cell, has_lady, options),
    }
    return render_to_string("replay/pieces.html", context)


def _spot(board: Board, quest: int) -> QuestSpot:
    if board.proposal:
        attempted = board.proposal.quest == quest
    else:
        attempted = board.is_before_team and board.open_quests == (quest,)
    two_fails = board.fails_needed(quest) > 1
    return QuestSpot(quest + 1, board.team_size(quest), two_fails, board.results[quest], attempted)
