from django.db import models

from games.leagues.models.result import Result
from games.leagues.models.round import Round, RoundTable
from games.leagues.models.season import Season
from games.leagues.models.submission import Submission
from games.models import Player


class NewsKind(models.TextChoices):
    SEASON = "season"
    ENTRY = "entry"
    PENDING = "pending"
    DOUBLE = "double"
    ORGANISER = "organiser"
    CHECK_IN = "check_in"
    DRAW = "draw"
    TABLE_OPEN = "table_open"
    SENT_IN = "sent_in"
    VERDICT = "verdict"
    WINNERS = "winners"
    REOPENED = "reopened"
    # The call to check in is out of date.
    CALL = "call"
    MOVED = "moved"
    ROUND_OVER = "round_over"
    HITCH = "hitch"
    VOID = "void"


class News(models.Model):
    """Something that the bot has yet to tell. It deletes the row as it plans the messages."""

    kind = models.CharField(max_length=10, choices=NewsKind)
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="+")
    table = models.ForeignKey(RoundTable, models.CASCADE, null=True, related_name="+")
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.get_kind_display()
