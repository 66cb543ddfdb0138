"""Log lines as text or as JSON, with secrets taken out of both."""

import json
import logging
import re
from datetime import UTC, datetime

_SECRETS = re.compile(
    # A bot token, and the password in an address.
    r"\d{3,}(?::|%3A)[\w-]{16,}|(?<=://)[^/\s:@]*:[^/\s]*(?=@)"
    # The row or statement that PostgreSQL quotes when it refuses a write.
    r"|(?<=Failing row contains ).*|\bLINE \d+: .*"
)


def _redacted(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _redacted(super().format(record))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _redacted(record.getMessage()),
        }
        if record.exc_info:
            line["exception"] = _redacted(self.formatException(record.exc_info))
        return json.dumps(line, ensure_ascii=False)
