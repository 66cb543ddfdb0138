import logging
import re

# A bot token wherever it stands, and the row that PostgreSQL quotes when it refuses a write.
_SECRETS = re.compile(r"\d{3,}(?::|%3A)[\w-]{16,}|(?<=Failing row contains ).*")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))
