"""What has happened to games, appended as it happens."""

from django.db import models
from django.utils import timezone

from games.models.game import Game, Vacancy
from games.models.people import Player


class MoveEntry(models.Model):
    """A proposal, vote, card, choice or timeout. SECRET while the game is live, even as a count."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves")
    step = models.PositiveIntegerField()
    # games.rules.moves.Move
    move = models.JSONField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Move in step {self.step} of game {self.game_id}"


class NoticeKind(models.TextChoices):
    EXTENDED = "extended"
    PAUSED = "paused"
    RESUMED = "resumed"
    SEAT_OFFERED = "seat_offered"
    RETURNED = "returned"
    SUBSTITUTED = "substituted"
    CANCELLED = "cancelled"


class Notice(models.Model):
    """Something that a moderator would have done, and who asked for it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=16, choices=NoticeKind)
    step = models.PositiveIntegerField()
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    # Why that seat was on offer then. Empty in old notices, and in those from records.
    vacancy = models.CharField(max_length=10, choices=Vacancy, blank=True, db_default="")
    # Not shown during the game: whoever extends the assassin's time is probably the assassin.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    # The user name of the site's admin, if it was done there.
    staff = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()


class Kick(models.Model):
    """Someone was put out of a lobby or a game, by /kick or by a ban."""

    LONGEST_REASON = 200

    game = models.ForeignKey(Game, models.CASCADE, related_name="kicks")
    player = models.ForeignKey(Player, models.CASCADE, related_name="kicks")
    # 0 in the lobby.
    step = models.PositiveIntegerField()
    # As in a Notice. An anonymous admin has neither.
    by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    staff = models.CharField(max_length=150, blank=True)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    # They may take no seat in this game again.
    holds = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Kick in game {self.game_id}"


class StepLink(models.Model):
    """A message of a game that still stands in its chat. Only supergroups have such links."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="step_links")
    step = models.PositiveIntegerField()
    message_id = models.BigIntegerField()
    # It names the chat, so no public page may show it.
    address = models.CharField(max_length=100)

    def __str__(self) -> str:
        return f"Link to step {self.step} of game {self.game_id}"


class Restore(models.Model):
    """The site was restored from a backup. See games.services.restoring."""

    at = models.DateTimeField(default=timezone.now)
    edition = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"Restore at {self.at}"
