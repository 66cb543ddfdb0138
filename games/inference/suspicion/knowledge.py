"""What a view proves: in how many ways each Evil team and Merlin could have been dealt."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.inference.suspicion.parts import Part, place_of
from games.inference.suspicion.seating import Array, evil_teams, mask_of, members
from games.rules.board import ExcaliburUsed, LadyUsed, LancelotDrawn, QuestPlayed, Revealed
from games.rules.roles import ROLES, Role, Side
from games.rules.state import Insight, Source
from games.rules.view import View


class Worlds(NamedTuple):
    """Every placing of the Evil team, Merlin and the Lancelots, one array entry for each."""

    # Indices into evil_teams: as dealt, and with the Lancelots swapped.
    dealt: Array
    swapped: Array
    # Without Merlin, the seat of some other Good card.
    merlin: Array
    # The seats of the Good and the Evil Lancelot as masks; 0 without them.
    good_lancelot: Array
    evil_lancelot: Array

    def team(self, lancelots_swapped: bool) -> Array:
        return self.swapped if lancelots_swapped else self.dealt


class _Fails(NamedTuple):
    """The fewest of `seats` that can have been Evil at the time."""

    seats: int
    least: int
    lancelots_swapped: bool


@cache
def _worlds(size: int, with_lancelots: bool) -> Worlds:
    teams = evil_teams(size)
    index = np.zeros(1 << size, int)
    index[teams] = np.arange(len(teams))
    bits = 1 << np.arange(size)
    lancelot = bits if with_lancelots else np.zeros(1, int)
    team, merlin, good, evil = np.meshgrid(teams, np.arange(size), lancelot, lancelot)
    fits = (team & (bits[merlin] | good) == 0) & (bits[merlin] != good) & (team & evil == evil)
    team, merlin, good, evil = team[fits], merlin[fits], good[fits], evil[fits]
    return Worlds(index[team], index[team ^ good ^ evil], merlin, good, evil)


def possible_deals(view: View) -> tuple[Worlds, Array]:
    """The worlds, and for each how many deals fit both it and everything that the view proves."""
    deck, size = view.board.deck, view.board.size
    allowed, fails = _proofs(view)
    cards = list(deck)
    lancelots = {ROLES[key].side: key for key in deck if ROLES[key].swaps_sides}
    worlds, teams = _worlds(size, bool(lancelots)), evil_teams(size)
    ways = np.ones(len(worlds.dealt))
    for side, seat in ((Side.GOOD, worlds.good_lancelot), (Side.EVIL, worlds.evil_lancelot)):
        if lancelots:
            cards.remove(lancelots[side])
            ways *= seat & allowed[lancelots[side]] > 0
    # A deck lists Good first, so with no Merlin another Good card takes his place.
    merlin = 1 << worlds.merlin
    ways *= merlin & allowed[cards.pop(place_of(Part.MERLIN, cards) or 0)] > 0
    evil = teams[worlds.dealt]
    for side, seats in (
        (Side.GOOD, (1 << size) - 1 - evil - merlin - worlds.good_lancelot),
        (Side.EVIL, evil - worlds.evil_lancelot),
    ):
        ways *= _placings(size, tuple(allowed[k] for k in cards if ROLES[k].side is side))[seats]
    for proof in fails:
        enough = np.bitwise_count(teams & proof.seats) >= proof.least
        ways *= enough[worlds.team(proof.lancelots_swapped)]
    return worlds, ways


@lru_cache(maxsize=64)
def _placings(size: int, allowed: tuple[int, ...]) -> Array:
    """For each set of seats, the ways to fill it with cards that may each lie on `allowed`."""
    masks = np.arange(1 << size)
    without = masks[:, None] & ~(1 << np.arange(size))
    ways: Array = (masks == 0).astype(float)
    for seats in allowed:
        ways = (ways[without] * members(masks & seats, size)).sum(1)
    return ways


def _side(role: Role, lancelots_swapped: bool) -> Side:
    return role.side.other if role.swaps_sides and lancelots_swapped else role.side


def _proofs(view: View) -> tuple[dict[str, int], list[_Fails]]:
    """The seats that each role may hold, and what the Fails prove."""
    board, me = view.board, view.me
    roles = [ROLES[key] for key in dict.fromkeys(board.deck)]
    allowed = dict.fromkeys(board.deck, mask_of(board.seats))
    fails: list[_Fails] = []
    insights = {
        source: iter([each for each in (me.insights if me else ()) if each.source is source])
        for source in Source
    }
    own_fails = iter(me.own_fails if me else ())
    swapped, flipped = False, None

    def limit(seat: int, possible: list[Role]) -> None:
        for role in roles:
            if role not in possible:
                allowed[role.key] &= ~(1 << seat)

    def check_loyalty(insight: Insight | None) -> None:
        if insight:
            is_true = {role: _side(role, swapped) is insight.side for role in roles}
            limit(insight.about, [r for r in roles if is_true[r] != r.fools_loyalty_checks])

    if me:
        mine = ROLES[me.role]
        limit(me.seat, [mine])
        for seat in set(board.seats) - {me.seat}:
            limit(seat, [r for r in roles if (mine.sees in r.shown_to) == (seat in me.sees)])
        check_loyalty(next(insights[Source.CLERIC], None))

    for event in board.history:
        match event:
            case LancelotDrawn():
                swapped ^= event.swapped
            case Revealed():
                limit(event.seat, [ROLES[event.role]])
            case LadyUsed() if me and event.holder == me.seat and event.target is not None:
                check_loyalty(next(insights[Source.LADY]))
            case ExcaliburUsed():
                flipped = event.target
                if me and event.holder == me.seat and flipped is not None:
                    saw_fail = next(insights[Source.EXCALIBUR]).side is Side.EVIL
                    fails.append(_Fails(1 << flipped, saw_fail, swapped))
            case QuestPlayed():
                others, count = mask_of(event.team), event.fails
                if flipped is not None:
                    # With no Fail left, the flipped card was one; otherwise it may be one now.
                    fails.append(_Fails(1 << flipped, count == 0, swapped))
                    others, count = others & ~(1 << flipped), count - 1
                own_fail = next(own_fails, False)
                if me and others >> me.seat & 1:
                    others, count = others & ~(1 << me.seat), count - own_fail
                fails.append(_Fails(others, count, swapped))
                if not event.fails:
                    for seat in set(event.team) - {flipped}:
                        limit(seat, [role for role in roles if not role.must_fail])
    return allowed, fails
