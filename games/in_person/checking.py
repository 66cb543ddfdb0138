"""Whether a result can be true, and what follows from it. A role is never guessed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.in_person.scorecard import Scorecard
from games.refused import Refused
from games.rules.board import Ending
from games.rules.deal import EVIL_SEATS, build_deck, hunted_roles
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import ROLES, Side
from games.wording.lists import listed
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.refusals import refusing
from games.wording.roles import SIDE_NAMES, role_name

_ATTEMPTS = {Side.GOOD: Ending.ASSASSIN_MISSED, Side.EVIL: Ending.ASSASSIN_HIT}
# By how many the assassin names.
_HUNTED = {1: "merlin", 2: "lover"}


class Told(NamedTuple):
    """One player's part, as somebody told it."""

    name: str
    side: Side | None = None
    role: str | None = None


def check_scorecard(
    people: Sequence[Told],
    *,
    winner: Side | None = None,
    ending: Ending | None = None,
    named: Sequence[int] = (),
    assassin: int | None = None,
) -> Scorecard:
    """`named` and `assassin` count from 0 in `people`. Raises Refused, with the cause."""
    roles = tuple(person.role for person in people)
    with refusing():
        _require_possible(people, named, assassin)
        sides = _sides(people)
        _require_deck(roles, sides)
        if named and ending is None:
            ending = _ATTEMPTS.get(winner) if winner else _ending_of_naming(roles, sides, named)
        card = Scorecard(sides, roles, _winner(winner, ending), ending, tuple(sorted(named)))
        _require_ending(card)
        card = replace(card, assassin=_assassin(card, assassin))
        if named:
            _require_naming(card, people)
    return card


def _require_possible(people: Sequence[Told], named: Sequence[int], assassin: int | None) -> None:
    if len(people) not in EVIL_SEATS:
        raise IllegalMove(Reason.PLAYER_COUNT, count=len(people))
    for person in people:
        if person.role is not None and person.role not in ROLES:
            raise IllegalMove(Reason.UNKNOWN_ROLE, key=person.role)
    if not {*named, assassin or 0} <= set(range(len(people))):
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    if len(named) > max(_HUNTED) or len(set(named)) < len(named):
        raise IllegalMove(Reason.NAMED_COUNT)


def _sides(people: Sequence[Told]) -> tuple[Side, ...]:
    """Once one side is full, everyone else is on the other."""
    cards = [(ROLES[role], side) for _name, side, role in people if role]
    swapped = any(card.swaps_sides and side is card.side.other for card, side in cards)
    sides = [_side(person, swapped) for person in people]
    size, counts = len(people), Counter(sides)
    seats = {Side.EVIL: EVIL_SEATS[size], Side.GOOD: size - EVIL_SEATS[size]}
    if any(counts[side] > seats[side] for side in Side):
        text = _("A table of %(size)d has %(seats)d Evil players, but this one has %(count)d.")
        is_over = counts[Side.EVIL] > seats[Side.EVIL]
        count = counts[Side.EVIL] if is_over else size - counts[Side.GOOD]
        raise Refused(text % {"size": size, "seats": seats[Side.EVIL], "count": count})
    for full in Side:
        if counts[full] == seats[full]:
            return tuple(side or full.other for side in sides)
    unknown = listed(person.name for person, side in zip(people, sides, strict=True) if not side)
    raise Refused(_("Give a side or a role for: %(names)s.") % {"names": unknown})


def _side(person: Told, lancelots_swapped: bool) -> Side | None:
    if person.role is None:
        return person.side
    side = ROLES[person.role].side_when(lancelots_swapped)
    if person.side is side.other:
        raise Refused(
            _("%(name)s: the role %(role)s does not fit the side %(side)s.")
            % {"name": person.name, "role": role_name(person.role), "side": SIDE_NAMES[side.other]}
        )
    return side


def _require_deck(roles: tuple[str | None, ...], sides: tuple[Side, ...]) -> None:
    """The other card of a pair may be with someone whose role is not known."""
    seats = list(zip(roles, sides, strict=True))
    known, unknown = list(filter(None, roles)), Counter(side for role, side in seats if not role)
    for role, side in seats:
        if role and (partner := ROLES[role].partner):
            needed, place = (2, side) if partner == role else (1, side.other)
            if known.count(partner) < needed and unknown[place]:
                known.append(partner)
                unknown[place] -= 1
    build_deck(len(roles), known)


def _winner(winner: Side | None, ending: Ending | None) -> Side:
    if ending is None:
        if winner is None:
            raise Refused(_("Say which side won."))
        return winner
    if winner is ending.winner.other:
        raise Refused(
            _("“%(winner)s” does not fit this ending: %(ending)s")
            % {"winner": WINNERS[ending.winner.other], "ending": ENDINGS[ending]}
        )
    return ending.winner


def _may_be_hunted(card: Scorecard) -> bool:
    has_unknown = (None, Side.GOOD) in zip(card.roles, card.sides, strict=True)
    return has_unknown or bool(hunted_roles(card.known_roles))


def _require_ending(card: Scorecard) -> None:
    if card.ending is Ending.THREE_SUCCESSES and hunted_roles(card.known_roles):
        raise Refused(
            _("With Merlin or the Lovers, three successes do not end the game: the assassin tries.")
        )
    if card.ending in (*_ATTEMPTS.values(), Ending.ASSASSIN_LAPSED) and not _may_be_hunted(card):
        raise Refused(_("Without Merlin or the Lovers, the assassin has no attempt."))
    if card.named and card.ending and card.hit is None:
        text = _("The assassin names nobody with this ending: %(ending)s")
        raise Refused(text % {"ending": ENDINGS[card.ending]})


def _assassin(card: Scorecard, stated: int | None) -> int | None:
    holder = card.roles.index("assassin") if "assassin" in card.roles else None
    if stated is None:
        return holder if _may_be_hunted(card) else None
    role = card.roles[stated]
    may_strike = card.sides[stated] is Side.EVIL and not (role and ROLES[role].duty is None)
    if not (may_strike and _may_be_hunted(card)):
        raise IllegalMove(Reason.WRONG_ASSASSIN)
    return stated


def _could_hit(roles: Sequence[str | None], sides: Sequence[Side], named: Sequence[int]) -> bool:
    hunted = _HUNTED[len(named)]
    is_elsewhere = any(role == hunted for seat, role in enumerate(roles) if seat not in named)
    fits = all(sides[seat] is Side.GOOD and roles[seat] in (hunted, None) for seat in named)
    return fits and not is_elsewhere


def _did_hit(roles: Sequence[str | None], named: Sequence[int]) -> bool:
    return all(roles[seat] == _HUNTED[len(named)] for seat in named)


def _ending_of_naming(
    roles: Sequence[str | None], sides: Sequence[Side], named: Sequence[int]
) -> Ending | None:
    if _did_hit(roles, named):
        return Ending.ASSASSIN_HIT
    return None if _could_hit(roles, sides, named) else Ending.ASSASSIN_MISSED


def _require_naming(card: Scorecard, people: Sequence[Told]) -> None:
    hunted, seats = _HUNTED[len(card.named)], zip(card.roles, card.sides, strict=True)
    may_hold_it = sum(role in (hunted, None) and side is Side.GOOD for role, side in seats)
    if may_hold_it < len(card.named):
        raise IllegalMove(Reason.NAMED_COUNT)
    if card.assassin in card.named:
        raise Refused(_("The assassin names someone else, never themselves."))
    about = {"names": listed(people[seat].name for seat in card.named)}
    if card.hit and not _could_hit(card.roles, card.sides, card.named):
        raise Refused(_("Naming %(names)s is a miss, so Good wins.") % about)
    if not card.hit and _did_hit(card.roles, card.named):
        raise Refused(_("Naming %(names)s is a hit, so Evil wins.") % about)
