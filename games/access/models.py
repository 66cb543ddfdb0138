from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Group, Player

CONFIRMATION_LASTS = timedelta(minutes=10)


class LoginLink(models.Model):
    """A way in that works once. Only a hash of its key is stored."""

    key_hash = models.CharField(max_length=64, primary_key=True)
    # None in the link that creates the first admin.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # The path to open after logging in; empty for the dashboard.
    leads_to = models.CharField(max_length=200, blank=True)
    offers_new_password = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Log-in link for {self.user or 'the first admin'}"


class Account(models.Model):
    """The way in of a group's admin or an organiser. The user holds no name and no Telegram id."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="account")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    # When they last opened a page, to about a minute.
    used_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return str(self.user)


class Adminship(models.Model):
    """Telegram's last word was that they administer this group. Only the bot can ask it again.

    A pair may be here twice, when a group's two rows have been merged.
    """

    account = models.ForeignKey(Account, models.CASCADE, related_name="adminships")
    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    # None when that word no longer counts, as after a restore.
    confirmed_at = models.DateTimeField(null=True, blank=True)
    # When the bot last set out to ask, whether or not it got an answer.
    asked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Account {self.account_id} in group {self.group_id}"

    @staticmethod
    def is_confirmed() -> Q:
        return Q(confirmed_at__gt=timezone.now() - CONFIRMATION_LASTS)
