"""The grid of a game that is over, as a picture for the group's phones."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from games.drawing.grid import Column, Grid, Kind, Section, build_grid
from games.drawing.knowledge import NamedSeat, Sitter, sitters_of
from games.drawing.marks import MEANINGS, Cell, Mark
from games.drawing.picture import stamps
from games.drawing.picture.lettering import Line, can_draw, fitted
from games.drawing.picture.stamps import FAINT, INK, PAPER, SIDE_COLOURS, sign_stamp, token_stamp
from games.rules.roles import Side
from games.rules.view import View
from games.wording.outcomes import verdict

# In pixels. A long game wraps into bands, so that nothing is drawn smaller to make it fit.
MARGIN, NAMES, CELL, GAP, ROW = 28, 300, 52, 12, 66
TITLE, HEAD, FOOT, LEGEND_ROW = 150, 84, 62, 50
BAND_COLUMNS = 15
LEAST_WIDTH = 900
# Only passed leads can take a game beyond this, and then they are left out.
MOST_COLUMNS = 45


def grid_picture(view: View, stints: Iterable[NamedSeat], *, abandoned: bool = False) -> bytes:
    """A PNG in the active language."""
    grid = _grid(view, stints)
    bands = _bands(grid)
    width = max(LEAST_WIDTH, 2 * MARGIN + NAMES + max(sum(map(_span, band)) for band in bands))
    legend = list(_legend(grid, width))
    band_height = HEAD + ROW * len(grid.sitters) + FOOT
    legend_top = TITLE + band_height * len(bands)
    legend_height = LEGEND_ROW * (1 + max((row for *_entry, row in legend), default=-1))
    canvas = _Canvas(width, legend_top + legend_height + MARGIN)

    winner, how = verdict(view.board, abandoned=abandoned)
    colour = SIDE_COLOURS[view.board.ending.winner if view.board.ending else None]
    canvas.fill(0, 0, width, TITLE - 14, colour)
    canvas.write(fitted(winner, 56, width - 2 * MARGIN, bold=True), MARGIN, 46, PAPER)
    canvas.write(fitted(how, 30, width - 2 * MARGIN), MARGIN, 102, PAPER)
    for index, band in enumerate(bands):
        _draw_band(canvas, grid.sitters, band, TITLE + band_height * index)
    for sign, line, start, row in legend:
        middle = legend_top + LEGEND_ROW * (row + 0.5)
        canvas.stamp(sign_stamp(sign, 46), start + 20, middle)
        canvas.write(line, start + 46, middle, FAINT)
    png = BytesIO()
    canvas.image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def undrawn_names(view: View, stints: Iterable[NamedSeat]) -> list[tuple[int, str]]:
    """The row number and name of each player whose name the picture cannot show in full."""
    sitters = sitters_of(view, stints)
    return [(each.number, each.name) for each in sitters if not can_draw(each.name)]


class _Canvas:
    """Measures across from where the reader's lines begin."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), PAPER)
        self._mirrored = get_language_bidi()

    def _left(self, start: float, width: float) -> int:
        return round(self.image.width - start - width if self._mirrored else start)

    def fill(self, start: float, top: float, width: float, height: float, colour: str) -> None:
        left = self._left(start, width)
        ImageDraw.Draw(self.image).rectangle((left, top, left + width, top + height - 1), colour)

    def write(self, line: Line, start: float, middle: float, colour: str) -> None:
        line.draw(self.image, self._left(start, line.width), middle, colour)

    def centre(self, line: Line, across: float, middle: float, colour: str) -> None:
        self.write(line, across - line.width / 2, middle, colour)

    def stamp(self, stamp: Image.Image, across: float, middle: float) -> None:
        left = self._left(across - stamp.width / 2, stamp.width)
        self.image.paste(stamp, (left, round(middle - stamp.height / 2)), stamp)


def _grid(view: View, stints: Iterable[NamedSeat]) -> Grid:
    grid = build_grid(view, stints)
    if sum(len(one.columns) for one in grid.sections) <= MOST_COLUMNS:
        return grid
    sections = (
        one._replace(columns=tuple(c for c in one.columns if c.kind is not Kind.LEAD_PASSED))
        for one in grid.sections
    )
    return Grid(grid.sitters, tuple(sections))


def _span(part: Section) -> int:
    return CELL * max(len(part.columns), 2) + GAP


def _bands(grid: Grid) -> list[list[Section]]:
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

    # As few bands as can be, and then as even as can be.
    return min(map(wrapped, range(1, BAND_COLUMNS + 1)), key=len)


def _legend(grid: Grid, width: int) -> Iterator[tuple[Cell, Line, float, int]]:
    start, row = float(MARGIN), 0
    for sign in grid.signs:
        line = Line(str(MEANINGS[sign]), 25)
        if start + 46 + line.width > width - MARGIN:
            start, row = MARGIN, row + 1
        yield sign, line, start, row
        start += 46 + line.width + 24


def _draw_band(canvas: _Canvas, sitters: tuple[Sitter, ...], band: list[Section], top: int) -> None:
    start = MARGIN + NAMES
    for part in band:
        span = _span(part) - GAP
        _draw_heading(canvas, part, start, span, top)
        for index, column in enumerate(part.columns):
            _draw_column(canvas, column, start + CELL * index, top + HEAD)
        start += span + GAP
    for sitter in sitters:
        row = top + HEAD + ROW * sitter.seat
        canvas.fill(MARGIN, row, start - GAP - MARGIN, 2, stamps.RULE)
        side, room = sitter.known.side, NAMES - 68
        canvas.stamp(token_stamp(side, 54), MARGIN + 24, row + ROW / 2)
        canvas.centre(Line(str(sitter.number), 23, bold=True), MARGIN + 24, row + ROW / 2, PAPER)
        canvas.write(fitted(sitter.name, 31, room, bold=True), MARGIN + 60, row + 21, INK)
        canvas.write(
            fitted(_role_line(sitter), 22, room), MARGIN + 60, row + 50, SIDE_COLOURS[side]
        )


def _role_line(sitter: Sitter) -> str:
    if not sitter.replaced:
        return sitter.known.label
    # Translators: under a substitute's name: the seat's role, and who had the seat before.
    return _("%(role)s, for %(name)s") % {"role": sitter.known.label, "name": sitter.replaced[-1]}


def _draw_heading(canvas: _Canvas, part: Section, start: int, span: int, top: int) -> None:
    quest, succeeded = part.heading
    colour = SIDE_COLOURS[{True: Side.GOOD, False: Side.EVIL, None: None}[succeeded]]
    title = _("Quest %(number)s") % {"number": quest} if quest else _("Next quest")
    canvas.centre(fitted(title, 26, span, bold=True), start + span / 2, top + 20, colour)
    canvas.fill(start, top + 40, span, 4, colour)


def _draw_column(canvas: _Canvas, column: Column, start: int, top: int) -> None:
    across, bottom = start + CELL / 2, top + ROW * len(column.cells)
    colour = INK if column.passed else FAINT
    if column.kind is Kind.CARDS:
        canvas.fill(start, top - 40, CELL, bottom - top + 80, stamps.SUNKEN)
        result = Cell(Mark.SUCCESS if column.passed else Mark.FAIL)
        canvas.stamp(sign_stamp(result, 40), across, top - 20)
        colour = SIDE_COLOURS[Side.GOOD if column.passed else Side.EVIL]
    elif column.kind is Kind.PROPOSAL and column.passed:
        canvas.fill(start + 7, bottom + 34, CELL - 14, 3, INK)
    canvas.centre(Line(column.head, 22), across, top - 20, FAINT)
    canvas.centre(fitted(column.foot, 22, CELL - 4, bold=True), across, bottom + 18, colour)
    for seat, cell in enumerate(column.cells):
        canvas.stamp(sign_stamp(cell, 58), across, top + ROW * (seat + 0.5) + 1)
