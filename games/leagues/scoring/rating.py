"""Elo on team averages, with a learned advantage for each side and number of players."""

from msgspec import Struct, field

from games.leagues.scoring.outcome import Outcome
from games.rules.roles import Side

START = 1500.0
K = 8
ADVANTAGE_K = 1
PROVISIONAL_GAMES = 20
# Good's advantage in rating points before a league has taught it anything; Evil's is the opposite.
# Fitted on the earlier half of the avalonlogs collection.
FIRST_ADVANTAGE = {5: -33.0, 6: -22.0, 7: -43.0, 8: -83.0, 9: -25.0, 10: -113.0}


class Ratings(Struct):
    advantage: dict[int, float] = field(default_factory=FIRST_ADVANTAGE.copy)
    rating: dict[int, float] = {}
    games: dict[int, int] = {}

    def chance_of_good(self, outcome: Outcome) -> float:
        lead = self._average(outcome, Side.GOOD) - self._average(outcome, Side.EVIL)
        return float(1 / (1 + 10 ** (-(lead + self.advantage[len(outcome.deck)]) / 400)))

    def learn(self, outcome: Outcome) -> dict[int, float]:
        """Returns the change for each player who is rated on this game."""
        good_chance = self.chance_of_good(outcome)
        changes = {}
        for part in outcome.participants:
            if part.computer or not part.entered or not (outcome.winner or part.walked_out):
                continue
            chance = good_chance if part.side is Side.GOOD else 1 - good_chance
            won = part.side is outcome.winner
            # Whoever walks out takes the whole of a loss, and only their share of a win.
            share = 1 if part.walked_out and not won else part.share
            changes[part.player] = change = K * share * (won - chance)
            self.rating[part.player] = self.rating.get(part.player, START) + change
            self.games[part.player] = self.games.get(part.player, 0) + 1
        if outcome.winner:
            surprise = (outcome.winner is Side.GOOD) - good_chance
            self.advantage[len(outcome.deck)] += ADVANTAGE_K * surprise
        return changes

    def _average(self, outcome: Outcome, side: Side) -> float:
        total = shares = 0.0
        for part in outcome.participants:
            if part.side is side:
                total += part.share * self.rating.get(part.player, START)
                shares += part.share
        return total / shares if shares else START
