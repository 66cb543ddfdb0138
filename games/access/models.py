from django.conf import settings
from django.db import models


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
