"""Storing a batch of updates in one commit. Its presses may be answered only afterwards."""

import logging
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils import timezone
from telegram import Update

from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.handlers.dispatch import run_presses
from telegram_bot.handlers.registry import MOVES
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.models import SeenUpdate
from telegram_bot.outbox import chats
from telegram_bot.outbox.lookups.findings import NeedsLookup
from telegram_bot.outbox.messages.game.solo import bring_to_chat
from telegram_bot.receiving.events import note_membership, note_message
from telegram_bot.receiving.held_presses import HeldPress, already_handled, hold, is_behind
from telegram_bot.receiving.members import note_member
from telegram_bot.receiving.parsing import chat_id_of, parse_updates

logger = logging.getLogger(__name__)

ALLOWED_UPDATES = ["message", "callback_query", "my_chat_member", "chat_member"]


@transaction.atomic
def store_updates(
    raw_updates: list[Any], already_held: Sequence[Press] = ()
) -> list[tuple[str, Answer | HeldPress]]:
    """Returns each press's query id with its answer, or with what it must wait for."""
    updates = parse_updates(raw_updates)
    seen = set(SeenUpdate.objects.filter(pk__in=updates).values_list("pk", flat=True))
    now = timezone.now()
    SeenUpdate.objects.bulk_create(SeenUpdate(pk, now) for pk in updates if pk not in seen)
    answers: list[tuple[str, Answer | HeldPress]] = []
    fresh, held = [], list(already_held)
    for update_id, item in updates.items():
        if update_id not in seen:
            fresh.append(item)
        elif isinstance(item, Press):
            # A crash may have come between its commit and its answer.
            answers.append((item.query_id, already_handled(item)))
    for are_moves, run in groupby(fresh, _is_move):
        items = list(run)
        for batch in [items] if are_moves else [[item] for item in items]:
            if isinstance(batch[0], Update):
                _note(batch[0])
                continue
            presses = [item for item in batch if isinstance(item, Press)]
            ids = (press.query_id for press in presses)
            answers += zip(ids, _run_or_hold(presses, held), strict=True)
    bring_to_chat(filter(None, map(chat_id_of, fresh)))
    chats.try_again_now(set(filter(None, map(chat_id_of, updates.values()))))
    return answers


def _run_or_hold(presses: list[Press], held: list[Press]) -> Sequence[Answer | HeldPress]:
    first, need = presses[0], None
    if _is_move(first) or not is_behind(first, held):
        try:
            return run_presses(presses)
        except NeedsLookup as raised:
            need = raised
    held.append(first)
    return [hold(first, need)]


def _is_move(item: Press | Update) -> bool:
    return isinstance(item, Press) and item.action in MOVES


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
