"""The database and Redis, and the bot and Celery by their heartbeats. Nothing is written."""

import os
import shutil
import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import redis
from django.conf import settings
from django.db import DatabaseError, OperationalError, connection
from redis.backoff import NoBackoff
from redis.retry import Retry

from avalon_site.doctor.checks.clock import Reading
from avalon_site.doctor.findings import PATIENCE, Finding, failure, ok, unchecked, warning
from avalon_site.monitoring import health
from avalon_site.schema import LaterRelease, is_up_to_date, read_migrations
from avalon_site.serving.server import first_line

_LEAST_ROOM = 200 * 2**20
_LONGEST_SEARCH = 2 * PATIENCE
_NO_TABLES = "It cannot run until the database is set up and up to date."
_POSTGRES_FACTS = """
    SELECT extract(epoch FROM clock_timestamp()), current_setting('transaction_read_only') = 'off'
        AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
"""


@dataclass(frozen=True)
class Database:
    finding: Finding
    clock: Reading | None = None
    # Of the bot and Celery. Empty unless the tables are there to read.
    states: dict[str, str] = field(default_factory=dict)


def inspect_database() -> Database:
    is_file = connection.vendor == "sqlite"
    try:
        return _inspect_sqlite() if is_file else _inspect_postgres()
    except DatabaseError as error:
        fix = "Start PostgreSQL, and check the host, name, user and password in DATABASE_URL."
        if is_file:
            fix = "Correct DATABASE_URL, or move the file aside and run `avalon restore`."
        return Database(failure(f"It cannot be used: {first_line(error)}", fix))


def _inspect_sqlite() -> Database:
    path = Path(connection.settings_dict["NAME"]).resolve()
    for place in (path.parent, path) if path.exists() else (path.parent,):
        if not os.access(place, os.R_OK | os.W_OK):
            fix = "Create it for the user who runs the bot, or correct DATABASE_URL."
            return Database(failure(f"{place} is missing, or this user cannot write to it.", fix))
    # Connecting would create it.
    found = _read_file(str(path)) if path.exists() else _new(str(path))
    if (room := shutil.disk_usage(path.parent).free) < _LEAST_ROOM and not found.finding.fix:
        short = warning(f"{path} has {room // 2**20} MB left to grow.", "Make room on its disk.")
        return replace(found, finding=short)
    return found


def _read_file(name: str) -> Database:
    is_whole = search_for_damage(_LONGEST_SEARCH)
    found = _read_tables(name)
    if is_whole:
        return found
    text = f"{found.finding.text} A search of {_LONGEST_SEARCH} s, not of all of it, met no damage."
    return replace(found, finding=replace(found.finding, text=text))


def search_for_damage(seconds: float) -> bool:
    """Raises if it finds any. Returns whether it had the time to read the whole file."""
    with connection.cursor() as cursor:
        timer = threading.Timer(seconds, connection.connection.interrupt)
        timer.start()
        try:
            [(verdict,)] = cursor.execute("PRAGMA quick_check(1)").fetchall()
        except OperationalError as error:
            if str(error) == "interrupted":
                return False
            raise
        finally:
            timer.cancel()
    if verdict != "ok":
        raise DatabaseError("the file is damaged")
    return True


def _inspect_postgres() -> Database:
    name = f"PostgreSQL's {connection.settings_dict['NAME']}"
    with connection.cursor() as cursor:
        asked_at = time.time()
        cursor.execute(_POSTGRES_FACTS)
        now, may_write = cursor.fetchone()
    clock = Reading.of(float(now), asked_at=asked_at)
    if not may_write:
        fix = "Point DATABASE_URL at the primary server, as the user who owns the database."
        return Database(failure(f"This user cannot create tables in {name}.", fix), clock)
    return replace(_read_tables(name), clock=clock)


def _read_tables(name: str) -> Database:
    try:
        loader = read_migrations()
    except LaterRelease:
        return Database(failure(f"{name} was last used by a later release.", LaterRelease.FIX))
    if not loader.applied_migrations:
        return _new(name)
    if not is_up_to_date(loader):
        fix = "Make a backup, then start `avalon serve` or run `avalon migrate`."
        return Database(warning(f"{name} is from an earlier release.", fix))
    states = {part: pulse.state for part, pulse in health.pulses().items()}
    return Database(ok(f"{name} is up to date."), states=states)


def _new(name: str) -> Database:
    return Database(ok(f"{name} is new. The first start sets it up."))


def check_bot(database: Database) -> Finding:
    if not database.states:
        return unchecked(_NO_TABLES)
    if database.states["bot"] == "off":
        return unchecked("It needs a token.")
    if database.states["bot"] == "ok":
        return ok("It is running, and hears from Telegram.")
    fix = "Start `avalon serve`. If it is running, its log has the reason."
    return warning("It is not running, or hears nothing from Telegram.", fix)


def check_celery(database: Database) -> Finding:
    if not settings.REDIS_URL:
        return unchecked("Not in use: the bot keeps its own time.")
    if not database.states:
        return unchecked(_NO_TABLES)
    if database.states["celery"] == "ok":
        return ok("It is sweeping deadlines.")
    fix = "Run both `celery -A avalon_site worker` and `celery -A avalon_site beat`."
    if database.states["bot"] == "ok":
        return failure("It is not sweeping deadlines, so the bot does that itself.", fix)
    return warning("It is not running.", fix)


def check_redis() -> Finding:
    if not settings.REDIS_URL:
        return unchecked("REDIS_URL is not set. One machine needs none.")
    patience = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **patience
        ) as client:
            client.ping()
    except redis.AuthenticationError:
        fix = "Correct the password in REDIS_URL or REDIS_PASSWORD_FILE."
        return failure("It refuses the log-in.", fix)
    except (redis.RedisError, OSError) as error:
        fix = "Start Redis, and check the host, port and number in REDIS_URL."
        return failure(f"It does not answer as it should: {type(error).__name__}.", fix)
    return ok("It answers.")
