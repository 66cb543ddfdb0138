"""The awards that take many games. They are read from results, so they follow any correction."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import accumulate
from typing import NamedTuple


class Milestone(StrEnum):
    VETERAN = auto()
    MANY_FACES = auto()
    UNSTOPPABLE = auto()
    PHANTOM = auto()
    MASTER_HUNTER = auto()


class Appearance(NamedTuple):
    """One player's part in one game, as games.stats.models.SeatSummary has it."""

    game: int
    group: int | None
    role: str
    won: bool | None
    found_as_merlin: bool | None
    hit_as_assassin: bool | None


_Tally = Callable[[Sequence[Appearance]], Iterator[int]]


class MilestoneGoal(NamedTuple):
    needed: int
    # The count after each game.
    tally: _Tally


class MilestoneProgress(NamedTuple):
    milestone: Milestone
    so_far: int
    needed: int
    # The game that earned it.
    earned_in: int | None


def _games_where(counts: Callable[[Appearance], bool]) -> _Tally:
    return lambda games: accumulate(int(counts(game)) for game in games)


def _roles_won_in(games: Sequence[Appearance]) -> Iterator[int]:
    roles = set()
    for game in games:
        if game.won and game.role:
            roles.add(game.role)
        yield len(roles)


def _winning_run(games: Sequence[Appearance]) -> Iterator[int]:
    """Each group has its own, so that what a group has announced holds over all groups too."""
    runs = Counter[int | None]()
    for game in games:
        if game.won:
            runs[game.group] += 1
        elif game.won is False:
            runs.pop(game.group, None)
        yield max(runs.values(), default=0)


def _escaped(game: Appearance) -> bool:
    # The assassin may have won by naming the Lovers.
    return game.found_as_merlin is False and game.won is not False


def _struck_true(game: Appearance) -> bool:
    return game.hit_as_assassin is True


GOALS = {
    Milestone.VETERAN: MilestoneGoal(50, _games_where(lambda game: game.won is not None)),
    Milestone.MANY_FACES: MilestoneGoal(5, _roles_won_in),
    Milestone.UNSTOPPABLE: MilestoneGoal(5, _winning_run),
    Milestone.PHANTOM: MilestoneGoal(5, _games_where(_escaped)),
    Milestone.MASTER_HUNTER: MilestoneGoal(5, _games_where(_struck_true)),
}


def progress_after(games: Sequence[Appearance]) -> list[MilestoneProgress]:
    """Towards every milestone, from one player's games in the order in which they ended."""
    return [_progress(milestone, games) for milestone in GOALS]


def nearest(milestones: Iterable[MilestoneProgress]) -> MilestoneProgress | None:
    unearned = (each for each in milestones if each.earned_in is None)
    return max(unearned, key=lambda each: each.so_far / each.needed, default=None)


def _progress(milestone: Milestone, games: Sequence[Appearance]) -> MilestoneProgress:
    (needed, tally), so_far = GOALS[milestone], 0
    for game, so_far in zip(games, tally(games), strict=True):
        if so_far == needed:
            return MilestoneProgress(milestone, so_far, needed, game.game)
    return MilestoneProgress(milestone, so_far, needed, None)
