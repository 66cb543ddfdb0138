from django.db import models
from django.db.models.functions import Cast

from games.leagues.models.result import Result
from games.leagues.models.season import Season
from games.models import Player


def as_number(flag: str) -> Cast:
    """For reading many rows: turning SQLite's 0 and 1 into bools would take as long again."""
    return Cast(flag, models.IntegerField())


class Credit(models.Model):
    """What one game brought one player: `season.credits.filter(player=p).aggregate(Sum("points"))`.

    Byes, no-shows and adjustments are not games: services.ledger adds those.
    """

    # The indexes below serve all three.
    result = models.ForeignKey(Result, models.CASCADE, related_name="credits", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="credits", db_index=False)
    # The result's own, repeated so that a season is added up from one index.
    season = models.ForeignKey(Season, models.CASCADE, related_name="credits", db_index=False)

    is_good = models.BooleanField()
    won = models.BooleanField()
    # How much of a game this is in an average.
    weight = models.FloatField()
    win_points = models.FloatField()
    bonus = models.IntegerField()
    timeout_penalty = models.IntegerField()
    walk_out_penalty = models.IntegerField()
    # The win and the bonus, less the penalties.
    points = models.FloatField()

    # After this game. Ratings run on through a league's seasons.
    rating = models.FloatField()
    rating_change = models.FloatField()
    rated_games = models.IntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="one_credit_each")]
        indexes = [
            # It holds all that the standings add up, so that they need not fetch the rows.
            models.Index(
                fields=[
                    *("season", "player", "win_points", "bonus", "result", "won"),
                    *("weight", "timeout_penalty", "walk_out_penalty"),
                ],
                name="credit_totals",
            ),
            models.Index(fields=["player", "season", "rated_games"], name="credit_latest"),
        ]

    def __str__(self) -> str:
        return f"Credit {self.pk}"
