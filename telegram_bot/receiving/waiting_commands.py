"""Commands that wait for a group's admins or members to be looked up, or behind one that does."""

import logging
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, When
from django.utils import timezone
from telegram import Message

from games.models.prepared.looks import finds_any
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.handlers.dispatch import run_command
from telegram_bot.models import WaitingCommand
from telegram_bot.outbox.lookups.findings import Findings
from telegram_bot.outbox.messages.admins import lookups_for_commands
from telegram_bot.outbox.queuing import REPLY_LIFETIME
from telegram_bot.receiving.events import note_after_command

logger = logging.getLogger(__name__)

# The longest wait for the commands ahead, since Telegram may never answer.
TURN = timedelta(seconds=5)


def run_waiting_command() -> bool:
    """Runs the next in the transaction that deletes it. Returns whether there was one."""
    # Look before taking SQLite's write lock.
    if not finds_any(WaitingCommand.objects.all) or (pk := _next()) is None:
        return False
    with transaction.atomic():
        # None if another bot has just run it.
        if waiting := WaitingCommand.objects.select_for_update().filter(pk=pk).first():
            if waiting.expires_at > timezone.now():
                _run(waiting)
            waiting.delete()
    return True


def _next() -> int | None:
    """One that has its answer. Else the oldest that keeps its place behind no lookup."""
    waiting = WaitingCommand.objects.values_list("pk", flat=True)
    has_answer = Q(admins__isnull=False) | ~Q(members=[])
    is_free = ~Exists(lookups_for_commands().filter(chat_id=OuterRef("chat_id")))
    is_overdue = Q(expires_at__lte=timezone.now() + REPLY_LIFETIME - TURN)
    # One query, since another bot may be turning a lookup into its answer.
    answered_first = Case(When(has_answer, then=0), default=1)
    return waiting.filter(has_answer | is_free | is_overdue).order_by(answered_first, "pk").first()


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
