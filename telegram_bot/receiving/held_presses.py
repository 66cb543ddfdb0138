"""Presses that wait a moment for Telegram, with no transaction open and no other chat held up.

Each is a WaitingPress meanwhile, so that its update can be confirmed and a crash loses nothing.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import Bot
from telegram.error import TelegramError

from games.models import Game, Status
from telegram_bot.database_thread import DATABASE_TROUBLE, DatabaseThread
from telegram_bot.handlers.dispatch import run_presses
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.models import WaitingPress
from telegram_bot.outbox import known_admins
from telegram_bot.outbox.lookups import admission, members
from telegram_bot.outbox.lookups.findings import NOTHING_YET, Findings, NeedsLookup, NeedsMembers

# Telegram drops a press that it could not deliver for this long.
PRESS_LIFETIME = timedelta(seconds=150)
# The longest wait for the presses ahead, or a stranger's could add up without end.
TURN_SECONDS = 2 * members.PATIENCE_SECONDS
ABANDONED_AFTER = timedelta(seconds=5)


@dataclass(frozen=True)
class HeldPress:
    waiting_id: int
    press: Press
    # None if it only keeps its place behind another.
    need: NeedsLookup | None = None


def hold(press: Press, need: NeedsLookup | None) -> HeldPress:
    waiting = WaitingPress.objects.create(
        user_id=press.user.id, press=press.to_stored(), at=timezone.now()
    )
    return HeldPress(waiting.pk, press, need)


def is_behind(press: Press, held: Sequence[Press]) -> bool:
    """Leave and Start must not overtake a Join. Several Joins are asked about at once.

    In a game that is on, a press waits only for its presser's own.
    """
    ahead = {
        each.user.id for each in held if each.place == press.place and each.action != press.action
    }
    if not ahead or press.user.id in ahead:
        return bool(ahead)
    return not Game.objects.filter(pk=press.game_id, status=Status.PLAYING).exists()


def abandoned() -> list[HeldPress]:
    """Those whose process has stopped, or is slow. Whichever runs one first has run it."""
    now, found = timezone.now(), []
    lately = (now - ABANDONED_AFTER, now + ABANDONED_AFTER)
    for waiting in WaitingPress.objects.exclude(at__range=lately).order_by("pk"):
        if abs(now - waiting.at) > PRESS_LIFETIME:
            waiting.delete()
        else:
            found.append(HeldPress(waiting.pk, Press.from_stored(waiting.press)))
    return found


def already_handled(press: Press) -> Answer:
    with translation.override(press.language()):
        return Answer(_("This press was already handled."))


class HeldPresses:
    def __init__(self, bot: Bot, database: DatabaseThread) -> None:
        self._bot, self._database = bot, database
        self._running: dict[HeldPress, asyncio.Task[Answer]] = {}

    @property
    def presses(self) -> list[Press]:
        return [held.press for held in self._running]

    @property
    def waiting_ids(self) -> set[int]:
        return {held.waiting_id for held in self._running}

    def add(self, held: HeldPress) -> asyncio.Task[Answer]:
        place = held.press.place
        ahead = [task for each, task in self._running.items() if each.press.place == place]
        task = self._running[held] = asyncio.create_task(self._run(held, ahead[-1:]))
        task.add_done_callback(lambda _task: self._running.pop(held))
        return task

    async def _run(self, held: HeldPress, ahead: list[asyncio.Task[Answer]]) -> Answer:
        need, findings, clock = held.need, NOTHING_YET, asyncio.get_running_loop().time
        turn_at = clock() + TURN_SECONDS
        while True:
            try:
                if need:
                    findings = await look_up(self._bot, self._database, need, findings)
                if ahead:
                    await asyncio.wait(ahead, timeout=turn_at - clock())
                # Without the rows that an undone run has read.
                press = Press.from_stored(held.press.to_stored(), findings)
                return await self._database.urgent(_run_once, held.waiting_id, press)
            except NeedsLookup as more:
                need = more
            except DATABASE_TROUBLE:
                await asyncio.sleep(0.5)


@transaction.atomic
def _run_once(waiting_id: int, press: Press) -> Answer:
    deleted, _by_model = WaitingPress.objects.filter(pk=waiting_id).delete()
    return run_presses([press])[0] if deleted else already_handled(press)


async def look_up(
    bot: Bot, database: DatabaseThread, need: NeedsLookup, findings: Findings
) -> Findings:
    # A web process may not have called Telegram yet.
    await bot.request.initialize()
    if isinstance(need, NeedsMembers):
        said = await members.ask_about(bot, need.chat_id, need.user_ids)
        return await database.urgent(admission.note_members, findings, need.chat_id, said)
    try:
        asking = bot.get_chat_administrators(need.chat_id)
        listed = await asyncio.wait_for(asking, members.PATIENCE_SECONDS)
    except (TelegramError, TimeoutError):
        return Findings(known_admins.AdminList(need.chat_id, is_known=False), findings.members)
    note = transaction.atomic(known_admins.note_admins)
    return Findings(await database.urgent(note, need.chat_id, listed), findings.members)
