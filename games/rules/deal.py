"""The rulebook's numbers, options, decks and the deal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from random import Random

from msgspec import Struct

from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import PLAIN_ROLE, ROLES, SPECIAL_ROLES, Role, Side
from games.rules.variants.ladies import LADIES, Lady, OtherLady
from games.rules.variants.plots import plot_deck

MIN_PLAYERS, MAX_PLAYERS = 5, 10
QUESTS = 5
QUESTS_TO_WIN = 3
MAX_PROPOSALS = 5
EVIL_SEATS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
TEAM_SIZES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}
LANCELOT_CARDS = (True, True, False, False, False)
# More leaders than a game without timeouts can have; after that the draws repeat.
LEADER_DRAWS = 64

_CLASSIC = ("merlin", "percival", "assassin", "morgana")
BALANCED = {
    5: _CLASSIC,
    6: _CLASSIC,
    7: (*_CLASSIC, "oberon"),
    8: _CLASSIC,
    9: (*_CLASSIC, "mordred"),
    10: (*_CLASSIC, "mordred", "oberon"),
}
# None stands for the balanced deck of whatever size the game has.
PRESETS: dict[str, tuple[str, ...] | None] = {
    "balanced": None,
    "first_game": ("merlin", "assassin"),
    "mordred": ("merlin", "percival", "morgana", "mordred"),
    "lovers": ("merlin", "lover", "lover", "assassin"),
    "plain": (),
}


class TwoFails(StrEnum):
    """Which quests take two Fails at seven or more players."""

    FOURTH = "fourth"
    FOURTH_AND_FIFTH = "fourth_and_fifth"
    NEVER = "never"


# From TWO_FAILS_FROM players up, the quests that take two Fails.
TWO_FAILS = {TwoFails.FOURTH: (3,), TwoFails.FOURTH_AND_FIFTH: (3, 4), TwoFails.NEVER: ()}
TWO_FAILS_FROM = 7


class Rulebook(Struct, frozen=True):
    """The roles and numbers of one version of the rules. A game keeps its version."""

    roles: Mapping[str, Role]
    evil_seats: Mapping[int, int]
    team_sizes: Mapping[int, tuple[int, ...]]
    two_fails: Mapping[TwoFails, tuple[int, ...]]
    two_fails_from: int


NEWEST = Rulebook(ROLES, EVIL_SEATS, TEAM_SIZES, TWO_FAILS, TWO_FAILS_FROM)
# Before a rule changes, add a version and give the old one its old values: docs/rules.md.
RULEBOOKS = {1: NEWEST}


class Options(Struct, frozen=True, omit_defaults=True):
    lady: bool | OtherLady = False
    excalibur: bool = False
    targeting: bool = False
    two_fails: TwoFails = TwoFails.FOURTH
    random_leader: bool = False
    fifth_unvoted: bool = False
    plot_cards: bool = False
    merlin_sees_roles: bool = False
    secret_votes: bool = False

    @property
    def lady_in_play(self) -> Lady | None:
        return LADIES.get(self.lady)

    @property
    def lady_shows_holder(self) -> bool:
        return (lady := self.lady_in_play) is not None and lady.shows_holder

    @property
    def lady_shows_role(self) -> bool:
        return (lady := self.lady_in_play) is not None and lady.shows_role


EVERY_EXPANSION = Options(lady=True, excalibur=True, targeting=True)


class Deal(Struct, frozen=True, omit_defaults=True):
    """Everything left to chance, drawn before the first move."""

    roles: tuple[str, ...]
    assassin: int | None
    first_leader: int
    # With random leaders: how many seats on the lead moves, each time that it moves.
    leader_draws: tuple[int, ...] = ()
    # True swaps the Lancelots.
    lancelot_cards: tuple[bool, ...] = ()
    # In the order drawn.
    plot_cards: tuple[str, ...] = ()


def fails_needed(size: int, quest: int, options: Options, rulebook: Rulebook = NEWEST) -> int:
    """How many Fails sink a quest, counted from 0."""
    is_protected = (
        size >= rulebook.two_fails_from and quest in rulebook.two_fails[options.two_fails]
    )
    return 2 if is_protected else 1


def in_deck_order(roles: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(roles, key=list(ROLES).index))


def build_deck(
    size: int, special_roles: Iterable[str] | None, rulebook: Rulebook = NEWEST
) -> tuple[str, ...]:
    """Fill a game's remaining seats with plain cards. None gives the balanced deck."""
    roles, evil_seats = rulebook.roles, rulebook.evil_seats
    if size not in evil_seats:
        raise IllegalMove(Reason.PLAYER_COUNT, count=size)
    deck = list(BALANCED[size] if special_roles is None else special_roles)
    counts = Counter(deck)
    for key, count in counts.items():
        if key not in roles:
            raise IllegalMove(Reason.UNKNOWN_ROLE, key=key)
        partner = roles[key].partner
        copies = 2 if partner == key else 1
        if key in SPECIAL_ROLES and count > copies:
            raise IllegalMove(Reason.REPEATED_ROLE, role=key)
        if partner and counts[partner] < copies:
            raise IllegalMove(Reason.MISSING_PARTNER, role=key)
    for side, seats, reason in (
        (Side.GOOD, size - evil_seats[size], Reason.TOO_MANY_GOOD),
        (Side.EVIL, evil_seats[size], Reason.TOO_MANY_EVIL),
    ):
        chosen = sum(roles[key].side is side for key in deck)
        if chosen > seats:
            raise IllegalMove(reason, count=chosen, seats=seats, size=size)
        deck += [PLAIN_ROLE[side]] * (seats - chosen)
    return in_deck_order(deck)


def pointless_roles(deck: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each role that does nothing in this deck, with the role that it lacks."""
    needs = ((key, ROLES[key].pointless_without) for key in dict.fromkeys(deck))
    return [(key, needed) for key, needed in needs if needed and needed not in deck]


def hunted_roles(deck: Iterable[str], rulebook: Rulebook = NEWEST) -> Counter[str]:
    """The roles that the assassin may name, with how many seats hold each."""
    return Counter(key for key in deck if rulebook.roles[key].hunted)


def assassin_candidates(roles: tuple[str, ...]) -> list[int]:
    """The seats that can be dealt the assassin's duty."""
    if not hunted_roles(roles):
        return []
    duties = {seat: duty for seat, key in enumerate(roles) if (duty := ROLES[key].duty) is not None}
    first = min(duties.values())
    return [seat for seat, duty in duties.items() if duty == first]


def deal_cards(deck: tuple[str, ...], options: Options, rng: Random) -> Deal:
    size = len(deck)
    roles = tuple(rng.sample(deck, size))
    candidates = assassin_candidates(roles)
    draws = LEADER_DRAWS if options.random_leader else 0
    lancelots = any(ROLES[key].swaps_sides for key in deck)
    plots = plot_deck(size) if options.plot_cards else ()
    return Deal(
        roles=roles,
        assassin=rng.choice(candidates) if candidates else None,
        first_leader=rng.randrange(size),
        leader_draws=tuple(rng.randrange(1, size) for _ in range(draws)),
        lancelot_cards=tuple(rng.sample(LANCELOT_CARDS, 3)) if lancelots else (),
        plot_cards=tuple(rng.sample(plots, len(plots))),
    )
