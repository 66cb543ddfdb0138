"""A game's grid as a picture for a phone, as far as one view knows it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.drawing.grid import Column, Grid, Kind, Section, build_grid
from games.drawing.knowledge import Sitter
from games.drawing.marks import Cell, Mark
from games.drawing.picture import stamps
from games.drawing.picture.canvas import Canvas
from games.drawing.picture.footnotes import draw_footnotes, footnotes, height_of
from games.drawing.picture.lettering import Line, can_draw, fitted
from games.drawing.picture.stamps import FAINT, INK, PAPER, SIDE_COLOURS, sign_stamp, token_stamp
from games.drawing.said import all_said
from games.rules.roles import Side
from games.rules.view import View
from games.wording.names import HeldSeat, SeatNames
from games.wording.outcomes import verdict

# In pixels. A long game wraps into bands, so that nothing is drawn smaller to make it fit.
MARGIN, TOKEN, CELL, GAP = 20, 58, 52, 10
TITLE, HEAD, FOOT = 130, 84, 54
# A row is taller where something stands under the names.
ROW, LABELLED_ROW = 56, 68
NAME_TEXT, SMALL_TEXT, WIDEST_NAME = 31, 26, 230
BAND_COLUMNS = 15
LEAST_WIDTH = 700
# The room that a phone has for the grid. The bands are chosen to fill it best.
PHONE_WIDTH, PHONE_HEIGHT = 360, 500
# Only passed leads can take a game far beyond this, and then they are left out.
MOST_COLUMNS = 45


class _Roster(NamedTuple):
    """The names that begin each band."""

    # Each sitter with their name, and what stands under it.
    entries: list[tuple[Sitter, Line, Line | None]]
    width: int
    row: int

    @property
    def band_height(self) -> int:
        return HEAD + self.row * len(self.entries) + FOOT


def grid_picture(view: View, stints: Sequence[HeldSeat], *, abandoned: bool = False) -> bytes:
    """A PNG in the active language."""
    grid = _grid(view, stints)
    roster = _roster(grid.sitters)
    bands = _bands(grid, roster)
    width = _width(bands, roster)
    notes = footnotes(grid, all_said(view, stints), width - 2 * MARGIN)
    notes_top = TITLE + roster.band_height * len(bands)
    canvas = Canvas(width, notes_top + height_of(notes) + MARGIN)

    title, subtitle = _titles(view, abandoned=abandoned)
    colour = SIDE_COLOURS[view.board.ending.winner if view.board.ending else None]
    canvas.fill(0, 0, width, TITLE - 10, colour)
    canvas.write(fitted(title, 48, width - 2 * MARGIN, bold=True), MARGIN, 38, PAPER)
    canvas.write(fitted(subtitle, 30, width - 2 * MARGIN), MARGIN, 90, PAPER)
    for index, band in enumerate(bands):
        _draw_band(canvas, roster, band, TITLE + roster.band_height * index)
    draw_footnotes(canvas, notes, MARGIN, notes_top)
    return canvas.png()


def undrawn_seats(names: SeatNames) -> list[int]:
    """Those whose players' names have a character that no font has."""
    return [seat for seat, name in enumerate(names) if not can_draw(name)]


def _titles(view: View, *, abandoned: bool) -> tuple[str, str]:
    if view.reveal:
        return verdict(view.board, abandoned=abandoned)
    if view.me:
        return _("The game so far"), _("What you know. For your eyes only.")
    return _("The game so far"), _("What everyone knows.")


def _grid(view: View, stints: Sequence[HeldSeat]) -> Grid:
    grid = build_grid(view, stints)
    if len(grid.columns) <= MOST_COLUMNS:
        return grid
    sections = (
        one._replace(columns=tuple(c for c in one.columns if c.kind is not Kind.LEAD_PASSED))
        for one in grid.sections
    )
    return replace(grid, sections=tuple(sections))


def _roster(sitters: Sequence[Sitter]) -> _Roster:
    entries = [
        (
            sitter,
            fitted(sitter.name, NAME_TEXT, WIDEST_NAME, bold=True),
            fitted(label, SMALL_TEXT, WIDEST_NAME) if (label := _label(sitter)) else None,
        )
        for sitter in sitters
    ]
    widest = max(line.width for _sitter, *lines in entries for line in lines if line)
    is_labelled = any(label for *_named, label in entries)
    return _Roster(entries, TOKEN + round(widest) + GAP, LABELLED_ROW if is_labelled else ROW)


def _label(sitter: Sitter) -> str:
    if not sitter.replaced:
        return sitter.known.label
    # Translators: under a substitute's name: the seat's role, and who had the seat before.
    text = _("%(role)s, for %(name)s") if sitter.known.label else _("for %(name)s")
    return text % {"role": sitter.known.label, "name": sitter.replaced[-1]}


def _span(part: Section) -> int:
    return CELL * max(len(part.columns), 2) + GAP


def _width(bands: list[list[Section]], roster: _Roster) -> int:
    widest = max(sum(map(_span, band)) for band in bands) - GAP
    return max(LEAST_WIDTH, 2 * MARGIN + roster.width + widest)


def _bands(grid: Grid, roster: _Roster) -> list[list[Section]]:
    parts = [
        one._replace(columns=one.columns[start : start + BAND_COLUMNS])
        for one in grid.sections
        for start in range(0, len(one.columns) or 1, BAND_COLUMNS)
    ]

    def wrapped(most: int) -> list[list[Section]]:
        bands: list[list[Section]] = []
        for part in parts:
            if not bands or sum(len(each.columns) for each in (*bands[-1], part)) > most:
                bands.append([])
            bands[-1].append(part)
        return bands

    def shrinking(bands: list[list[Section]]) -> tuple[float, int]:
        height = TITLE + roster.band_height * len(bands)
        return max(_width(bands, roster) / PHONE_WIDTH, height / PHONE_HEIGHT), len(bands)

    return min(map(wrapped, range(1, BAND_COLUMNS + 1)), key=shrinking)


def _draw_band(canvas: Canvas, roster: _Roster, band: list[Section], top: int) -> None:
    start = MARGIN + roster.width
    for part in band:
        span = _span(part) - GAP
        _draw_heading(canvas, part, start, span, top)
        for index, column in enumerate(part.columns):
            _draw_column(canvas, column, start + CELL * index, top + HEAD, roster.row)
        start += span + GAP
    for sitter, name, label in roster.entries:
        side, above = sitter.known.side, top + HEAD + roster.row * sitter.seat
        middle = above + roster.row / 2
        canvas.fill(MARGIN, above, start - GAP - MARGIN, 2, stamps.RULE)
        canvas.stamp(token_stamp(side, 54), MARGIN + 24, middle)
        canvas.centre(Line(str(sitter.number), SMALL_TEXT, bold=True), MARGIN + 24, middle, PAPER)
        canvas.write(name, MARGIN + TOKEN, middle - (14 if label else 0), INK)
        if label:
            canvas.write(label, MARGIN + TOKEN, middle + 17, SIDE_COLOURS[side])


def _draw_heading(canvas: Canvas, part: Section, start: int, span: int, top: int) -> None:
    quest, succeeded = part.heading
    colour = SIDE_COLOURS[{True: Side.GOOD, False: Side.EVIL, None: None}[succeeded]]
    title = _("Quest %(number)s") % {"number": quest} if quest else _("Next quest")
    canvas.centre(fitted(title, SMALL_TEXT, span, bold=True), start + span / 2, top + 20, colour)
    canvas.fill(start, top + 40, span, 4, colour)


def _draw_column(canvas: Canvas, column: Column, start: int, top: int, row: int) -> None:
    across, bottom = start + CELL / 2, top + row * len(column.cells)
    colour, foot = INK if column.passed else FAINT, column.foot
    if column.kind is Kind.CARDS:
        canvas.fill(start, top - 40, CELL, bottom - top + 80, stamps.SUNKEN)
        result = Cell(Mark.SUCCESS if column.passed else Mark.FAIL)
        canvas.stamp(sign_stamp(result, 40), across, top - 20)
        colour = SIDE_COLOURS[Side.GOOD if column.passed else Side.EVIL]
    elif column.is_open:
        canvas.fill(start, top - 40, CELL, bottom - top + 80, stamps.OPEN)
        foot = "?"
    elif column.is_overturned:
        canvas.fill(start + 2, bottom + 17, CELL - 4, 3, stamps.PLOT)
        colour = FAINT
    elif column.kind is Kind.PROPOSAL and column.passed:
        canvas.fill(start + 5, bottom + 36, CELL - 10, 3, INK)
    is_plot = column.kind is Kind.PLOT
    head = Line(column.head, SMALL_TEXT, bold=is_plot)
    canvas.centre(head, across, top - 20, stamps.PLOT if is_plot else FAINT)
    canvas.centre(fitted(foot, SMALL_TEXT, CELL - 9, bold=True), across, bottom + 18, colour)
    for seat, cell in enumerate(column.cells):
        canvas.stamp(sign_stamp(cell, 58), across, top + row * (seat + 0.5) + 1)
