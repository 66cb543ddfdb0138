"""Running all the checks at once, so that no server that hangs holds up the report."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from typing import TypeVar

from django.db import connection

from avalon_site.doctor.checks import bot_api, clock, fonts, public_url, storage, table, weights
from avalon_site.doctor.findings import PATIENCE, Finding, failure, unexpected

T = TypeVar("T")

LONGEST = 3 * PATIENCE


def examine() -> Iterator[tuple[str, Finding]]:
    give_up_at = time.monotonic() + LONGEST
    telegram, database = _begin(bot_api.ask), _begin(storage.inspect_database)
    address = _begin(public_url.check)
    checks: dict[str, Callable[[], Finding]] = {
        "Connection": lambda: telegram.result().connection,
        "Token": lambda: bot_api.check_token(telegram.result()),
        "Privacy mode": lambda: bot_api.check_privacy_mode(telegram.result()),
        "Webhook": lambda: bot_api.check_webhook(telegram.result()),
        "PUBLIC_URL": address.result,
        "Table": lambda: table.check(address.result()),
        "BotFather": lambda: table.check_botfather(telegram.result()),
        "Database": lambda: database.result().finding,
        "Bot": lambda: storage.check_bot(database.result()),
        "Redis": storage.check_redis,
        "Celery": lambda: storage.check_celery(database.result()),
        "Clock": lambda: clock.check(telegram.result().clock, database.result().clock),
        "Fonts": fonts.check,
        "Weights": weights.check,
    }
    for subject, running in [(subject, _begin(check)) for subject, check in checks.items()]:
        try:
            yield subject, running.result(give_up_at - time.monotonic())
        except TimeoutError:
            fix = "Look for a server that takes connections and then says nothing."
            yield subject, failure(f"No result within {LONGEST} s.", fix)
        except Exception as error:
            yield subject, unexpected(error)


def _begin(work: Callable[[], T]) -> Future[T]:
    """An executor would wait at exit for work that hangs."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            with closing(connection):
                future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
