"""Commands that had to wait until their group's admins or members were looked up."""

import logging

import msgspec
from django.db import transaction
from django.utils import timezone
from telegram import Message

from games.models.prepared.looks import finds_any
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.handlers.dispatch import run_command
from telegram_bot.models import WaitingCommand
from telegram_bot.outbox.lookups.findings import Findings
from telegram_bot.receiving.events import note_after_command

logger = logging.getLogger(__name__)


def run_waiting_command() -> bool:
    """Runs the oldest in the transaction that deletes it. Returns whether there was one."""
    # Look before taking SQLite's write lock.
    if not finds_any(WaitingCommand.objects.all):
        return False
    with transaction.atomic():
        # None if another bot has just run it.
        if waiting := WaitingCommand.objects.select_for_update().order_by("pk").first():
            if waiting.expires_at > timezone.now():
                _run(waiting)
            waiting.delete()
    return True


def _run(waiting: WaitingCommand) -> None:
    try:
        with transaction.atomic():
            findings = msgspec.convert(waiting, Findings, from_attributes=True)
            message = Message.de_json(waiting.message)
            run_command(message, findings)
            note_after_command(message)
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("%s failed", waiting)
