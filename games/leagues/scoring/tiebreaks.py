"""Parting players who have the same score."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from math import fsum
from typing import Protocol, assert_never

from games.leagues.scoring.standing import Standing, Tiebreak

# A game's id, a player, whether they were Good, and whether they won.
Appearance = tuple[int, int, bool, bool]
# Players whom nothing has parted so far. It may be one player.
Tie = list[Standing]


class Appearances(Protocol):
    """Who scored in which of a season's games. It is asked only what a tie calls for."""

    def games_of(self, players: Collection[int]) -> Iterable[tuple[int, int]]:
        """Pairs of a player and a game's id."""

    def in_games(self, games: Collection[int]) -> Iterable[Appearance]: ...


def break_ties(
    ties: list[Tie], tiebreak: Tiebreak, everyone: Mapping[int, Standing], seen: Appearances
) -> list[Tie]:
    """The same players, with each tie split in place, best first, where `tiebreak` parts it."""
    undecided = [tie for tie in ties if len(tie) > 1]
    if not undecided:
        return ties
    measure, parted = _measure(tiebreak, undecided, everyone, seen), []
    for tie in ties:
        by_value = defaultdict(list)
        for standing in tie:
            by_value[measure(standing) if len(tie) > 1 else 0].append(standing)
        if len(by_value) > 1:
            for standing in tie:
                # Beside everyone who has yet to play, it would only be noise.
                standing.tiebreak = tiebreak if standing.earned else None
        parted += [by_value[value] for value in sorted(by_value, reverse=True)]
    return parted


def _measure(
    tiebreak: Tiebreak, ties: list[Tie], everyone: Mapping[int, Standing], seen: Appearances
) -> Callable[[Standing], float]:
    match tiebreak:
        case Tiebreak.WINS:
            return lambda standing: standing.wins
        case Tiebreak.HEAD_TO_HEAD:
            margins = _head_to_head(ties, seen)
            return lambda standing: margins[standing.player]
        case Tiebreak.CONDUCT:
            return lambda standing: -standing.penalties
        case Tiebreak.OPPONENTS:
            strengths = _strength_of_opponents(ties, everyone, seen)
            return lambda standing: strengths.get(standing.player, 0)
        case Tiebreak.AVERAGE:
            return lambda standing: standing.average
        case Tiebreak.GAMES:
            return lambda standing: standing.games
        case Tiebreak.RATING:
            return lambda standing: round(standing.rating)
        case _:
            assert_never(tiebreak)


def _head_to_head(ties: list[Tie], seen: Appearances) -> Counter[int]:
    """Each one's wins less losses against the others in their tie, on opposite sides."""
    tie_of = {standing.player: number for number, tie in enumerate(ties) for standing in tie}
    games_of, shared = _games_by_player(ties, seen), set[int]()
    # Few games had two of a tie, and only those are looked into.
    for tie in ties:
        so_far = set[int]()
        for standing in tie:
            shared |= so_far.intersection(games_of[standing.player])
            so_far.update(games_of[standing.player])
    met, margins = defaultdict[tuple[int, int], list[Appearance]](list), Counter[int]()
    for game, player, is_good, won in seen.in_games(shared):
        if player in tie_of:
            others = met[game, tie_of[player]]
            for _game, other, other_is_good, other_won in others:
                if other_is_good != is_good:
                    margins[player] += won - other_won
                    margins[other] -= won - other_won
            others.append((game, player, is_good, won))
    return margins


def _strength_of_opponents(
    ties: list[Tie], everyone: Mapping[int, Standing], seen: Appearances
) -> dict[int, float]:
    """The mean of their opponents' averages, with each counted as often as they met."""
    averages = {player: standing.average for player, standing in everyone.items()}
    games_of = _games_by_player(ties, seen)
    faced = {player: list[list[float]]() for player in games_of}
    sides = defaultdict[tuple[int, bool], list[float]](list)
    for game, player, is_good, _won in seen.in_games({*chain(*games_of.values())}):
        # Someone's first game may have ended since the standings were added up.
        sides[game, is_good].append(averages.get(player, 0))
        if player in faced:
            faced[player].append(sides[game, not is_good])
    return {
        player: round(fsum(map(fsum, opposed)) / count, 6)
        for player, opposed in faced.items()
        if (count := sum(map(len, opposed)))
    }


def _games_by_player(ties: list[Tie], seen: Appearances) -> dict[int, list[int]]:
    games = {standing.player: list[int]() for tie in ties for standing in tie}
    for player, game in seen.games_of(games):
        games[player].append(game)
    return games
