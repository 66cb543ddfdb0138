"""What a view makes of a game: the model's reading of the moves, within what the view proves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.inference.learning.network import Network
from games.inference.learning.weights_file import shipped
from games.inference.suspicion import hearsay, plot_plays
from games.inference.suspicion.features import seat_features
from games.inference.suspicion.knowledge import possible_deals
from games.inference.suspicion.observations import Observation, observations_of
from games.inference.suspicion.scoring import BLUEPRINT, Facts, chances_of, deal_scores
from games.inference.suspicion.seating import (
    Archetype,
    Array,
    archetypes_in,
    evil_members,
    evil_teams,
    index_of,
    mask_of,
    seats_of,
)
from games.rules.roles import Role
from games.rules.view import View


@dataclass(frozen=True)
class Suspicion:
    """Evil means Evil now: after a swap, the Lancelot who was dealt Good."""

    # The chance of each of seating.evil_teams (rows) with Merlin in each seat (columns).
    chances: Array
    with_merlin: bool

    @property
    def size(self) -> int:
        return int(self.chances.shape[1])

    @property
    def teams(self) -> dict[tuple[int, ...], float]:
        """The chance of every Evil team."""
        teams = map(seats_of, evil_teams(self.size))
        return dict(zip(teams, self.chances.sum(1).tolist(), strict=True))

    @property
    def likeliest_team(self) -> tuple[int, ...]:
        return seats_of(evil_teams(self.size)[self.chances.sum(1).argmax()])

    @property
    def evil(self) -> tuple[float, ...]:
        """Each seat's chance of being Evil."""
        return tuple(np.minimum(self.chances.sum(1) @ evil_members(self.size), 1).tolist())

    @property
    def merlin(self) -> tuple[float, ...]:
        """Each seat's chance of being Merlin."""
        return tuple((self.chances.sum(0) * self.with_merlin).tolist())

    @property
    def likeliest_merlin(self) -> int | None:
        return int(self.chances.sum(0).argmax()) if self.with_merlin else None

    def given(self, *, evil: Iterable[int] = (), good: Iterable[int] = ()) -> "Suspicion":
        """On the further assumption of these seats' sides. An impossible one is ignored."""
        evil_seats = mask_of(evil)
        fits = evil_teams(self.size) & (evil_seats | mask_of(good)) == evil_seats
        chances = self.chances * fits[:, None]
        return Suspicion(chances / chances.sum(), self.with_merlin) if chances.any() else self

    def mixed(self, other: "Suspicion", share: float) -> "Suspicion":
        return Suspicion((1 - share) * self.chances + share * other.chances, self.with_merlin)


def suspicion(view: View, network: Network | None = None) -> Suspicion:
    """Uses neither the reveal of a finished game nor its assassination."""
    board = view.board
    deck, observed = board.roles(board.deck), tuple(observations_of(board))
    return _believed(view, _evidence_now(deck, observed, network or shipped(BLUEPRINT)))


def suspicions(views: Sequence[View], network: Network | None = None) -> list[Suspicion]:
    """As suspicion, for views of one game at several moments, the latest last."""
    board = views[-1].board
    observed = observations_of(board)
    counts = [sum(each.step <= view.board.step for each in observed) for view in views]
    distinct = sorted(set(counts))
    evidence = _evidence(board.roles(board.deck), observed, distinct, network or shipped(BLUEPRINT))
    return [
        _believed(view, evidence[distinct.index(count)])
        for view, count in zip(views, counts, strict=True)
    ]


# Every computer player in a game reads the same public observations.
@lru_cache(maxsize=16)
def _evidence_now(
    deck: tuple[Role, ...], observed: tuple[Observation, ...], network: Network
) -> Array:
    evidence: Array = _evidence(deck, observed, [len(observed)], network)[0]
    return evidence


def _evidence(
    deck: tuple[Role, ...], observed: Sequence[Observation], counts: list[int], network: Network
) -> Array:
    """counts x 2 x Evil teams x seats: from play with the Lancelots as dealt, and swapped."""
    size = len(deck)
    evidence = np.ones((len(counts), 2, len(evil_teams(size)), size))
    if not observed:
        return evidence
    rows = np.array(observed, np.int16)
    facts = Facts.of(rows, size, np.array([archetypes_in(deck)]))
    outputs = network(seat_features(rows, deck))
    so_far = np.arange(len(observed)) < np.array(counts)[:, None]
    swapped = np.array([each.lancelots_swapped for each in observed])
    for index, alike in enumerate((~swapped, swapped)):
        if alike.any():
            counted = (so_far & alike).astype(float)
            evidence[:, index] = chances_of(deal_scores(facts, outputs, counted))
    return evidence


def _believed(view: View, evidence: Array) -> Suspicion:
    board = view.board
    worlds, ways = possible_deals(view)
    fit = evidence[0, worlds.dealt, worlds.merlin] * evidence[1, worlds.swapped, worlds.merlin]
    fit = fit * hearsay.likelihood(view, worlds) * plot_plays.likelihood(view, worlds)
    cells = worlds.team(board.lancelots_swapped) * board.size + worlds.merlin
    chances = np.bincount(cells, ways * fit, evidence[0].size).reshape(-1, board.size)
    with_merlin = index_of(Archetype.MERLIN, board.roles(board.deck)) is not None
    return Suspicion(chances / chances.sum(), with_merlin)
