from django.db import models
from django.utils import timezone

from games.leagues.models.result import Result
from games.leagues.models.round import RoundTable
from games.leagues.models.season import Season
from games.models import Player


class SubmissionState(models.TextChoices):
    WAITING = "waiting"
    APPROVED = "approved"
    AMENDED = "amended"
    DECLINED = "declined"


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def waiting(self) -> "SubmissionQuerySet":
        return self.filter(state=SubmissionState.WAITING)

    def games_waiting(self) -> int:
        return self.waiting().values("fingerprint").order_by().distinct().count()


class Submission(models.Model):
    """A result in person that a player has sent in. It counts for nothing until it is approved."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="submissions")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    table = models.ForeignKey(RoundTable, models.SET_NULL, null=True, related_name="+")
    day = models.DateField()
    # An InPersonResult as JSON. It may hold typed names, so it is emptied once it is decided.
    told = models.TextField(blank=True)
    # The same for everyone who sends one game.
    fingerprint = models.CharField(max_length=32)
    state = models.CharField(max_length=8, choices=SubmissionState, default=SubmissionState.WAITING)
    # Why it was declined.
    reason = models.CharField(max_length=500, blank=True)
    result = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Submission {self.pk}"
