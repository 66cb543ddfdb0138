from django.db import models
from django.utils import timezone


class FormReceipt(models.Model):
    """A form that was sent, so that a repeat of it does nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Where its answer led. Empty while it is being done, or if that was cut short.
    leads_to = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Form sent at {self.at}"
