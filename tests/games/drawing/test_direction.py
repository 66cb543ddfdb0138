import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.drawing.picture.direction import visual_order


@pytest.mark.parametrize(
    ("text", "indexes", "directions"),
    [
        ("Al (1)", "012345", ">>>>>>"),
        ("bשרה", "0321", "><<<"),
        ("שר 3.14", "3456210", ">>>><<<"),
        ("علی (Al)", "75643210", "<>><<<<<"),
        ("Al (علی)", "01236547", ">>>><<<>"),
        ("رضا ۱۳", "453210", ">><<<<"),
        ("١٢-٣", "3201", ">>>>"),
        ("", "", ""),
    ],
)
def test_mixed_directions_are_put_in_order(text, indexes, directions):
    assert visual_order(text) == [
        (int(index), way == "<") for index, way in zip(indexes, directions, strict=True)
    ]


@given(st.text(max_size=300))
def test_every_character_is_drawn_once(text):
    text += "ש"
    assert sorted(index for index, _is_reversed in visual_order(text)) == list(range(len(text)))
