"""Long work writes in turns, so that presses never wait long for a lock."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

# SQLite has no queue: a waiting writer looks again at least this often, in seconds.
_LONGEST_REST = 0.12

_one_at_a_time = threading.Lock()
_rested_at = 0.0


@contextmanager
def turn() -> Iterator[None]:
    """A transaction that begins once the last turn has left the lock free as long as it held it."""
    global _rested_at
    if connection.in_atomic_block:
        # Resting inside the caller's transaction would only hold its lock longer.
        with transaction.atomic():
            yield
        return
    with _one_at_a_time:
        time.sleep(max(0, _rested_at - time.perf_counter()))
        began = time.perf_counter()
        try:
            with transaction.atomic():
                yield
        finally:
            ended = time.perf_counter()
            _rested_at = ended + min(ended - began, _LONGEST_REST)


def bulk_insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """For tens of thousands of plain tuples, which bulk_create would take seconds over."""
    names = ", ".join(map(connection.ops.quote_name, columns))
    target = f"{model._meta.db_table} ({names})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", list(rows))
