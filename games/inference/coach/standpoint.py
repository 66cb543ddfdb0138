"""One decision as its maker could see it. The coach reads nothing else of the game."""

from functools import cached_property
from random import Random

import numpy as np
from msgspec.structs import replace

from games.inference.coach import stakes
from games.inference.computer.mind import Mind
from games.inference.decisions import Decision
from games.inference.habits.features import place_of, possible_teams
from games.inference.level import Level
from games.inference.suspicion import suspicion
from games.inference.suspicion.seating import Array, evil_teams
from games.rules.board import Event, ProposedTeam, Voted
from games.rules.board.hands import first_voters
from games.rules.roles import Sight
from games.rules.timeline import TeamTurn, team_turns, timeline
from games.rules.variants.plots import Effect
from games.rules.view import View

# The chance of being safe, at most, of whatever team comes after a rejection.
_NEXT_TEAM_AT_MOST = 0.6
# How much the table is taken to notice of what the model reads in one vote or team.
_NOTICED = 0.5


class Standpoint:
    def __init__(self, decision: Decision) -> None:
        self.decision, self.view = decision, decision.view
        self.board, self.seat = self.view.board, self.view.me.seat
        # Only its beliefs are read, and they draw nothing at random.
        self.mind = Mind(self.view, Random(0), Level.STRONG)
        self.belief, self.is_evil = self.mind.belief, self.mind.is_evil
        self.is_merlin = self.mind.role.sees is Sight.EVIL and not self.is_evil
        self.has_cover = self.mind.knows_sides
        # Turns a gain for Good into a gain for this seat's side.
        self.sign = -1 if self.is_evil else 1

    @cached_property
    def turns(self) -> list[TeamTurn]:
        return team_turns(timeline(self.view))

    @cached_property
    def known_evil(self) -> frozenset[int]:
        """Those who are Evil in every deal that fits, which may include this seat."""
        possible = evil_teams(self.board.size)[self.belief.chances.any(1)]
        return frozenset(seat for seat in self.board.seats if (possible >> seat & 1).all())

    def teams(self, quest: int) -> Array:
        return possible_teams(self.board, quest)

    def place_of(self, team: tuple[int, ...], quest: int) -> int:
        """Its index among `teams`."""
        return place_of(self.board, team, quest)

    def safety(self, quest: int) -> Array:
        """For each of `teams`, the chance that it has too few Evil aboard to fail."""
        return self.mind.safety(self.belief, self.teams(quest), quest)

    @property
    def offered_safety(self) -> float:
        """That of the team that is being voted on, or is on its quest."""
        assert self.board.proposal is not None
        quest = self.board.proposal.quest
        return float(self.safety(quest)[self.place_of(self.board.team, quest)])

    def looks(self, quest: int) -> Array:
        """As `safety`, for a plain servant in this seat."""
        return self.mind.safety(self.mind.cover, self.teams(quest), quest)

    @property
    def team_stake(self) -> float:
        """What the side gains if a safe team goes in place of one that is not."""
        return self.sign * stakes.swing(self.board) * stakes.sabotage(self.board).by_team

    def next_team(self, quest: int) -> float:
        """The chance that the team which goes instead of a rejected one is safe."""
        safety = self.safety(quest)
        usual = min(float(safety.max() + safety.mean()) / 2, _NEXT_TEAM_AT_MOST)
        if (leader := self.fifth_leader) is None:
            return usual
        return usual * min(1.0, 1.5 * (1 - self.belief.evil[leader]))

    @property
    def fifth_leader(self) -> int | None:
        """Who would pick the team that nobody dares reject, if that comes next and is known."""
        board = self.board
        is_next = replace(board, rejections=board.rejections + 1).is_last_proposal
        is_known = is_next and not (
            board.options.random_leader or self.mind.holders_of(Effect.TAKE_LEAD)
        )
        return (board.leader + 1) % board.size if is_known else None

    def exposure(self, *events: Event) -> float:
        """What the side's chance of winning would lose to what these events show the others."""
        if not self.has_cover:
            return 0.0
        board = replace(self.board, history=self.board.history + events)
        public = suspicion(View(board, None, None))
        if self.is_evil:
            return stakes.EVIL_COVER * float(np.dot(self.belief.evil, public.evil))
        # The assassin will know the Evil team.
        totals = np.maximum(public.chances.sum(1), np.finfo(np.float32).tiny)
        named = self.belief.chances.sum(1) @ (public.chances[:, self.seat] / totals)
        return stakes.three_quests(self.board) * float(named)

    def exposure_by_vote(self, proposal: ProposedTeam, *, approve: bool) -> float:
        """The others' votes were not known yet: only the team's own may back it, or everyone."""
        seats, exposures = self.board.seats, []
        for others in ({proposal.leader, *proposal.team}, set(seats)):
            backers = others | {self.seat} if approve else others - {self.seat}
            against = tuple(seat for seat in seats if seat not in backers)
            vote = Voted(proposal, len(backers) > len(against), tuple(sorted(backers)), against)
            vote = replace(vote, first_voters=first_voters(self.board))
            exposures.append(self.exposure(vote))
        return _NOTICED * sum(exposures) / len(exposures)
