"""What stands below the grid: the legend, and the claims."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from PIL import Image

from games.drawing.grid import Grid
from games.drawing.marks import meaning_of
from games.drawing.picture.canvas import Canvas
from games.drawing.picture.lettering import Line, wrapped
from games.drawing.picture.stamps import FAINT, INK, NO, OPEN, PAPER, PLOT, YES, sign_stamp
from games.drawing.said import AllSaid
from games.wording.claims.lines import truth_word

ROW, TEXT, SIGN = 44, 27, 46


class Footnote(NamedTuple):
    line: Line
    colour: str
    start: float
    # In rows from the top.
    row: float
    sign: Image.Image | None = None


def footnotes(grid: Grid, said: AllSaid, width: int) -> list[Footnote]:
    legend = list(_legend(grid, width))
    return [*legend, *_claims(said, width, height_of(legend) / ROW + 0.3)]


def height_of(notes: list[Footnote]) -> int:
    return round(ROW * (notes[-1].row + 1)) if notes else 0


def draw_footnotes(canvas: Canvas, notes: list[Footnote], left: int, top: int) -> None:
    for line, colour, start, row, sign in notes:
        middle = top + ROW * (row + 0.5)
        if sign:
            canvas.stamp(sign, left + start + 20, middle)
        canvas.write(line, left + start + (SIGN if sign else 0), middle, colour)


def _legend(grid: Grid, width: int) -> Iterator[Footnote]:
    options = grid.board.options
    entries = [(sign_stamp(sign, SIGN), meaning_of(sign, options)) for sign in grid.signs]
    entries += [(_letter_stamp(letter), name) for letter, name in grid.plot_names.items()]
    if any(column.is_open for column in grid.sections[-1].columns):
        entries.append((Image.new("RGBA", (28, 38), OPEN), _("Being voted on")))
    start, row = 0.0, 0
    for sign, meaning in entries:
        line = Line(meaning, TEXT)
        if start + SIGN + line.width > width:
            start, row = 0, row + 1
        yield Footnote(line, FAINT, start, row, sign)
        start += SIGN + line.width + 20
    if note := grid.note:
        for below, line in enumerate(wrapped(note, TEXT, width, from_right=get_language_bidi()), 1):
            yield Footnote(line, FAINT, 0, row + below)


def _letter_stamp(letter: str) -> Image.Image:
    stamp, line = Image.new("RGB", (SIGN, ROW), PAPER), Line(letter, TEXT, bold=True)
    line.draw(stamp, (SIGN - line.width) / 2, ROW / 2, PLOT)
    return stamp.convert("RGBA")


def _claims(said: AllSaid, width: int, row: float) -> Iterator[Footnote]:
    if not said.shown:
        return
    yield Footnote(Line(_("Claims"), TEXT + 2, bold=True), INK, 0, row)
    verdicts = {truth: Line(truth_word(truth), TEXT, bold=True) for truth in (True, False)}
    is_judged = any(each.is_true is not None for each in said.shown)
    indent = max(line.width for line in verdicts.values()) + 16 if is_judged else 0
    for text, stands, is_true in said.shown:
        row += 1
        if is_true is not None:
            yield Footnote(verdicts[is_true], YES if is_true else NO, 0, row)
        lines = wrapped(text, TEXT, width - indent, from_right=get_language_bidi())
        for number, line in enumerate(lines):
            row += 0.75 if number else 0
            yield Footnote(line, INK if stands else FAINT, indent, row)
    if said.left_out:
        text = _("Claims not shown: %(count)d") % {"count": said.left_out}
        yield Footnote(Line(text, TEXT), FAINT, 0, row + 1)
