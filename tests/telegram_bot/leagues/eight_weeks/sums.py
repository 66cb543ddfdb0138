"""The organiser's own spreadsheet. It knows docs/leagues.md, and nothing of the product."""

from collections import Counter
from dataclasses import dataclass

GOOD_WIN = {5: 11, 6: 11, 7: 11, 8: 12, 9: 11, 10: 14}
EVIL_WIN = {5: 9, 6: 9, 7: 9, 8: 8, 9: 9, 10: 8}
EVIL_SEATS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
BONUS, BYE, NO_SHOW, MISSED_DEADLINE = 1, 5, -3, -1


@dataclass
class Played:
    good: list[str]
    evil: list[str]
    good_wins: bool
    # Merlin who survived, or the assassin who hit, if that is known.
    hero: str | None = None

    @classmethod
    def by(cls, names, *, good_wins):
        """The first of them were Evil."""
        evil = EVIL_SEATS[len(names)]
        return cls(names[evil:], names[:evil], good_wins)

    @property
    def names(self):
        return [*self.good, *self.evil]

    @property
    def winners(self):
        return self.good if self.good_wins else self.evil


class Sums:
    def __init__(self, opening):
        self.games, self.besides = [], Counter(opening)

    def add(self, game):
        self.games.append(game)
        return game

    def give(self, points, names):
        self.besides.update(dict.fromkeys(names, points))

    def row(self, name):
        """Points, games won and games played."""
        won = [game for game in self.games if name in game.winners]
        points = self.besides[name] + sum(
            (GOOD_WIN if game.good_wins else EVIL_WIN)[len(game.names)]
            + BONUS * (game.hero == name)
            for game in won
        )
        return points, len(won), sum(name in game.names for game in self.games)
