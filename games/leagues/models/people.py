"""Guests, and rows of the standings that are one person."""

from django.db import models
from django.utils import timezone

from games.leagues.models.league import League
from games.leagues.models.season import Season
from games.models import Player


class Guest(models.Model):
    """A player with no Telegram id who belongs to one league."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="guest")
    league = models.ForeignKey(League, models.CASCADE, related_name="guests")
    # The organiser's word on who they are on Telegram. It is looked up only when someone comes.
    username = models.CharField(max_length=64, blank=True, db_index=True)
    telegram_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    # Folded, to find them when someone of their name comes. Empty if they were given no name.
    first_name = models.CharField(max_length=60, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Guest {self.pk}"

    @staticmethod
    def noted_as(player: Player) -> models.Q:
        """For those with this Telegram user's id or username."""
        by_id = models.Q(telegram_id=player.telegram_id or 0)
        return by_id | models.Q(username=player.username.lower()) if player.username else by_id

    def is_noted_as(self, player: Player) -> bool:
        """An id counts for more than a username, which can change hands."""
        if self.telegram_id:
            return self.telegram_id == player.telegram_id
        return bool(self.username) and self.username == player.username.lower()


class Merge(models.Model):
    """In this league, `player` counts as `into`, who may since have been merged in turn."""

    league = models.ForeignKey(League, models.CASCADE, related_name="merges")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    into = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_merge_each")]

    def __str__(self) -> str:
        return f"Merge {self.pk}"


class Transfer(models.Model):
    """What a merge took from one row to another in a season, kept so that it can be given back."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="transfers")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    into = models.ForeignKey(Player, models.PROTECT, related_name="+")
    # games.leagues.services.people.merging.carrying.Moved as JSON.
    moved = models.JSONField()

    def __str__(self) -> str:
        return f"Transfer {self.pk}"


class PossibleDouble(models.Model):
    """Two rows that may be one person. The organiser is asked once."""

    league = models.ForeignKey(League, models.CASCADE, related_name="possible_doubles")
    # The one that would be merged away.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    into = models.ForeignKey(Player, models.CASCADE, related_name="+")
    rejected = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player", "into"], name="one_question_each")
        ]

    def __str__(self) -> str:
        return f"Possible double {self.pk}"
