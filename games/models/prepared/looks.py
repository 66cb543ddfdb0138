"""Asking whether anything is due, when nearly always nothing is."""

from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVarTuple

from django.db import connection
from django.db.models import QuerySet

_Arguments = TypeVarTuple("_Arguments")


def finds_any(query: Callable[[*_Arguments], QuerySet[Any]], *arguments: *_Arguments) -> bool:
    """`query(*arguments).exists()`, with the SQL written once for all times.

    So `query` is no lambda, reads no clock, and uses each time that it is given unchanged. Its
    other arguments have only a few values.
    """
    adapt = connection.ops.adapt_datetimefield_value
    shape: list[Hashable] = []
    times: dict[Any, Any] = {}
    for argument in arguments:
        if isinstance(argument, datetime):
            placeholder = datetime(1000 + len(times), 1, 1, tzinfo=UTC)
            times[adapt(placeholder)] = adapt(argument)
            shape.append(placeholder)
        else:
            shape.append(argument)
    statement, values = _written(connection.vendor, query, *shape)
    with connection.cursor() as cursor:
        cursor.execute(statement, [times.get(value, value) for value in values])
        return cursor.fetchone() is not None


@cache
def _written(
    _vendor: str, query: Callable[..., QuerySet[Any]], *arguments: Hashable
) -> tuple[str, tuple[Any, ...]]:
    return query(*arguments).order_by().values("pk")[:1].query.sql_with_params()
