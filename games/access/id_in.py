from collections.abc import Iterable
from typing import Any

from django.db.models import BooleanField, Func


class IdIn(Func):
    """`field IN ids`, with the ids as one parameter: thousands of them are slow, or refused."""

    output_field = BooleanField()

    def __init__(self, field: str, ids: Iterable[int]) -> None:
        super().__init__(field)
        self.ids = ",".join(map(str, ids))

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        field, params = compiler.compile(self.get_source_expressions()[0])
        return f"{field} IN (SELECT value FROM json_each(%s))", (*params, f"[{self.ids}]")

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        field, params = compiler.compile(self.get_source_expressions()[0])
        return f"{field} = ANY(%s::bigint[])", (*params, f"{{{self.ids}}}")
