"""Running the web site and the bot in one process, until a signal stops them."""

import asyncio
import contextlib
import gc
import logging
import resource
import signal
import socket
from collections.abc import Callable, Iterator

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from avalon_site.asgi import application
from avalon_site.schema import is_up_to_date, read_migrations, turn_to_migrate
from avalon_site.serving.application import Gate
from games.jobs.child import JobProcess
from games.models import Heartbeat
from telegram_bot.database_thread import DatabaseThread
from telegram_bot.runtime import Runtime, repeat

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise cannot_listen(host, port, error) from None


def cannot_listen(host: str, port: int, error: OSError) -> ImproperlyConfigured:
    cause = (error.strerror or str(error)).partition(" (")[0]
    return ImproperlyConfigured(f"Cannot listen on {host}:{port}: {cause}. Set HOST or PORT.")


def migrate() -> None:
    with migrating():
        call_command("migrate", interactive=False, verbosity=0)


@contextlib.contextmanager
def migrating() -> Iterator[None]:
    open_database()
    try:
        with turn_to_migrate():
            yield
    except DatabaseError as error:
        raise ImproperlyConfigured(f"Cannot migrate the database: {first_line(error)}") from None


def require_migrated() -> None:
    if not is_up_to_date(open_database()):
        raise ImproperlyConfigured(
            f"The database {connection.settings_dict['NAME']} is new or out of date. "
            "Run `avalon migrate`, or start `avalon serve`, which does."
        )


def open_database() -> MigrationLoader:
    try:
        return read_migrations()
    except DatabaseError as error:
        raise ImproperlyConfigured(f"Cannot open the database: {first_line(error)}") from None
    finally:
        connection.close()


def first_line(error: Exception) -> str:
    """The later lines of a database's error may quote a row, and so a role."""
    return str(error).strip().partition("\n")[0]


def announce(part: str) -> None:
    logger.info("%s is running, on %s:%d", part, settings.HOST, settings.PORT)


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The signals are ours, so that the bot can finish its calls."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # asyncio has one number for how many it accepts in one go and how many may wait for that.
        for listener in sockets or ():
            listener.listen(socket.SOMAXCONN)


async def _start_jobs_unless_celery_does() -> None:
    jobs, thread = JobProcess(), DatabaseThread("jobs")

    def look() -> None:
        if Heartbeat.celery_is_working():
            jobs.stop()
        else:
            jobs.start_if_needed()

    try:
        await repeat(lambda: thread.urgent(look), 0.5)
    finally:
        await thread.urgent(jobs.stop)
        await thread.close()


async def serve(
    listener: socket.socket,
    bot: Runtime | None,
    *,
    listening: Callable[[], None] = lambda: None,
    connected: Callable[[], None] = lambda: None,
    pages: bool = True,
) -> None:
    """The site is up from `listening` on. Telegram may be reached much later, or never."""
    # Requests that wait keep their sockets, and the usual 1,024 would leave the bot none.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))
    gate = Gate(application if pages else None, bot)
    config = uvicorn.Config(
        gate,
        # A crowd is let in one by one, with the bot's work in between.
        backlog=1,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="warning",
        # Addresses hold log-in keys and replay tokens.
        access_log=False,
        timeout_graceful_shutdown=3,
    )
    server, stopping = _Server(config), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)

    async def run_bot() -> None:
        listening()
        if bot:
            await bot.connect()
            connected()
        # What is loaded by now stays. Looking through it for garbage would hold up presses.
        gc.freeze()
        await (bot.run() if bot else stopping.wait())

    site = asyncio.create_task(server.serve([listener]))
    work, stop = asyncio.create_task(run_bot()), asyncio.create_task(stopping.wait())
    jobs = asyncio.create_task(_start_jobs_unless_celery_does())
    tables = asyncio.create_task(gate.table.run() if gate.table else asyncio.sleep(0))
    await asyncio.wait([site, work, stop], return_when=asyncio.FIRST_COMPLETED)
    server.should_exit = True
    work.cancel()
    jobs.cancel()
    tables.cancel()
    if gate.table:
        gate.table.watcher.end_all()
    try:
        with contextlib.suppress(asyncio.CancelledError):
            await work
    finally:
        await site
        if gate.table:
            await gate.table.close()
        if bot:
            await bot.close()
        await asyncio.wait([jobs])
