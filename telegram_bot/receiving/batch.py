"""Storing a batch of updates in one commit. Its presses may be answered only afterwards."""

import logging
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import Update

from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.handlers.dispatch import run_presses
from telegram_bot.handlers.registry import MOVES
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.models import SeenUpdate
from telegram_bot.outbox import chats
from telegram_bot.receiving.events import note_membership, note_message
from telegram_bot.receiving.members import note_member

logger = logging.getLogger(__name__)

ALLOWED_UPDATES = ["message", "callback_query", "my_chat_member", "chat_member"]
# Parsing the rest of a pressed message would take longer than storing the move.
_PRESSED_MESSAGE_FIELDS = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")


@transaction.atomic
def store_updates(raw_updates: list[Any]) -> list[tuple[str, Answer]]:
    """Returns each press's query id with its answer."""
    updates = {update.update_id: update for raw in raw_updates if (update := _parse(raw))}
    seen = set(SeenUpdate.objects.filter(pk__in=updates).values_list("pk", flat=True))
    now = timezone.now()
    SeenUpdate.objects.bulk_create(SeenUpdate(pk, now) for pk in updates if pk not in seen)
    answers, fresh = [], []
    for update in updates.values():
        item = Press(update.callback_query) if update.callback_query else update
        if update.update_id not in seen:
            fresh.append(item)
        elif isinstance(item, Press):
            # A crash may have come between its commit and its answer.
            with translation.override(item.language()):
                answers.append((item.query_id, Answer(_("This press was already handled."))))
    for are_moves, run in groupby(fresh, _is_move):
        items = list(run)
        for batch in [items] if are_moves else [[item] for item in items]:
            if isinstance(batch[0], Update):
                _note(batch[0])
                continue
            presses = [item for item in batch if isinstance(item, Press)]
            ids = (press.query_id for press in presses)
            answers += zip(ids, run_presses(presses), strict=True)
    chats.try_again_now({chat.id for each in updates.values() if (chat := each.effective_chat)})
    return answers


def _is_move(item: Press | Update) -> bool:
    return isinstance(item, Press) and item.action in MOVES


def _parse(raw: Any) -> Update | None:
    try:
        if pressed := raw.get("callback_query", {}).get("message"):
            kept = {field: pressed[field] for field in _PRESSED_MESSAGE_FIELDS if field in pressed}
            raw = {**raw, "callback_query": {**raw["callback_query"], "message": kept}}
        update = Update.de_json(raw)
        if update.callback_query:
            Press(update.callback_query)
        if not 0 <= update.update_id < 2**63 or abs(getattr(update.effective_chat, "id", 0)) >> 63:
            raise ValueError("id out of range")
    except Exception as error:
        # Only the kind of error: the update may quote a role message.
        logger.warning("Skipped an update that cannot be parsed (%s)", type(error).__name__)
        return None
    return update


def _note(update: Update) -> None:
    try:
        with transaction.atomic():
            if update.message:
                note_message(update.message)
            elif update.my_chat_member:
                note_membership(update.my_chat_member)
            elif update.chat_member:
                note_member(update.chat_member)
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("Update %s failed", update.update_id)
