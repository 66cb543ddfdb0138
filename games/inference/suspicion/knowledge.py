"""What a view proves: in how many ways each Evil team and Merlin could have been dealt."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from games.inference.suspicion.observations import bare_board
from games.inference.suspicion.seating import (
    Archetype,
    Array,
    evil_teams,
    index_of,
    mask_of,
    members,
)
from games.rules.board import QuestPlayed, Voted
from games.rules.roles import Role, Side
from games.rules.state import Insight, Source
from games.rules.timeline import TeamTurn, plot_turns, team_turns, timeline
from games.rules.view import SeatView, View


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
    # A rejected team proves nothing, so one answer serves until the next quest.
    events = (e for e in view.board.history if not isinstance(e, Voted) or e.approved)
    me = view.me and replace(view.me.without_choices(), own_approvals=())
    return _possible_deals(View(bare_board(view.board, tuple(events)), me, None))


@lru_cache(maxsize=64)
def _possible_deals(view: View) -> tuple[Worlds, Array]:
    deck, size = view.board.roles(view.board.deck), view.board.size
    allowed, fails = _proofs(view)
    cards = list(deck)
    lancelots = {role.side: role for role in deck if role.swaps_sides}
    worlds, teams = _worlds(size, bool(lancelots)), evil_teams(size)
    ways = np.ones(len(worlds.dealt))
    for side, seat in ((Side.GOOD, worlds.good_lancelot), (Side.EVIL, worlds.evil_lancelot)):
        if lancelots:
            cards.remove(lancelots[side])
            ways *= seat & allowed[lancelots[side].key] > 0
    # A deck lists Good first, so with no Merlin another Good card takes his place.
    merlin = 1 << worlds.merlin
    ways *= merlin & allowed[cards.pop(index_of(Archetype.MERLIN, cards) or 0).key] > 0
    evil = teams[worlds.dealt]
    for side, seats in (
        (Side.GOOD, (1 << size) - 1 - evil - merlin - worlds.good_lancelot),
        (Side.EVIL, evil - worlds.evil_lancelot),
    ):
        ways *= _placings(size, tuple(allowed[r.key] for r in cards if r.side is side))[seats]
    for proof in fails:
        enough = np.bitwise_count(teams & proof.seats) >= proof.least
        ways *= enough[worlds.team(proof.lancelots_swapped)]
    ways.flags.writeable = False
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


def _proofs(view: View) -> tuple[dict[str, int], list[_Fails]]:
    """The seats that each role may hold, and what the Fails prove."""
    board, me = view.board, view.me
    roles = board.roles(dict.fromkeys(board.deck))
    allowed = dict.fromkeys(board.deck, mask_of(board.seats))
    fails: list[_Fails] = []

    def limit(seat: int, possible: list[Role]) -> None:
        for role in roles:
            if role not in possible:
                allowed[role.key] &= ~(1 << seat)

    if me:
        mine = board.role(me.role)
        limit(me.seat, [mine])
        for seat in set(board.seats) - {me.seat}:
            limit(seat, [r for r in roles if (mine.sees in r.shown_to) == (seat in me.sees)])
        for seat, key in zip(me.sees, me.seen_roles, strict=False):
            limit(seat, [board.role(key)])

    turns = timeline(View(board, me, reveal=None))
    for plot in plot_turns(turns):
        if plot.insight and not plot.insight.is_of_card:
            limit(plot.insight.about, _showing(plot.insight, roles, plot.lancelots_swapped))
    for turn in team_turns(turns):
        swapped = turn.lancelots_swapped
        for seat, success in cards_seen(turn).items():
            fails.append(_Fails(1 << seat, not success, swapped))
            limit(seat, [role for role in roles if not (success and role.must_fail)])
        if turn.result is None:
            continue
        fails += _fails_proved(turn, turn.result, me)
        if not turn.result.fails:
            for seat in set(turn.result.team) - {turn.flipped}:
                limit(seat, [role for role in roles if not role.must_fail])
        for event in turn.revealed:
            limit(event.seat, [board.role(event.role)])
        for insight in turn.insights:
            if insight.is_of_card:
                fails.append(_Fails(1 << insight.about, insight.side is Side.EVIL, swapped))
            else:
                limit(insight.about, _showing(insight, roles, swapped))
    return allowed, fails


def cards_seen(turn: TeamTurn) -> dict[int, bool]:
    """Whether they played Success, for the members whose card a plot card showed to the view."""
    spied = (each for each in turn.all_insights if each.source is Source.AMBUSH)
    shown = {each.seat: each.success for each in turn.cards_shown}
    return {each.about: each.side is Side.GOOD for each in spied} | shown


def _showing(insight: Insight, roles: tuple[Role, ...], lancelots_swapped: bool) -> list[Role]:
    """The roles that a loyalty check would have shown like this."""
    return [
        role
        for role in roles
        if role.seems(lancelots_swapped) is insight.side
        if insight.role in (None, role.seeming_role)
    ]


def _fails_proved(turn: TeamTurn, quest: QuestPlayed, me: SeatView | None) -> Iterator[_Fails]:
    others, count = mask_of(quest.team), quest.fails
    seen = cards_seen(turn)
    for seat, success in seen.items():
        others, count = others & ~(1 << seat), count - (success == (seat == turn.flipped))
    if turn.flipped is not None and turn.flipped not in seen:
        # With no Fail left, the flipped card was one; otherwise it may be one now.
        yield _Fails(1 << turn.flipped, quest.fails == 0, turn.lancelots_swapped)
        others, count = others & ~(1 << turn.flipped), count - 1
    if me and others >> me.seat & 1:
        others, count = others & ~(1 << me.seat), count - turn.own_fail
    yield _Fails(others, count, turn.lancelots_swapped)
