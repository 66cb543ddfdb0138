"""Praise for a finished game, earned by plain facts. No award blames anyone or uses the model."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.board import Ending
from games.rules.roles import Side, Sight
from games.rules.state import Cards
from games.rules.timeline import TeamTurn, assassination, team_turns, timeline
from games.rules.view import View

MOST_AWARDS = 3
# An award that more players would share sets nobody apart.
MOST_SHARERS = 2


class Feat(StrEnum):
    """In the order in which they are given. Their values are stored."""

    SHARP_BLADE = auto()
    DECOY = auto()
    TRUE_COMPASS = auto()
    LONE_VOICE = auto()
    SABOTEUR = auto()
    HIDDEN_HAND = auto()
    WOLF_IN_THE_FOLD = auto()
    CAPTAIN = auto()
    STALWART = auto()


class Award(NamedTuple):
    feat: Feat
    seats: tuple[int, ...]
    # How many votes, quests or teams earned it.
    times: int = 1
    # For each seat, the steps in which it was earned. Empty if that was the last alone.
    steps: tuple[tuple[int, ...], ...] = ()


class _Quest(NamedTuple):
    turn: TeamTurn
    cards: Cards
    evil: frozenset[int]
    succeeded: bool


def awards(view: View) -> list[Award]:
    """At most three, and one a player. None for a game that is live or was called off."""
    if view.reveal is None or view.board.ending is None:
        return []
    given: list[Award] = []
    for award in _earned(view):
        taken = {seat for each in given for seat in each.seats}
        if 0 < len(award.seats) <= MOST_SHARERS and taken.isdisjoint(award.seats):
            given.append(award)
        if len(given) == MOST_AWARDS:
            break
    return given


def _earned(view: View) -> Iterator[Award]:
    board, reveal = view.board, view.reveal
    assert reveal is not None
    turns = timeline(view)
    free = [turn for turn in team_turns(turns) if not turn.is_last_attempt]
    judged = [turn.judged_votes() for turn in free]
    quests = [
        _Quest(turn, turn.cards, turn.evil, turn.result.succeeded)
        for turn in team_turns(turns)
        if turn.result and turn.cards and turn.evil
    ]
    roles = board.roles(reveal.roles)

    def most(feat: Feat, least: int, deeds: Callable[[int], list[int]]) -> Award:
        """`deeds` gives the steps in which a seat did the thing."""
        steps = [deeds(seat) for seat in board.seats]
        top = max(least, *map(len, steps))
        seats = tuple(seat for seat in board.seats if len(steps[seat]) == top)
        return Award(feat, seats, top, tuple(tuple(steps[seat]) for seat in seats))

    def true_votes(seat: int) -> list[int]:
        is_flawless = all(votes.get(seat) for votes in judged)
        counts = is_flawless and roles[seat].sees is not Sight.EVIL
        return [turn.step_of_vote(seat) for turn in free if counts]

    def lone_warnings(seat: int) -> list[int]:
        failed = (q for q in quests if not q.succeeded and not q.turn.is_last_attempt)
        alone = (q for q in failed if q.turn.vote.rejected_by == (seat,))
        return [q.turn.step_of_vote(seat) for q in alone if seat not in q.evil]

    def sunk(seat: int) -> list[int]:
        return [q.turn.quest_step for q in quests if seat in q.cards.failed_by and not q.succeeded]

    def infiltrated(seat: int) -> list[int]:
        return [q.turn.quest_step for q in quests if seat in q.evil & set(q.turn.proposal.team)]

    def won_as_good(seat: int) -> list[_Quest]:
        return [q for q in quests if q.succeeded and seat not in q.evil]

    def led_to_success(seat: int) -> list[int]:
        return [q.turn.step for q in won_as_good(seat) if q.turn.proposal.leader == seat]

    def served(seat: int) -> list[int]:
        aboard = (q for q in won_as_good(seat) if seat in q.turn.proposal.team)
        return [q.turn.quest_step for q in aboard if seat not in q.cards.absent]

    attempt = assassination(turns)
    if attempt and attempt.hit:
        yield Award(Feat.SHARP_BLADE, (attempt.assassin,))
    elif attempt:
        good = (seat for seat in attempt.named if reveal.sides[seat] is Side.GOOD)
        yield Award(Feat.DECOY, tuple(seat for seat in good if not roles[seat].hunted))
    # Approving everything must not be enough.
    if not all(turn.is_clean for turn in free):
        yield most(Feat.TRUE_COMPASS, 4, true_votes)
    yield most(Feat.LONE_VOICE, 1, lone_warnings)
    yield most(Feat.SABOTEUR, 2, sunk)
    if board.ending is Ending.ASSASSIN_MISSED:
        merlin = tuple(seat for seat in board.seats if roles[seat].sees is Sight.EVIL)
        yield Award(Feat.HIDDEN_HAND, merlin, steps=(tuple(range(1, board.step)),) * len(merlin))
    yield most(Feat.WOLF_IN_THE_FOLD, 3, infiltrated)
    yield most(Feat.CAPTAIN, 2, led_to_success)
    yield most(Feat.STALWART, 3, served)
