from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Game, Group, Kick, Player, Status


class BanQuerySet(models.QuerySet["Ban"]):
    def in_force(self) -> "BanQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()), lifted_at=None)


class Ban(models.Model):
    """Keeps one person out of one group's games. It stays as a fact once it has ended."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="bans")
    player = models.ForeignKey(Player, models.CASCADE, related_name="bans")
    # A keyed hash of their Telegram id, only while they are forgotten and the ban is in force.
    id_hash = models.CharField(max_length=64, blank=True, db_index=True)
    reason = models.CharField(max_length=Kick.LONGEST_REASON, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # None for a ban that lasts until it is lifted.
    until = models.DateTimeField(null=True, blank=True)
    # A player, or else the user name of the site's admin. An anonymous admin has neither.
    by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    staff = models.CharField(max_length=150, blank=True)
    lifted_at = models.DateTimeField(null=True, blank=True)
    lifted_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    lifted_by_staff = models.CharField(max_length=150, blank=True)

    objects = BanQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Ban {self.pk}"

    @property
    def is_in_force(self) -> bool:
        return self.lifted_at is None and (self.until is None or self.until > timezone.now())

    @property
    def version(self) -> str:
        """For a page to send back. Each change of its terms makes another."""
        return f"{self.pk}-{self.at.timestamp()}"

    @property
    def author(self) -> str:
        return _name(self.by, self.staff)

    @property
    def lifter(self) -> str:
        return _name(self.lifted_by, self.lifted_by_staff)


def _name(player: Player | None, staff: str) -> str:
    return player.name if player else staff or "an anonymous admin"


class Report(models.Model):
    """One person asks a group's admins to look at another."""

    LONGEST = 500

    group = models.ForeignKey(Group, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    # 0 in a lobby, or with no game.
    step = models.PositiveIntegerField(default=0)
    words = models.CharField(max_length=LONGEST, blank=True)
    # It was sent in private, so the group has not read its words.
    is_private = models.BooleanField(default=False)
    # Those being played at the time, of which it could give something away.
    games_at_stake = models.ManyToManyField(Game, related_name="reports_at_stake")
    # To the message that was reported, and to the game's. Empty where a chat has no such links.
    message_link = models.CharField(max_length=200, blank=True)
    step_link = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["group", "at"], name="reports_of_group")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def game_path(self) -> str:
        """The site's page of that game, at that step."""
        if self.game_id is None:
            return ""
        page = reverse("admin:games_game_change", args=[self.game_id])
        return f"{page}?step={self.step}" if self.step else page

    @property
    def may_hold_a_secret(self) -> bool:
        if not (self.is_private and self.words):
            return False
        return any(game.status == Status.PLAYING for game in self.games_at_stake.all())


class ReportCopy(models.Model):
    """A report for one admin. It waits while they are in a game that is at stake."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="copies")
    admin = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_sent = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["report"], condition=Q(is_sent=False), name="unsent_copies")
        ]

    def __str__(self) -> str:
        return f"Copy of report {self.report_id}"
