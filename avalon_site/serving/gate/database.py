"""Reading the database from the event loop, with no connection left open."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from django.db import DatabaseError, connection

T = TypeVar("T")


async def from_database(read: Callable[[], T]) -> T | None:
    """None if the database is away."""

    def attempt() -> T | None:
        try:
            return read()
        except DatabaseError:
            return None
        finally:
            connection.close()

    return await asyncio.to_thread(attempt)
