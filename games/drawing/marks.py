"""The signs of the grid, which differ in shape so that they read without colour."""

from enum import StrEnum
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules.deal import Options
from games.rules.variants.plots import PLOT_CARDS
from games.wording.variants.ladies import lady_name


class Mark(StrEnum):
    NONE = ""
    APPROVE = "approve"
    REJECT = "reject"
    LATE = "late"
    SUCCESS = "success"
    FAIL = "fail"
    SECRET = "secret"
    LADY = "lady"
    INSPECTED = "inspected"
    SEEN_GOOD = "seen-good"
    SEEN_EVIL = "seen-evil"
    ASSASSIN = "assassin"
    NAMED = "named"
    PLOT = "plot"
    PICKED = "picked"
    OVERTURN = "overturn"


class Cell(NamedTuple):
    mark: Mark = Mark.NONE
    leader: bool = False
    on_team: bool = False
    excalibur: bool = False
    flipped: bool = False
    # It was done by someone who has since been replaced.
    former: bool = False
    votes_first: bool = False


MEANINGS = {
    Cell(leader=True): _("Leader"),
    Cell(on_team=True): _("On the team"),
    Cell(Mark.APPROVE): _("Approved"),
    Cell(Mark.REJECT): _("Rejected"),
    Cell(votes_first=True): _("Votes first, in the open"),
    Cell(Mark.LATE): _("Out of time"),
    Cell(Mark.SUCCESS): _("Played Success"),
    Cell(Mark.FAIL): _("Played Fail"),
    Cell(Mark.SECRET): _("Secret card"),
    Cell(excalibur=True): _("Holds Excalibur"),
    Cell(flipped=True): _("Card flipped"),
    Cell(Mark.LADY): _("Lady of the Lake"),
    Cell(Mark.PLOT): _("Played a plot card"),
    Cell(Mark.PICKED): _("Target of a plot card"),
    # Translators: in a legend: this player's plot card made an approved team count as rejected.
    Cell(Mark.OVERTURN): _("Overturned the team"),
    Cell(Mark.INSPECTED): _("Inspected"),
    Cell(Mark.SEEN_GOOD): _("Appeared Good"),
    Cell(Mark.SEEN_EVIL): _("Appeared Evil"),
    Cell(Mark.ASSASSIN): _("Assassin"),
    Cell(Mark.NAMED): _("Named by the assassin"),
    Cell(former=True): _("Before the substitute came"),
}


def meaning_of(sign: Cell, options: Options) -> str:
    is_lady = sign.mark is Mark.LADY and options.lady
    return lady_name(options) if is_lady else str(MEANINGS[sign])


def plot_letter(card: str) -> str:
    """What stands for a plot card where its name has no room."""
    return ascii_uppercase[list(PLOT_CARDS).index(card)]


def tokens_held(cell: Cell, has_lady: bool, options: Options) -> list[tuple[str, str]]:
    """The class in static/replay/scene.css, and the meaning, of each token that a seat holds."""
    tokens = (("lady", Cell(Mark.LADY), has_lady), ("sword", Cell(excalibur=True), cell.excalibur))
    return [(shape, meaning_of(sign, options)) for shape, sign, is_held in tokens if is_held]


@cache
def signs_in(cell: Cell) -> tuple[Cell, ...]:
    """Each sign of a cell by itself."""
    return tuple(
        sign
        for sign in MEANINGS
        if all(mine == its for mine, its in zip(cell, sign, strict=True) if its)
    )
