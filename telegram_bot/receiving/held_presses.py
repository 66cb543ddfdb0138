"""Presses that wait a moment for Telegram, with no transaction open and no other chat held up."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from telegram import Bot
from telegram.error import TelegramError

from telegram_bot.database_thread import DATABASE_TROUBLE, DatabaseThread
from telegram_bot.handlers.dispatch import run_presses
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.outbox import known_admins
from telegram_bot.outbox.lookups import admission, members
from telegram_bot.outbox.lookups.findings import Findings, NeedsLookup, NeedsMembers


@dataclass(frozen=True)
class HeldPress:
    press: Press
    # None if it only keeps its place behind another.
    need: NeedsLookup | None


def is_behind(press: Press, held: Sequence[Press]) -> bool:
    """Leave and Start must not overtake a Join. Several Joins are asked about at once."""
    return any(each.place == press.place and each.action != press.action for each in held)


class HeldPresses:
    def __init__(self, bot: Bot, database: DatabaseThread) -> None:
        self._bot, self._database = bot, database
        self._running: dict[Press, asyncio.Task[Answer]] = {}

    @property
    def presses(self) -> list[Press]:
        return list(self._running)

    def add(self, held: HeldPress) -> asyncio.Task[Answer]:
        ahead = [task for each, task in self._running.items() if each.place == held.press.place]
        task = self._running[held.press] = asyncio.create_task(self._run(held, ahead[-1:]))
        task.add_done_callback(lambda _task: self._running.pop(held.press))
        return task

    async def _run(self, held: HeldPress, ahead: list[asyncio.Task[Answer]]) -> Answer:
        need, findings = held.need, held.press.findings
        while True:
            try:
                if need:
                    findings = await look_up(self._bot, self._database, need, findings)
                if ahead:
                    await asyncio.wait(ahead)
                [answer] = await self._database.urgent(run_presses, [held.press.anew(findings)])
            except NeedsLookup as more:
                need = more
            except DATABASE_TROUBLE:
                # Telegram will not send it again.
                await asyncio.sleep(0.5)
            else:
                return answer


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
