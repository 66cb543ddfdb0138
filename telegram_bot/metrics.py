"""What this process counts. Nothing here may move with a quest card or the assassin's picks."""

from typing import Any

from django.db.models import Q
from prometheus_client import CollectorRegistry, Counter, Histogram

from telegram_bot.models import Delivery, Priority

COUNTED = CollectorRegistry()

PRESS_SECONDS = Histogram(
    "avalon_press_seconds",
    "From receiving an Approve or Reject press to having answered it.",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10),
    registry=COUNTED,
)
FLOOD_WAITS = Counter(
    "avalon_telegram_429s", "Group messages and roles that met a 429.", registry=COUNTED
)

# Private prompts and reminders go only to those still awaited, so their number is a secret.
PUBLIC_DELIVERIES = Q(chat_id__lt=0) | Q(priority=Priority.STEP)


def is_public(delivery: Delivery) -> bool:
    return delivery.chat_id < 0 or delivery.priority == Priority.STEP


def timed_presses(raw_updates: list[Any]) -> set[str]:
    """The query ids of the votes: the group sees who has voted anyway."""
    timed = set()
    for update in raw_updates:
        match update:
            case {"callback_query": {"id": str(query_id), "data": str(data)}}:
                if data.startswith("vote:"):
                    timed.add(query_id)
    return timed
