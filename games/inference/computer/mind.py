"""What a computer player believes, and what it would believe if it were a plain servant."""

from collections.abc import Callable
from functools import cached_property
from random import Random

import numpy as np

from games.inference.computer.styles import STYLES
from games.inference.habits.beliefs import Beliefs, beliefs_of
from games.inference.habits.features import team_features
from games.inference.learning.network import Blueprint, Network
from games.inference.learning.weights_file import shipped
from games.inference.level import Level
from games.inference.suspicion import Suspicion
from games.inference.suspicion.knowledge import cards_seen
from games.inference.suspicion.scoring import BLUEPRINT as SUSPICION
from games.inference.suspicion.seating import Array, evil_teams, overlap
from games.rules.board import Phase
from games.rules.board.hands import held_plots
from games.rules.roles import Side, Sight
from games.rules.timeline import team_turns, timeline
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.rules.view import View

SURE = 0.999


class Mind:
    def __init__(
        self,
        view: View,
        rng: Random,
        level: Level,
        network_for: Callable[[Blueprint], Network] = shipped,
        beliefs: Beliefs | None = None,
    ) -> None:
        if view.me is None or not view.me.awaited:
            raise ValueError("A computer player needs the view of a seat that is awaited.")
        self.view, self.board, self.me, self.rng = view, view.board, view.me, rng
        self.seat, self.role = view.me.seat, view.board.role(view.me.role)
        self.level, self.style, self._network_for = level, STYLES[level], network_for
        self.is_evil = view.me.side is Side.EVIL
        self.has_secret = self.is_evil or self.role.hunted
        self.knows_sides = self.is_evil or self.role.sees is Sight.EVIL
        self.evil_needs_one = self.board.needs_one(success=False)
        self.good_needs_one = self.board.needs_one(success=True)
        self.is_at_stake = self.board.is_match_point
        self._beliefs = beliefs or beliefs_of(self.board, self.me, network_for(SUSPICION))
        self.belief, self.cover = self._beliefs.own, self._beliefs.cover

    @cached_property
    def outlook(self) -> Suspicion:
        """The belief that this player lets the others see."""
        return self.cover.mixed(self.belief, self.candour)

    @property
    def guise(self) -> Suspicion:
        """The belief for a move that everyone sees, and that no habit is there to blur."""
        return self.cover if self.has_secret else self.outlook

    @property
    def votes_unseen(self) -> bool:
        """It is casting a vote that only the count will tell of."""
        return self.board.phase is Phase.VOTE and self.board.votes_in_secret(self.seat)

    @cached_property
    def cards_seen(self) -> dict[int, bool]:
        """Once the cards are in: those of other members that it has seen. True is Success."""
        if not (self.board.options.plot_cards and self.board.are_cards_in):
            return {}
        seen = cards_seen(team_turns(timeline(self.view))[-1])
        return {seat: success for seat, success in seen.items() if seat != self.seat}

    def holders_of(self, *effects: Effect) -> set[int]:
        return {seat for seat, card in held_plots(self.board) if PLOT_CARDS[card].effect in effects}

    @property
    def known_evil(self) -> list[int]:
        return [seat for seat, chance in enumerate(self.belief.evil) if chance > SURE]

    @property
    def candour(self) -> float:
        """How far it plays as itself, from 0 to 1. For the rest, it plays as someone Good would."""
        style = self.style
        if self.votes_unseen:
            return 1
        if self.is_evil:
            return style.evil_candour[self.is_at_stake]
        if not self.role.hunted:
            return style.percival_candour if self.role.sees is Sight.MERLIN else 1
        candour = style.merlin_candour if self.role.sees is Sight.EVIL else style.lover_candour
        return candour[self.evil_needs_one]

    def habit(self, blueprint: Blueprint, quest: int, chosen: Array) -> Array:
        """2 x chosen teams: the log odds that a person does it, in this role or as someone Good."""
        features = team_features(self.board, self.me, self._beliefs, quest, chosen)
        return self._network_for(blueprint)(features)[..., 0]

    def safety(self, belief: Suspicion, teams: Array, quest: int) -> Array:
        """For each team, the chance that it has too few Evil members to sink the quest."""
        aboard = overlap(teams, evil_teams(self.board.size))
        chances: Array = (aboard < self.board.fails_needed(quest)) @ belief.chances.sum(1)
        return chances

    def best(self, merits: Array, whim: float = 0.02) -> int:
        """The index of the greatest merit, or of one within `whim` of it."""
        return int(np.argmax(merits + [whim * self.rng.random() for _ in merits]))
