import secrets
from datetime import UTC, tzinfo

from django.db import models
from django.utils import timezone

from games.models import Group, Player
from games.services.people.nights import zone_named

LONGEST_NAME = 60


def new_token() -> str:
    return secrets.token_hex(8)


class League(models.Model):
    """Whoever changes anything in a league holds the lock on this row: see services.locks."""

    name = models.CharField(max_length=LONGEST_NAME)
    is_public = models.BooleanField(
        "public standings",
        default=False,
        help_text="Anyone with the link sees the standings, names included.",
    )
    time_zone = models.CharField(max_length=64, blank=True)
    organisers = models.ManyToManyField(Player, related_name="organised_leagues")
    # The unguessable part of the standings' address.
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # What a group's admin sends to add their group. It works once.
    join_code = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.time_zone) if self.time_zone else UTC

    @property
    def groups(self) -> models.QuerySet[Group]:
        return Group.objects.filter(membership__league=self).order_by("membership__pk")


class Membership(models.Model):
    """A group plays in one league at a time."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    group = models.OneToOneField(Group, models.CASCADE, related_name="membership")
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.group)
