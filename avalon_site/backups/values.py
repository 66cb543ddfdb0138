"""From a row's JSON to the values that SQLite stores, with every type checked."""

import re
from collections.abc import Callable
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, ForeignKey, IntegerField, JSONField, Model

from avalon_site.backups.format import Moment
from avalon_site.backups.reading import damaged

_Integer = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
_STORED_AS_READ: dict[str, Any] = {
    "BinaryField": bytes,
    "BooleanField": bool,
    "CharField": str,
    "FloatField": float,
    "GenericIPAddressField": str,
    "SlugField": str,
    "TextField": str,
}
_CONVERTED: dict[str, Any] = {
    "DateField": date,
    "DateTimeField": Moment,
    "DecimalField": Decimal,
    "DurationField": timedelta,
    "TimeField": Annotated[time, msgspec.Meta(tz=False)],
    "UUIDField": UUID,
}
_OPENINGS: dict[type, str] = {dict: "{", list: "["}
_Conversion = Callable[[Any], Any]


class RowDecoder:
    def __init__(self, model: type[Model], names: list[str], database: BaseDatabaseWrapper) -> None:
        by_name = {field.attname: field for field in model._meta.concrete_fields}
        self.table, self.fields = model._meta.db_table, [by_name[name] for name in names]
        kinds, conversions = zip(*(_reading(each, database) for each in self.fields), strict=True)
        self._decode = msgspec.json.Decoder(tuple.__class_getitem__(kinds)).decode
        self._conversions = [(at, convert) for at, convert in enumerate(conversions) if convert]

    def __call__(self, row: bytes) -> list[Any]:
        try:
            values = list(self._decode(row))
        except ValueError as error:
            raise damaged(self._fault(error)) from None
        for at, convert in self._conversions:
            try:
                if values[at] is not None:
                    values[at] = convert(values[at])
            except (ValueError, ArithmeticError, ValidationError):
                raise damaged(f"{self._column(at)} has a value that it cannot hold") from None
        return values

    def _column(self, at: int) -> str:
        return f"{self.table}.{self.fields[at].attname}"

    def _fault(self, error: ValueError) -> str:
        if found := re.fullmatch(r"(.*) - at `\$\[(\d+)\]`", str(error)):
            return f"{self._column(int(found[2]))} has a wrong value ({found[1]})"
        return f"a row of {self.table} is malformed ({error})"


def _reading(
    field: "Field[Any, Any]", database: BaseDatabaseWrapper
) -> tuple[Any, _Conversion | None]:
    """The type that the file must hold, and what turns it into the stored value."""
    if isinstance(field, JSONField):
        opening = _OPENINGS.get(type(field.get_default()), "")
        return msgspec.Raw, partial(_json_text, opening, field.null)
    is_nullable, conversion = field.null, None
    while isinstance(field, ForeignKey):
        field = field.target_field
    if isinstance(field, IntegerField):
        kind: Any = _Integer
    elif (name := field.get_internal_type()) in _STORED_AS_READ:
        kind = _STORED_AS_READ[name]
    else:
        kind, conversion = _CONVERTED[name], partial(_prepared, field, database)
    return (kind | None if is_nullable else kind), conversion


def _json_text(opening: str, is_nullable: bool, raw: msgspec.Raw) -> str | None:
    """Spaced as Django writes it. As objects, it could take thirty times the memory."""
    text = msgspec.json.format(raw, indent=0).decode()
    if text == "null" and is_nullable:
        return None
    if text == "null" or not text.startswith(opening):
        raise ValueError
    return text


def _prepared(field: "Field[Any, Any]", database: BaseDatabaseWrapper, value: object) -> object:
    if isinstance(value, Decimal):
        field.run_validators(value)
    return field.get_db_prep_save(value, database)
