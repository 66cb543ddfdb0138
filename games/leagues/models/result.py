import msgspec
from django.db import models
from django.utils import timezone

from games.leagues.models.league import League, new_token
from games.leagues.models.round import Round, RoundTable
from games.leagues.models.season import Season
from games.leagues.scoring.outcome import Outcome
from games.models import Game, Player, Status

read_outcome = msgspec.json.Decoder(Outcome).decode


class ResultQuerySet(models.QuerySet["Result"]):
    def in_person(self) -> "ResultQuerySet":
        return self.filter(started_at__isnull=False).exclude(game__scorecard="")

    def decisive(self) -> "ResultQuerySet":
        """Played to the end, and not void. A round's table has at most one."""
        return self.filter(voided=False, game__status=Status.FINISHED)


class Result(models.Model):
    """A game that ended in a season, whether or not it counts."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="results")
    game = models.ForeignKey(Game, models.PROTECT, related_name="results")
    round_table = models.ForeignKey(RoundTable, models.SET_NULL, null=True, related_name="results")
    # None for an imported game, which counts whatever its date.
    started_at = models.DateTimeField(null=True)
    # Ratings are learned in this order.
    at = models.DateTimeField("ended")
    # games.leagues.scoring.outcome.Outcome as JSON.
    outcome = models.TextField(editable=False)
    voided = models.BooleanField(default=False)

    # A WhyNot. Like the credits, it is worked out from the above and the season's rules.
    why_not = models.CharField(max_length=20, blank=True)

    objects = ResultQuerySet.as_manager()

    class Meta:
        ordering = ["at", "game_id"]
        constraints = [models.UniqueConstraint(fields=["season", "game"], name="one_result_each")]
        indexes = [models.Index(fields=["season", "at", "game"], name="result_order")]

    def __str__(self) -> str:
        return f"Game {self.game_id}"

    @property
    def is_in_person(self) -> bool:
        """It was entered in this season, and not played with the bot or imported as a record."""
        return self.started_at is not None and bool(self.game.scorecard)


class RatingBook(models.Model):
    """Where a league's ratings stand after its latest result."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    # games.leagues.scoring.rating.Ratings as JSON.
    ratings = models.TextField(default="{}")
    latest = models.DateTimeField(null=True)
    # Names the last change that results have yet to be scored by; empty if there is none.
    unscored_change = models.CharField(max_length=32, blank=True, default="")

    def __str__(self) -> str:
        return f"Ratings of league {self.league_id}"

    @classmethod
    def mark_unscored(cls, league_id: int) -> None:
        """The caller holds the league's lock."""
        book, _created = cls.objects.get_or_create(league_id=league_id)
        # A game that ends meanwhile must come after all that are being scored.
        book.latest = max(filter(None, (book.latest, timezone.now())))
        book.unscored_change = new_token()
        book.save(update_fields=["latest", "unscored_change"])


class CorrectionKind(models.TextChoices):
    VOID = "void", "Game voided"
    RESTORE = "restore", "Game restored"
    ADJUST = "adjust", "Points adjusted"
    RULES = "rules", "Rules changed"
    GROUP = "group", "Group left"
    IMPORT = "import", "Games added"
    RESULT = "result", "Result in person"
    MERGE = "merge", "Rows merged"
    PART = "part", "Rows parted"
    OPENING = "opening", "Opening points"
    BAN = "ban", "Kept out by a ban"
    ROUND = "round", "Round changed by hand"
    REMOVE = "remove", "Player removed"
    CLOSE = "close", "Season closed"
    REOPEN = "reopen", "Season reopened"


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def left_out_of(self, round: Round) -> "CorrectionQuerySet":
        """By a ban, and without those who have checked in again."""
        rows = self.filter(round=round, kind=CorrectionKind.BAN)
        return rows.exclude(player__in=round.check_ins.values("player")).order_by("pk")


class Correction(models.Model):
    """The audit trail. Rows are only ever added."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=10, choices=CorrectionKind)
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="corrections")
    # The round that was changed by hand, or whose draw a ban kept `player` out of.
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="corrections")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # For a merge or a parting: the row that `player` was merged into.
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    points = models.DecimalField(max_digits=6, decimal_places=1, null=True)
    reason = models.CharField(max_length=500)
    # What changed, from what and to what: a line for each.
    details = models.TextField(blank=True)
    organiser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # The user name of the site's admin, if it was not an organiser.
    staff = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)

    objects = CorrectionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def author(self) -> str:
        if self.organiser:
            return self.organiser.name
        may_be_bots = self.kind in (CorrectionKind.MERGE, CorrectionKind.PART, CorrectionKind.BAN)
        return "The bot" if may_be_bots and not self.staff else "The site’s admin"
