"""Who sits in each seat, and what one view knows about them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Seat
from games.rules.board import Revealed
from games.rules.roles import ROLES, Side, Sight
from games.rules.state import Insight, Source
from games.rules.view import View
from games.wording.roles import SIDE_NAMES, role_name


class Known(NamedTuple):
    label: str = ""
    side: Side | None = None


class Sitter(NamedTuple):
    seat: int
    name: str
    # Those who had the seat before, earliest first.
    replaced: tuple[str, ...]
    known: Known

    @property
    def number(self) -> int:
        return self.seat + 1


def sitters_of(view: View, stints: Iterable[Seat]) -> tuple[Sitter, ...]:
    """`stints` are the seat rows so far, oldest first."""
    names: list[list[str]] = [[] for _seat in view.board.seats]
    for stint in stints:
        if stint.position is not None:
            names[stint.position].append(stint.name)
    known = _known_seats(view)
    return tuple(
        Sitter(seat, held[-1], tuple(held[:-1]), known.get(seat, Known()))
        for seat, held in enumerate(names)
    )


def insights_of(view: View) -> tuple[Insight, ...]:
    if view.reveal:
        return view.reveal.insights
    return view.me.insights if view.me else ()


def _known_seats(view: View) -> dict[int, Known]:
    if view.reveal:
        return dict(enumerate(map(_role, view.reveal.roles, view.reveal.sides)))
    known = {}
    if me := view.me:
        for insight in me.insights:
            if insight.source is not Source.EXCALIBUR:
                good = insight.side is Side.GOOD
                label = _("Appeared Good") if good else _("Appeared Evil")
                known[insight.about] = Known(label, insight.side)
        # A role's sight cannot be fooled, as a loyalty check can.
        seen = _seen(view, ROLES[me.role].sees)
        known |= {seat: seen for seat in me.sees if seen.side or seat not in known}
        known[me.seat] = _role(me.role, me.side)
    for event in view.board.history:
        if isinstance(event, Revealed):
            known[event.seat] = _role(event.role)
    return known


def _role(key: str, side: Side | None = None) -> Known:
    if side is None or side is ROLES[key].side:
        return Known(role_name(key), ROLES[key].side)
    text = _("%(role)s, now Good") if side is Side.GOOD else _("%(role)s, now Evil")
    return Known(text % {"role": role_name(key)}, side)


def _seen(view: View, sight: Sight | None) -> Known:
    board = view.board
    match sight:
        case Sight.MERLIN if {"merlin", "morgana"} <= set(board.deck):
            return Known(_("Merlin or Morgana"))
        case Sight.MERLIN:
            return _role("merlin" if "merlin" in board.deck else "morgana")
        case Sight.LOVER:
            return _role("lover")
        case Sight.LANCELOTS:
            return Known(_("A Lancelot"))
        case _ if board.lancelots_swapped:
            return Known(_("Evil at the start"))
        case _:
            return Known(str(SIDE_NAMES[Side.EVIL]), Side.EVIL)
