"""Every role. A plain new role is one entry here and one in games.wording.roles."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Side(StrEnum):
    GOOD = "good"
    EVIL = "evil"

    @property
    def other(self) -> "Side":
        return Side.EVIL if self is Side.GOOD else Side.GOOD


class Sight(StrEnum):
    """A moment of the opening ritual: some roles look, and some show themselves."""

    FELLOW_EVIL = "fellow_evil"
    EVIL = "evil"
    MERLIN = "merlin"
    LOVER = "lover"
    LANCELOTS = "lancelots"


class Duty(IntEnum):
    """The order in which Evil roles are given the assassin's duty."""

    FIRST = 0
    ORDINARY = 1
    LAST = 2


@dataclass(frozen=True)
class Role:
    key: str
    side: Side
    sees: Sight | None = None
    shown_to: tuple[Sight, ...] = ()
    duty: Duty | None = None
    # The assassin wins by naming everyone who holds one hunted role.
    hunted: bool = False
    # Another card that must be in the deck with this one.
    partner: str | None = None
    pointless_without: str | None = None
    fools_loyalty_checks: bool = False
    swaps_sides: bool = False
    must_fail: bool = False
    can_fail_on_first: int = 5
    checks_first_leader: bool = False
    revealed_after_fails: int | None = None
    expansion: bool = False

    def side_when(self, lancelots_swapped: bool) -> Side:
        return self.side.other if self.swaps_sides and lancelots_swapped else self.side

    def seems(self, lancelots_swapped: bool) -> Side:
        """What a loyalty check shows."""
        side = self.side_when(lancelots_swapped)
        return side.other if self.fools_loyalty_checks else side

    @property
    def seeming_role(self) -> str:
        """What a Lady who shows roles shows of it, when it seems Evil."""
        return PLAIN_ROLE[Side.EVIL] if self.fools_loyalty_checks else self.key


_GOOD, _EVIL = Side.GOOD, Side.EVIL
_FELLOWS = Sight.FELLOW_EVIL
_AS_EVIL = (Sight.FELLOW_EVIL, Sight.EVIL)

# fmt: off
ROLES: dict[str, Role] = {role.key: role for role in (
    Role("merlin", _GOOD, Sight.EVIL, (Sight.MERLIN,), hunted=True),
    Role("percival", _GOOD, Sight.MERLIN, pointless_without="merlin"),
    Role("lover", _GOOD, Sight.LOVER, (Sight.LOVER,), hunted=True, partner="lover"),
    Role("good_lancelot", _GOOD, None, (Sight.LANCELOTS,), partner="evil_lancelot",
         swaps_sides=True, expansion=True),
    Role("guinevere", _GOOD, Sight.LANCELOTS, pointless_without="good_lancelot", expansion=True),
    Role("cleric", _GOOD, checks_first_leader=True, expansion=True),
    Role("troublemaker", _GOOD, fools_loyalty_checks=True, expansion=True),
    Role("servant", _GOOD),
    Role("assassin", _EVIL, _FELLOWS, _AS_EVIL, Duty.FIRST),
    Role("morgana", _EVIL, _FELLOWS, (*_AS_EVIL, Sight.MERLIN), Duty.ORDINARY,
         pointless_without="percival"),
    Role("mordred", _EVIL, _FELLOWS, (_FELLOWS,), Duty.ORDINARY, pointless_without="merlin"),
    Role("oberon", _EVIL, None, (Sight.EVIL,), Duty.LAST),
    Role("oberoff", _EVIL, None, _AS_EVIL, Duty.LAST),
    Role("evil_lancelot", _EVIL, None, (*_AS_EVIL, Sight.LANCELOTS), partner="good_lancelot",
         swaps_sides=True, expansion=True),
    Role("trickster", _EVIL, _FELLOWS, _AS_EVIL, Duty.ORDINARY, fools_loyalty_checks=True,
         expansion=True),
    Role("lunatic", _EVIL, _FELLOWS, _AS_EVIL, Duty.ORDINARY, must_fail=True, expansion=True),
    Role("brute", _EVIL, _FELLOWS, _AS_EVIL, Duty.ORDINARY, can_fail_on_first=3, expansion=True),
    Role("revealer", _EVIL, _FELLOWS, _AS_EVIL, Duty.ORDINARY, revealed_after_fails=2,
         expansion=True),
    Role("wraith", _EVIL, None, (), Duty.LAST, expansion=True),
    Role("minion", _EVIL, _FELLOWS, _AS_EVIL, Duty.ORDINARY),
)}
# fmt: on

# The cards that fill a side's remaining seats.
PLAIN_ROLE = {Side.GOOD: "servant", Side.EVIL: "minion"}
SPECIAL_ROLES = tuple(key for key in ROLES if key not in PLAIN_ROLE.values())
