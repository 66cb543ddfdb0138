"""The cards of a kit, and their places on both sides of the paper."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.kit.drawings import DRAWINGS
from games.kit.forms import Kit
from games.kit.pieces import shown_roles, shows_sides
from games.rules.deal import LANCELOT_CARDS, TEAM_SIZES
from games.rules.roles import ROLES, Side
from games.rules.variants.plots import PLOT_CARDS
from games.wording.roles import SIDE_NAMES, role_name
from games.wording.rules.powers import advice_text, power_text
from games.wording.variants.ladies import LADY_TEXTS
from games.wording.variants.plots import PLOT_TEXTS, plot_name

COLUMNS, ROWS = 3, 3


class Back(NamedTuple):
    title: str
    drawing: str


class Card(NamedTuple):
    back: Back
    title: str
    drawing: str
    # Sets the colour.
    side: Side | None = None
    heading: str = ""
    text: str = ""
    advice: str = ""


class Leaf(NamedTuple):
    """Both sides of one piece of paper, in rows from the left. None is an empty place."""

    fronts: list[Card | None]
    backs: list[Back | None]


def cards_of(kit: Kit) -> list[Card]:
    vote, quest = Back(pgettext("card", "Vote"), "scales"), Back(_("Quest"), "banner")
    votes = [
        Card(vote, _("Approve"), "approve", Side.GOOD),
        Card(vote, _("Reject"), "reject", Side.EVIL),
    ]
    quests = [
        Card(quest, _("Success"), "success", Side.GOOD),
        Card(quest, _("Fail"), "fail", Side.EVIL),
    ]
    return [
        *(_role_card(key, kit) for key in kit.deck),
        *votes * kit.size,
        *quests * max(TEAM_SIZES[kit.size]),
        *_extras(kit),
        *map(_plot_card, kit.rules.plots),
    ]


def leaves(cards: list[Card]) -> list[Leaf]:
    """Paper turned on its long edge swaps left and right, so each row of backs is reversed."""
    places: list[Card | None] = [*cards, *[None] * (-len(cards) % (COLUMNS * ROWS))]
    laid_out = []
    for first in range(0, len(places), COLUMNS * ROWS):
        fronts = places[first : first + COLUMNS * ROWS]
        rows = (fronts[start : start + COLUMNS] for start in range(0, len(fronts), COLUMNS))
        backs = [card.back if card else None for row in rows for card in reversed(row)]
        laid_out.append(Leaf(fronts, backs))
    return laid_out


def _role_card(key: str, kit: Kit) -> Card:
    role, side = ROLES[key], ROLES[key].side
    return Card(
        back=Back(_("Role"), "castle"),
        title=role_name(key),
        drawing=key if key in DRAWINGS else side.value,
        side=side,
        heading=str(SIDE_NAMES[side]),
        text=power_text(role, kit.rules),
        advice=advice_text(role, kit.rules),
    )


def _plot_card(key: str) -> Card:
    """Cards that do the same share a drawing."""
    drawing = PLOT_CARDS[key].effect.name.lower()
    return Card(
        back=Back(_("Plot cards"), "plot"),
        title=plot_name(key),
        drawing=drawing if drawing in DRAWINGS else "plot",
        text=str(PLOT_TEXTS[key].rule),
    )


def _loyalty_cards(kit: Kit) -> Iterator[Card]:
    back, roles = Back(_("Loyalty"), "percival"), shown_roles(kit)
    good, evil = (Card(back, str(SIDE_NAMES[side]), side.value, side) for side in Side)
    yield good
    if not roles or kit.rules.plots_check_sides:
        yield evil
    # They keep Evil's shield, so that nobody takes them for role cards.
    yield from (evil._replace(title=role_name(key), heading=evil.title) for key in roles)


def _extras(kit: Kit) -> Iterator[Card]:
    def marker(title: str, drawing: str, text: str = "") -> Card:
        return Card(Back(title, drawing), title, drawing, text=text)

    yield marker(_("Leader"), "leader")
    if kit.options.excalibur:
        yield marker(_("Excalibur"), "excalibur")
    if lady := kit.options.lady_in_play:
        name, rule = LADY_TEXTS[lady.key]
        yield marker(str(name), lady.key if lady.key in DRAWINGS else "lake", str(rule))
    if shows_sides(kit):
        yield from _loyalty_cards(kit)
    if any(ROLES[key].swaps_sides for key in kit.deck):
        back = Back(_("Lancelot"), "good_lancelot")
        swap, stay = Card(back, _("Swap sides"), "swap"), Card(back, _("No change"), "stay")
        yield from (swap if swaps else stay for swaps in LANCELOT_CARDS)
