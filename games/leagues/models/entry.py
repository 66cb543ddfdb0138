from datetime import datetime

from django.db import models

from games.leagues.models.season import Season
from games.models import Player


class EntryState(models.TextChoices):
    PENDING = "pending", "Awaiting approval"
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed", "Declined or removed"


class Entry(models.Model):
    """With open entry, someone who has no row is in."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=10, choices=EntryState)
    # [timestamp, in or not], oldest first. Who was in at the deal decides whom a game scores for,
    # so nobody can enter a game that they are winning or withdraw from one that they are losing.
    changes = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    def was_in(self, moment: datetime, *, by_default: bool) -> bool:
        earlier = [is_in for at, is_in in self.changes if at <= moment.timestamp()]
        return bool(earlier[-1]) if earlier else by_default
