from django.db import models
from django.utils import timezone


class Restore(models.Model):
    """The site was restored from a backup. See games.services.restoring."""

    at = models.DateTimeField(default=timezone.now)
    edition = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"Restore at {self.at}"
