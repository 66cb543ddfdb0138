"""What a computer player believes, and what it would believe if it were a plain servant."""

from functools import cached_property
from random import Random

import numpy as np

from games.inference.level import Level
from games.inference.suspicion import Suspicion, suspicion
from games.inference.suspicion.seating import Array, evil_teams, overlap
from games.rules.deal import QUESTS_TO_WIN
from games.rules.roles import Side, Sight
from games.rules.view import View

# How much of what Merlin knows he acts on: as a rule, and when one more failed quest loses.
CANDOUR, CANDOUR_AT_THE_BRINK = 0.4, 0.7
# Merlin feels safe while he looks at most this likely, next to the assassin's best other guess.
SAFE_EXPOSURE = 0.7
# How far Evil acts as if its fellows were Good.
VOUCHING = 0.8
SURE = 0.999


class Mind:
    def __init__(self, view: View, rng: Random, level: Level) -> None:
        if view.me is None or not view.me.awaited:
            raise ValueError("A computer player needs the view of a seat that is awaited.")
        self.view, self.board, self.me, self.rng = view, view.board, view.me, rng
        self.seat, self.role = view.me.seat, view.board.role(view.me.role)
        self.level = level
        self.is_evil = view.me.side is Side.EVIL
        self.evil_needs_one = self.board.results.count(False) == QUESTS_TO_WIN - 1
        self.good_needs_one = self.board.results.count(True) == QUESTS_TO_WIN - 1

    @cached_property
    def belief(self) -> Suspicion:
        return suspicion(self.view)

    @cached_property
    def cover(self) -> Suspicion:
        """What the others would expect a Good player in this seat to think."""
        return suspicion(View(self.board, None, None)).given(good=[self.seat])

    @cached_property
    def outlook(self) -> Suspicion:
        """The belief that this player lets the others see in its votes and proposals."""
        if self.is_evil:
            return self.cover.mixed(self.cover.given(good=self.known_evil), VOUCHING)
        if self.role.sees is Sight.EVIL:
            return self.cover.mixed(self.belief, self._candour())
        return self.belief

    @property
    def known_evil(self) -> list[int]:
        return [seat for seat, chance in enumerate(self.belief.evil) if chance > SURE]

    def _candour(self) -> float:
        """Merlin acts on what he knows only while the assassin would name someone else."""
        if self.evil_needs_one:
            return CANDOUR_AT_THE_BRINK
        public = self.cover.chances
        given_team = public / np.maximum(public.sum(1, keepdims=True), np.finfo(float).tiny)
        looks = self.belief.chances.sum(1) @ given_team
        return (
            CANDOUR if looks[self.seat] < SAFE_EXPOSURE * np.delete(looks, self.seat).max() else 0
        )

    def safety(self, belief: Suspicion, teams: Array, quest: int, spare: int = 0) -> Array:
        """For each team, the chance that it has too few Evil members to sink the quest."""
        aboard = overlap(teams, evil_teams(self.board.size))
        chances: Array = (aboard < self.board.fails_needed(quest) + spare) @ belief.chances.sum(1)
        return chances

    def best(self, merits: Array, whim: float = 0.02) -> int:
        """The index of the greatest merit, or of one within `whim` of it."""
        return int(np.argmax(merits + [whim * self.rng.random() for _ in merits]))
