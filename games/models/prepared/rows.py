"""Reading whole rows by a key."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField, Model

_Row = TypeVar("_Row", bound=Model)


class RowReader(Generic[_Row]):
    """`model.objects.filter(key__in=ids).select_related(related).order_by("pk")`."""

    def __init__(self, model: type[_Row], key: str, related: str = "") -> None:
        self._own, self._key, self._related = _Table(model), key, related

    def one(self, id: int) -> _Row | None:
        return next(iter(self.all([id])), None)

    def all(self, ids: Iterable[int]) -> list[_Row]:
        # An id can come from a forged button, and SQLite raises on one that no column could hold.
        possible = [each for each in ids if abs(each) <= BigIntegerField.MAX_BIGINT]
        if not possible:
            return []
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._statement.format(", ".join(["%s"] * len(possible))), possible)
            return [self._build(values) for values in cursor.fetchall()]

    @cached_property
    def _joined(self) -> "_Table[Any]":
        return _Table(self._own.field(self._related).related_model)

    @cached_property
    def _statement(self) -> str:
        own = self._own
        columns, tables = own.columns, own.name
        if self._related:
            joined = self._joined
            columns += f", {joined.columns}"
            tables += f" LEFT JOIN {joined.name} ON {joined.pk} = {own.column(self._related)}"
        wanted = f"{own.column(self._key)} IN ({{}})"
        return f"SELECT {columns} FROM {tables} WHERE {wanted} ORDER BY {own.pk}"

    def _build(self, values: Sequence[Any]) -> _Row:
        width = len(self._own.fields)
        row = self._own.build(values[:width])
        if self._related:
            link = self._own.field(self._related)
            is_set = getattr(row, link.attname) is not None
            link.set_cached_value(row, self._joined.build(values[width:]) if is_set else None)
        return row


class _Table(Generic[_Row]):
    def __init__(self, model: type[_Row]) -> None:
        self.model, self.name = model, f'"{model._meta.db_table}"'
        self.fields = model._meta.concrete_fields
        self.attributes = [field.attname for field in self.fields]
        self.columns = ", ".join(self.column(field.name) for field in self.fields)
        self.pk = self.column(model._meta.pk.name)
        # By vendor: the doctor draws its samples on SQLite, whatever the site uses.
        self._conversions: dict[str, list[tuple[int, Any, Any]]] = {}

    def field(self, name: str) -> Any:
        return self.model._meta.get_field(name)

    def column(self, field: str) -> str:
        return f'{self.name}."{self.field(field).column}"'

    def build(self, stored: Sequence[Any]) -> _Row:
        values, database = list(stored), connections[DEFAULT_DB_ALIAS]
        if database.vendor not in self._conversions:
            self._conversions[database.vendor] = self._conversions_from(database)
        for index, column, convert in self._conversions[database.vendor]:
            values[index] = convert(values[index], column, database)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.attributes, values)

    def _conversions_from(self, database: BaseDatabaseWrapper) -> list[tuple[int, Any, Any]]:
        return [
            (index, column, convert)
            for index, column in enumerate(field.cached_col for field in self.fields)
            for convert in (
                *database.ops.get_db_converters(column),
                *column.get_db_converters(database),
            )
        ]
