"""The order in which to draw text that mixes left-to-right and right-to-left scripts.

python-bidi gives only the reordered text, and shaping needs to know which character went where.
The order depends only on each character's bidirectional class, so we ask it about look-alike texts
in which each character spells one bit of its own index.
"""

import unicodedata

from bidi import get_display  # type: ignore[import-untyped]

# Two characters of each class, which stand for 0 and 1.
_BITS = {
    "L": "ab",
    "R": "\u05d0\u05d1",
    "AL": "\u0627\u0628",
    "EN": "01",
    "AN": "\u0660\u0661",
    "ES": "+-",
    "ET": "#$",
    "CS": ",.",
    "NSM": "\u0300\u0301",
}
# For spaces, signs and brackets. Where they run from right to left, they come back mirrored.
_NEUTRAL, _MIRRORED = "<«", ">»"
_ONES = {pair[1] for pair in (*_BITS.values(), _NEUTRAL, _MIRRORED)}
_RIGHT_TO_LEFT = _BITS["R"] + _BITS["AL"] + _MIRRORED


def visual_order(text: str) -> list[tuple[int, bool]]:
    """From left to right: each character's index, and whether to shape it from right to left."""
    classes = [unicodedata.bidirectional(character) for character in text]
    if {"R", "AL", "AN"}.isdisjoint(classes):
        return [(index, False) for index in range(len(text))]
    pairs = [_BITS.get(each, _NEUTRAL) for each in classes]
    order = [0] * len(text)
    for bit in range(len(text).bit_length()):
        shown = get_display("".join(pair[index >> bit & 1] for index, pair in enumerate(pairs)))
        order = [index | (each in _ONES) << bit for index, each in zip(order, shown, strict=True)]
    is_reversed = {index: each in _RIGHT_TO_LEFT for index, each in zip(order, shown, strict=True)}
    for index in range(1, len(text)):
        if classes[index] == "NSM":
            is_reversed[index] = is_reversed[index - 1]
    return [(index, is_reversed[index]) for index in order]
