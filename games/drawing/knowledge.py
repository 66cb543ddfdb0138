"""Who sits in each seat, and what one view knows about them."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.board import Board, Revealed
from games.rules.roles import PLAIN_ROLE, Role, Side, Sight
from games.rules.state import Insight
from games.rules.view import View
from games.wording.names import SeatNames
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


def sitters_of(view: View, names: SeatNames) -> tuple[Sitter, ...]:
    replaced: list[list[str]] = [[] for _name in names]
    for holder in names.former:
        replaced[holder.seat].append(holder.name)
    known = _known_seats(view)
    return tuple(
        Sitter(seat, name, tuple(replaced[seat]), known.get(seat, Known()))
        for seat, name in enumerate(names)
    )


def _known_seats(view: View) -> dict[int, Known]:
    board = view.board
    if view.reveal:
        return dict(enumerate(map(_role, board.roles(view.reveal.roles), view.reveal.sides)))
    known: dict[int, Known] = {}
    if me := view.me:
        # A check that named a role tells more than any other.
        checks = sorted(me.insights, key=lambda each: each.role is not None)
        known = {each.about: _appeared(each) for each in checks if not each.is_of_card}
        # A role's sight cannot be fooled, as a loyalty check can.
        seen = _seen(board, board.role(me.role).sees)
        known |= {seat: seen for seat in me.sees if seen.side or seat not in known}
        roles = {each.about: each.role for each in checks if _is_sure(board, each)}
        for seat, key in (*roles.items(), *zip(me.sees, me.seen_roles, strict=False)):
            if key:
                role = board.role(key)
                known[seat] = _role(role, role.side_when(board.lancelots_swapped))
        known[me.seat] = _role(board.role(me.role), me.side)
    for event in board.history:
        if isinstance(event, Revealed):
            known[event.seat] = _role(board.role(event.role))
    return known


def _appeared(insight: Insight) -> Known:
    if insight.role:
        # Translators: under a name, in little room: the role that a check showed, maybe falsely.
        return Known(_("%(role)s, it seems") % {"role": role_name(insight.role)}, insight.side)
    label = _("Appeared Good") if insight.side is Side.GOOD else _("Appeared Evil")
    return Known(label, insight.side)


def _is_sure(board: Board, insight: Insight) -> bool:
    """A Good role that fools checks shows as the plain Evil one."""
    if insight.role != PLAIN_ROLE[Side.EVIL]:
        return insight.role is not None
    roles = board.roles(board.deck)
    return not any(role.fools_loyalty_checks and role.side is Side.GOOD for role in roles)


def _role(role: Role, side: Side | None = None) -> Known:
    if side is None or side is role.side:
        return Known(role_name(role.key), role.side)
    text = _("%(role)s, now Good") if side is Side.GOOD else _("%(role)s, now Evil")
    return Known(text % {"role": role_name(role.key)}, side)


def _seen(board: Board, sight: Sight | None) -> Known:
    match sight:
        case Sight.MERLIN if {"merlin", "morgana"} <= set(board.deck):
            return Known(_("Merlin or Morgana"))
        case Sight.MERLIN:
            return _role(board.role("merlin" if "merlin" in board.deck else "morgana"))
        case Sight.LOVER:
            return _role(board.role("lover"))
        case Sight.LANCELOTS:
            return Known(_("A Lancelot"))
        case _ if board.lancelots_swapped:
            return Known(_("Evil at the start"))
        case _:
            return Known(str(SIDE_NAMES[Side.EVIL]), Side.EVIL)
