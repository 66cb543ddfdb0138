"""The grid's signs as small images, shaped like those in static/replay/signs.css."""

from functools import cache

from PIL import Image, ImageDraw

from games.drawing.marks import Cell, Mark
from games.rules.roles import Side

PAPER, SUNKEN, RULE, INK, FAINT = "#fffdf8", "#f3eee2", "#e0d8c5", "#221f1a", "#6b6455"
GOLD, TEAM, YES, NO, OPEN = "#946400", "#f5d98b", "#16703f", "#b0470f", "#d3e4f8"
PLOT = "#6d3fb0"
SIDE_COLOURS = {Side.GOOD: "#1b5fb8", Side.EVIL: "#b5232d", None: FAINT}
_GOOD, _EVIL = SIDE_COLOURS[Side.GOOD], SIDE_COLOURS[Side.EVIL]

# Signs are designed on a square of 24, with room around it for a badge.
_MARGIN, _UNITS = 4, 32
# Pillow does not smooth edges, so each is drawn large and then reduced.
_ZOOM = 8


class _Pen:
    def __init__(self) -> None:
        self.image = Image.new("RGBA", (_UNITS * _ZOOM, _UNITS * _ZOOM))
        self._draw = ImageDraw.Draw(self.image)

    def _at(self, points: tuple[float, ...]) -> list[float]:
        return [(value + _MARGIN) * _ZOOM for value in points]

    def shape(self, colour: str, *points: float) -> None:
        self._draw.polygon(self._at(points), colour)

    def stroke(self, colour: str, width: float, *points: float) -> None:
        self._draw.line(self._at(points), colour, round(width * _ZOOM), joint="curve")
        for x, y in (points[:2], points[-2:]):
            self.disc(colour, x, y, width / 2)

    def disc(self, fill: str | None, x: float, y: float, radius: float, rim: str = "") -> None:
        box = self._at((x - radius, y - radius, x + radius, y + radius))
        self._draw.ellipse(box, fill, rim or None, round(1.6 * _ZOOM))

    def tile(self, fill: str, rim: str) -> None:
        self._draw.rounded_rectangle(self._at((0, 0, 24, 24)), 5 * _ZOOM, fill, rim, 10)

    def fade(self) -> None:
        self.image.putalpha(self.image.getchannel("A").point(lambda alpha: alpha * 3 // 5))

    def stamp(self, size: int) -> Image.Image:
        return self.image.resize((size, size), Image.Resampling.LANCZOS)


@cache
def sign_stamp(cell: Cell, size: int) -> Image.Image:
    pen = _Pen()
    if cell.on_team:
        pen.tile(TEAM, GOLD)
    if cell.votes_first:
        pen.stroke(PLOT, 3, 3, 24.5, 21, 24.5)
    _mark(pen, cell.mark)
    # Alone, as in the legend, a badge takes the middle; otherwise it sits on the corner.
    corner = (13.5, 13.5) if cell.excalibur else (-1.2, -4)
    zoom, shift = (
        (0.52, corner) if cell.mark or cell.on_team or cell.votes_first else (0.85, (1.8, 1.8))
    )

    def badge(*points: float) -> None:
        placed = (value * zoom + shift[index % 2] for index, value in enumerate(points))
        pen.shape(_GOOD if cell.excalibur else INK, *placed)

    if cell.leader:
        badge(0, 3, 7, 10, 12, 0, 17, 10, 24, 3, 21, 20, 3, 20)
    if cell.excalibur:
        badge(24, 0, 23, 7, 3, 24, 0, 21, 17, 1)
        badge(2, 11, 5, 8, 16, 19, 13, 22)
    if cell.flipped:
        badge(0, 5, 14, 5, 14, 0, 24, 10, 0, 10)
        badge(24, 19, 10, 19, 10, 24, 0, 14, 24, 14)
    if cell.former:
        pen.fade()
        for along in range(0, 25, 4):
            for x, y in ((along, -1.7), (along, 25.7), (-1.7, along), (25.7, along)):
                pen.disc(INK, x, y, 0.6)
    return pen.stamp(size)


@cache
def token_stamp(side: Side | None, size: int) -> Image.Image:
    pen = _Pen()
    if side is Side.EVIL:
        pen.shape(_EVIL, 12, -3, 27, 12, 12, 27, -3, 12)
    else:
        pen.disc(SIDE_COLOURS[side], 12, 12, 12.5)
    return pen.stamp(size)


def _mark(pen: _Pen, mark: Mark) -> None:
    match mark:
        case Mark.APPROVE:
            pen.stroke(YES, 2.8, 6.5, 13, 10.5, 17, 18, 7.5)
        case Mark.REJECT:
            pen.stroke(NO, 2.5, 7.5, 7.5, 16.5, 16.5)
            pen.stroke(NO, 2.5, 16.5, 7.5, 7.5, 16.5)
        case Mark.LATE:
            pen.disc(None, 12, 12, 8, FAINT)
            pen.stroke(FAINT, 1.6, 12, 8, 12, 12, 15, 14)
        case Mark.SUCCESS:
            pen.disc(PAPER, 12, 12, 12, _GOOD)
            pen.shape(_GOOD, 7, 6, 17, 6, 16, 11, 13, 13.5, 11, 13.5, 8, 11)
            pen.shape(_GOOD, 11, 13, 13, 13, 13, 16, 16, 18.5, 8, 18.5, 11, 16)
        case Mark.FAIL:
            pen.tile(_EVIL, _EVIL)
            pen.disc(PAPER, 12, 11, 6.8)
            for x in (9, 12, 15):
                pen.stroke(PAPER, 2, x, 15, x, 19)
            for eye in (9.2, 14.8):
                pen.disc(_EVIL, eye, 11.5, 1.9)
        case Mark.SECRET:
            pen.tile(PAPER, FAINT)
            pen.stroke(FAINT, 2, 8.6, 9, 9.5, 6.8, 12, 5.8, 14.5, 6.8, 15.3, 9.5, 12, 12.6, 12, 14)
            pen.disc(FAINT, 12, 18, 1.4)
        case Mark.INSPECTED:
            _eye(pen, FAINT, PAPER)
        case Mark.LADY:
            for y in (6, 12, 18):
                pen.stroke(_GOOD, 2, 2, y + 1, 7, y - 1.5, 12, y + 1, 17, y - 1.5, 22, y + 1)
        case Mark.SEEN_GOOD:
            pen.disc(PAPER, 12, 12, 12, _GOOD)
            _eye(pen, _GOOD, PAPER)
        case Mark.SEEN_EVIL:
            pen.tile(_EVIL, _EVIL)
            _eye(pen, PAPER, _EVIL)
        case Mark.ASSASSIN:
            pen.shape(_EVIL, 9, 8, 15, 8, 15, 16, 12, 24, 9, 16)
            pen.stroke(_EVIL, 3, 12, 1.5, 12, 8)
            pen.stroke(_EVIL, 2.6, 6, 7, 18, 7)
        case Mark.PLOT:
            pen.shape(PLOT, 4.5, 2, 19.5, 2, 19.5, 22, 4.5, 22)
            pen.shape(PAPER, 12, 6.5, 16, 12, 12, 17.5, 8, 12)
        case Mark.PICKED:
            pen.disc(None, 12, 12, 8, PLOT)
            pen.disc(PLOT, 12, 12, 3.6)
        case Mark.OVERTURN:
            pen.stroke(PLOT, 2.8, 5, 8, 15, 8, 19, 10, 20, 14, 19, 18, 15, 20, 8, 20)
            pen.stroke(PLOT, 2.8, 9, 3, 4, 8, 9, 13)
        case Mark.NAMED:
            pen.disc(None, 12, 12, 8, INK)
            for ends in ((12, 1, 12, 8), (12, 16, 12, 23), (1, 12, 8, 12), (16, 12, 23, 12)):
                pen.stroke(INK, 1.8, *ends)


def _eye(pen: _Pen, colour: str, ground: str) -> None:
    pen.shape(colour, 3, 12, 7.5, 7.8, 12, 6.5, 16.5, 7.8, 21, 12, 16.5, 16.2, 12, 17.5, 7.5, 16.2)
    pen.disc(colour, 12, 12, 3.8, ground)
