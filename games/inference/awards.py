"""Praise for a finished game, earned by plain facts. No award blames anyone or uses the model."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.board import Assassinated, Ending, LancelotDrawn, QuestPlayed, Voted
from games.rules.deal import MAX_PROPOSALS
from games.rules.roles import ROLES, Side, Sight
from games.rules.view import View

MOST_AWARDS = 3
# An award that more players would share sets nobody apart.
MOST_SHARERS = 2


class Feat(StrEnum):
    """In the order in which they are given."""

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


class _Ballot(NamedTuple):
    vote: Voted
    evil: frozenset[int]
    # The team had too few Evil members to sink the quest.
    safe: bool
    fifth: bool


def awards(view: View) -> list[Award]:
    """At most three, and one a player. None for a game that is live or was called off."""
    if view.reveal is None or view.board.ending is None:
        return []
    given: list[Award] = []
    for award in _earned(view):
        taken = {seat for each in given for seat in each.seats}
        if 0 < len(award.seats) <= MOST_SHARERS and taken.isdisjoint(award.seats):
            given.append(award)
    return given[:MOST_AWARDS]


def _ballots(view: View) -> Iterator[_Ballot]:
    assert view.reveal is not None
    roles = [ROLES[key] for key in view.reveal.roles]
    evil = frozenset(seat for seat, role in enumerate(roles) if role.side is Side.EVIL)
    rejections = 0
    for event in view.board.history:
        if isinstance(event, LancelotDrawn) and event.swapped:
            evil ^= {seat for seat, role in enumerate(roles) if role.swaps_sides}
        elif isinstance(event, Voted):
            aboard = len(evil.intersection(event.proposal.team))
            safe = aboard < view.board.fails_needed(event.proposal.quest)
            yield _Ballot(event, evil, safe, rejections == MAX_PROPOSALS - 1)
            rejections = 0 if event.approved else rejections + 1


def _earned(view: View) -> Iterator[Award]:
    board, reveal = view.board, view.reveal
    assert reveal is not None
    ballots = list(_ballots(view))
    free = [ballot for ballot in ballots if not ballot.fifth]
    sent = [ballot for ballot in ballots if ballot.vote.approved]
    played = [event for event in board.history if isinstance(event, QuestPlayed)]
    quests = list(zip(played, reveal.cards, sent, strict=True))
    roles = [ROLES[key] for key in reveal.roles]

    def most(feat: Feat, least: int, tally: Callable[[int], int]) -> Award:
        counts = [tally(seat) for seat in board.seats]
        top = max(least, *counts)
        return Award(feat, tuple(seat for seat in board.seats if counts[seat] == top), top)

    def true_votes(seat: int) -> int:
        right = (
            seat not in b.evil and seat in (b.vote.approved_by if b.safe else b.vote.rejected_by)
            for b in free
        )
        return len(free) if roles[seat].sees is not Sight.EVIL and all(right) else 0

    def lone_warnings(seat: int) -> int:
        return sum(
            b.vote.rejected_by == (seat,) and seat not in b.evil and not (q.succeeded or b.fifth)
            for q, _, b in quests
        )

    def sunk(seat: int) -> int:
        return sum(seat in cards.failed_by and not q.succeeded for q, cards, _ in quests)

    def infiltrated(seat: int) -> int:
        return sum(seat in q.team and seat in b.evil for q, _, b in quests)

    def led_to_success(seat: int) -> int:
        return sum(
            b.vote.proposal.leader == seat and seat not in b.evil and q.succeeded
            for q, _, b in quests
        )

    def served(seat: int) -> int:
        return sum(
            seat in q.team and seat not in b.evil and seat not in cards.absent and q.succeeded
            for q, cards, b in quests
        )

    attempt = next((event for event in board.history if isinstance(event, Assassinated)), None)
    if attempt and attempt.hit:
        yield Award(Feat.SHARP_BLADE, (attempt.assassin,))
    elif attempt:
        good = (seat for seat in attempt.named if reveal.sides[seat] is Side.GOOD)
        yield Award(Feat.DECOY, tuple(seat for seat in good if not roles[seat].hunted))
    # Approving everything must not be enough.
    if not all(ballot.safe for ballot in free):
        yield most(Feat.TRUE_COMPASS, 4, true_votes)
    yield most(Feat.LONE_VOICE, 1, lone_warnings)
    yield most(Feat.SABOTEUR, 2, sunk)
    if board.ending is Ending.ASSASSIN_MISSED:
        yield Award(Feat.HIDDEN_HAND, tuple(s for s in board.seats if roles[s].sees is Sight.EVIL))
    yield most(Feat.WOLF_IN_THE_FOLD, 3, infiltrated)
    yield most(Feat.CAPTAIN, 2, led_to_success)
    yield most(Feat.STALWART, 3, served)
