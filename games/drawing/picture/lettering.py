"""One line of text in any script.

Pillow shapes Arabic and Indic scripts only where the system has FriBiDi, and knows nothing of
fallback fonts, so HarfBuzz does the shaping and Pillow gets the glyphs.
"""

import unicodedata
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from django.utils.translation import get_language
from PIL import Image

from games.drawing.picture.direction import visual_order
from games.drawing.picture.fonts import covers, face_for

_SUBPIXELS = 64
_TRADITIONAL_CHINESE = "zh-hant"
_ELLIPSIS = "…"
_FROM_RIGHT = "\N{RIGHT-TO-LEFT MARK}"


class _Glyph(NamedTuple):
    font: hb.Font
    number: int
    x: float
    y: float


class Line:
    def __init__(self, text: str, size: int, *, bold: bool = False) -> None:
        self.size, self.width = size, 0.0
        self._glyphs: list[_Glyph] = []
        for face, run, right_to_left in _runs(_drawable(text)):
            font = hb.Font(face)
            font.scale = (size * _SUBPIXELS, size * _SUBPIXELS)
            font.set_variations({"wght": 650 if bold else 450})
            buffer = hb.Buffer()
            buffer.add_str(run)
            buffer.direction = "rtl" if right_to_left else "ltr"
            if get_language() == _TRADITIONAL_CHINESE:
                # The one font has both forms of the characters that the two scripts share.
                buffer.language = _TRADITIONAL_CHINESE
            buffer.guess_segment_properties()
            hb.shape(font, buffer)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                # Glyph 0 is the empty box.
                if info.codepoint:
                    x, y = self.width + place.x_offset / _SUBPIXELS, place.y_offset / _SUBPIXELS
                    self._glyphs.append(_Glyph(font, info.codepoint, x, y))
                    self.width += place.x_advance / _SUBPIXELS

    def draw(self, image: Image.Image, left: float, middle: float, colour: str) -> None:
        baseline = round(middle + self.size * 0.36)
        outlines = hb.RasterDraw()
        outlines.scale_factor = (_SUBPIXELS, _SUBPIXELS)
        for font, number, x, y in self._glyphs:
            if font.face.has_color_png and (png := font.get_glyph_color_png(number).data):
                side = round(self.size * 1.2)
                emoji = Image.open(BytesIO(png)).convert("RGBA").resize((side, side))
                image.paste(emoji, (round(left + x), round(middle - side / 2)), emoji)
            else:
                outlines.transform = (1, 0, 0, 1, x * _SUBPIXELS, y * _SUBPIXELS)
                outlines.draw_glyph(font, number)
        drawn = outlines.render()
        box = drawn.extents
        if box.width and box.height:
            # HarfBuzz's rows run upwards.
            size = (box.width, box.height)
            mask = Image.frombytes("L", size, drawn.buffer, "raw", "L", box.stride, -1)
            corner = (round(left) + box.x_origin, baseline - box.y_origin - box.height)
            image.paste(colour, corner, mask)


def fitted(text: str, size: int, width: float, *, bold: bool = False) -> Line:
    """Made a little smaller if that is enough, and otherwise cut short."""
    line = Line(text, size, bold=bold)
    if line.width > width:
        line = Line(text, max(int(size * width / line.width), int(size * 0.75)), bold=bold)
    # The number that tells two like names apart must survive.
    stem, mark, number = text.partition(" #")
    while line.width > width and stem:
        stem = stem[:-1].rstrip()
        line = Line(stem + _ELLIPSIS + mark + number, line.size, bold=bold)
    return line


def wrapped(text: str, size: int, width: float, *, from_right: bool) -> list[Line]:
    """A sentence, which runs the way of its language even if it begins with a foreign name."""
    start = _FROM_RIGHT if from_right else ""
    if (whole := Line(start + text, size)).width <= width:
        return [whole]
    rows: list[str] = []
    for word in text.split(" "):
        if rows and Line(f"{rows[-1]} {word}", size).width <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(start + word)
    return [fitted(row, size, width) for row in rows]


def can_draw(text: str) -> bool:
    return all(_stand_in(character) is not None for character in text)


def _stand_in(character: str) -> str | None:
    if unicodedata.category(character) in ("Cc", "Cs") or character in "\u2066\u2067\u2068\u2069":
        return ""
    if _is_invisible(character) or face_for(character):
        return character
    # Ornamental letters, such as the mathematical ones, have plain twins.
    plain = unicodedata.normalize("NFKC", character)
    return plain if all(map(face_for, plain)) else None


def _drawable(text: str) -> str:
    pieces = groupby(map(_stand_in, text), key=lambda piece: piece is None)
    return "".join(_ELLIPSIS if missing else "".join(filter(None, run)) for missing, run in pieces)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _runs(text: str) -> Iterator[tuple[hb.Face, str, bool]]:
    """Stretches of one font and one direction, from left to right."""
    faces: list[hb.Face] = []
    for character in text:
        is_mark = unicodedata.category(character).startswith("M")
        clings = faces and (_is_invisible(character) or (is_mark and covers(faces[-1], character)))
        faces.append(faces[-1] if clings else face_for(character) or face_for(" "))
    # Joiners, which shaping needs, keep their places by being ordered as accents.
    ordered_as = (
        "\u0300" if _is_invisible(each) and each != _FROM_RIGHT else each for each in text
    )
    order = visual_order("".join(ordered_as))
    for (right_to_left, face), run in groupby(order, lambda at: (at[1], faces[at[0]])):
        indexes = [index for index, _direction in run]
        if right_to_left:
            # HarfBuzz does the reversing itself.
            indexes.sort()
        yield face, "".join(text[index] for index in indexes), right_to_left
