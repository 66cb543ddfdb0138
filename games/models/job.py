from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.heartbeat import Heartbeat

# A runner keeps renewing its hold. One that dies delays its job by this much.
LEASE = timedelta(seconds=8)


class JobState(models.TextChoices):
    # Its input is still being stored.
    RECEIVING = "receiving"
    # Its owner has yet to confirm its preview.
    HELD = "held"
    # Waiting, or being worked on.
    QUEUED = "queued"
    DONE = "done"
    FAILED = "failed"


UNQUEUED = (JobState.RECEIVING, JobState.HELD)


class Job(models.Model):
    """Long work, and how far it has got. See games.jobs."""

    kind = models.CharField(max_length=40)
    # A games.jobs.work.Work as JSON: what was asked for, and where to carry on.
    work = models.TextField()
    # The same for the same request, so that sending it twice queues it once.
    key = models.CharField(max_length=64)
    # None for what the site needs by itself.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    state = models.CharField(max_length=10, choices=JobState, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    # From 0 to 1.
    share = models.FloatField(default=0)
    failure = models.TextField(blank=True)

    in_line_since = models.DateTimeField(default=timezone.now)
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(null=True, blank=True)
    # Turns that began, and neither finished a step nor were given back.
    crashes = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=Q(state=JobState.QUEUED), name="one_job_per_request"
            )
        ]

    def __str__(self) -> str:
        return f"Job {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("admin:games_job_change", args=[self.pk])

    @property
    def status(self) -> str:
        if self.has_ended:
            return "Done" if self.state == JobState.DONE else "Stopped"
        return f"{self.share:.0%}" if self.share or self.holder else "Starting"

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    @staticmethod
    def being_held() -> Q:
        """A lease that ends too far ahead was taken before the clock was set back."""
        now = timezone.now()
        return Q(held_until__range=(now, now + LEASE + Heartbeat.CLOCKS_AGREE_WITHIN))


class JobChunk(models.Model):
    """A piece of a job's input or output. The processes of a site may share no folder."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks")
    is_output = models.BooleanField()
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Chunk {self.pk}"
