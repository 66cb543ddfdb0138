"""A call's parameters, which arrive as JSON values or as form fields with JSON inside."""

from typing import Any, TypeVar

import msgspec

from telegram_standin.protocol.errors import bad_request

T = TypeVar("T")


class Params(dict[str, Any]):
    def text(self, name: str) -> str:
        value = self.get(name)
        return "" if value is None else str(value)

    def number(self, name: str, default: int = 0) -> int:
        try:
            return int(float(self.text(name) or default))
        except (ValueError, OverflowError):
            raise bad_request(f"{name} must be a number") from None

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in {"true", "yes", "1"}

    def parsed(self, name: str, shape: type[T]) -> T | None:
        value = self.get(name)
        if value is None or value == "":
            return None
        try:
            if isinstance(value, str):
                return msgspec.json.decode(value, type=shape)
            return msgspec.convert(value, shape)
        except msgspec.DecodeError as error:
            raise bad_request(f"can't parse {name} JSON object: {error}") from None

    @property
    def chat_id(self) -> int | None:
        try:
            return int(self.text("chat_id"))
        except ValueError:
            return None
