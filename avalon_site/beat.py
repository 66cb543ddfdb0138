"""Celery beat's scheduler."""

from typing import Any

from celery.beat import Scheduler


class EverySecond(Scheduler):
    """Celery's own waits for a time of day, so it stalls for as long as the clock is set back."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for name in self.app.conf.beat_schedule:
            self.apply_entry(self.schedule[name], producer=self.producer)
        return 1
