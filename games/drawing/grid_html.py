"""The grids of one or many steps, laid out for templates/replay/sheet.html."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.drawing.grid import Column, Grid, QuestHeading, build_grid
from games.drawing.knowledge import Sitter
from games.drawing.marks import MEANINGS, Cell, meaning_of, signs_in
from games.drawing.steps import Shown, Steps
from games.rules.deal import Options
from games.rules.view import View
from games.wording.names import HeldSeat


class SeatRow(NamedTuple):
    sitters: list[Shown[Sitter]]
    cells: SafeString


class Block(NamedTuple):
    when: SafeString
    headings: list[Shown[QuestHeading]]
    # Each with the step in which it was decided.
    columns: list[tuple[Shown[Column], int]]
    lines: list[SeatRow]


class Sheet(NamedTuple):
    blocks: list[Block]
    legend: list[Shown[tuple[SafeString, str]]]


def sign_html(cell: Cell, options: Options) -> SafeString:
    parts = signs_in(cell)
    if not parts:
        return SafeString()
    flags = [name.replace("_", "-") for name in cell._fields[1:] if getattr(cell, name)]
    return format_html(
        '<i class="sign {0}" role="img" title="{1}"></i>',
        " ".join(f"is-{name}" for name in (cell.mark, *flags) if name),
        " · ".join(meaning_of(part, options) for part in parts),
    )


def grid_sheet(view: View, stints: Sequence[HeldSeat]) -> Sheet:
    """For any page: put it in the context as `grid`, and include replay/grid.html."""
    return lay_out([build_grid(view, stints)], Steps(count=1, current=1))


def lay_out(grids: Sequence[Grid], steps: Steps) -> Sheet:
    """Shows the last `steps.count` of the grids: all of them in turn, or just the whole game."""
    shown_grids, options = grids[-steps.count :], grids[-1].board.options
    sign = cache(partial(sign_html, options=options))
    seats = zip(*(grid.sitters for grid in shown_grids), strict=True)
    sitters = [steps.runs(seat) for seat in seats]
    blocks = []
    for all_sections in zip_longest(*(grid.sections for grid in grids)):
        columns = [
            (shown, _decided_in(column))
            for column in zip_longest(*(one.columns if one else () for one in all_sections))
            for shown in steps.runs(column[-steps.count :])
        ]
        lines = [SeatRow(runs, _cells(columns, seat, sign)) for seat, runs in enumerate(sitters)]
        headings = [one.heading if one else None for one in all_sections[-steps.count :]]
        for shown in steps.runs([True if heading else None for heading in headings]):
            blocks.append(Block(shown.when, steps.runs(headings), columns, lines))
    used = [grid.signs for grid in shown_grids]
    legend = [
        shown
        for cell in MEANINGS
        for entry in [(sign(cell), meaning_of(cell, options))]
        for shown in steps.runs([entry if cell in signs else None for signs in used])
    ]
    return Sheet(blocks, legend + _written_legend(shown_grids, steps))


def letter_html(letter: str) -> SafeString:
    return format_html('<b class="letter">{0}</b>', letter)


def _written_legend(grids: Sequence[Grid], steps: Steps) -> list[Shown[tuple[SafeString, str]]]:
    used, legend = [grid.plot_names for grid in grids], []
    for letter, name in used[-1].items():
        entry = (letter_html(letter), name)
        legend += steps.runs([entry if letter in names else None for names in used])
    notes = [(SafeString(), note) if (note := grid.note) else None for grid in grids]
    return legend + steps.runs(notes)


def _cells(
    columns: list[tuple[Shown[Column], int]], seat: int, sign: Callable[[Cell], SafeString]
) -> SafeString:
    # Not in the template, which is too slow for a thousand cells.
    return SafeString(
        "".join(
            f'<td class="{shown.it.kind}" data-go="{step}"{shown.when}>'
            f"{sign(shown.it.cells[seat])}</td>"
            for shown, step in columns
        )
    )


def _decided_in(column: Sequence[Column | None]) -> int:
    final = column[-1]
    return next(
        step
        for step, shown in enumerate(column, 1)
        if shown and (final is None or shown.passed == final.passed)
    )
