"""The page that Prometheus reads: the whole site's gauges, and this process's counters."""

import math

from django.utils import timezone
from prometheus_client import CollectorRegistry, Gauge, generate_latest

from avalon_site.monitoring import health
from games.models import Game
from games.models.game import LIVE
from telegram_bot.metrics import COUNTED


def metrics_page() -> bytes:
    registry, load = CollectorRegistry(), health.load()
    gauges = {
        "live_games": ("Lobbies and games in play.", Game.objects.filter(status__in=LIVE).count()),
        "bot_processes": ("Bot processes alive.", load.bot_processes),
        "backlog": ("Group messages and roles that are due and unsent.", load.backlog),
        "backlog_seconds": ("How long the oldest of them has waited.", load.backlog_seconds),
        "overdue_seconds": ("Age of the oldest deadline not yet applied.", load.overdue_seconds),
        "untaken_job_seconds": ("How long jobs have had no runner.", load.untaken_job_seconds),
    }
    for name, (about, value) in gauges.items():
        Gauge(f"avalon_{name}", about, registry=registry).set(value)
    quiet = Gauge("avalon_quiet_seconds", "Since a part last worked.", ["part"], registry=registry)
    for part, pulse in health.pulses().items():
        if pulse.state != "off":
            silence = (timezone.now() - pulse.last).total_seconds() if pulse.last else math.inf
            # A beat from the future was made before the clock was set back.
            quiet.labels(part).set(abs(silence))
    return generate_latest(registry) + generate_latest(COUNTED)
