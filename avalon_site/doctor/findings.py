"""What a check found, and how it is printed."""

import textwrap
from dataclasses import dataclass
from enum import Enum

# For one answer from a server.
PATIENCE = 8
_WIDTH = 100
_INDENT = " " * 20


class Verdict(Enum):
    OK = "ok"
    # Not in use, or not to be told until something else is mended.
    UNCHECKED = "--"
    WARNING = "warn"
    FAILURE = "FAIL"


@dataclass(frozen=True)
class Finding:
    """Its words never quote an address whole, or an unknown error: either may hold a secret."""

    verdict: Verdict
    text: str
    fix: str = ""

    def lines(self, subject: str) -> str:
        first = f"{self.verdict.value:<6}{subject}".ljust(len(_INDENT))
        lines = _wrapped(self.text, first)
        return "\n".join(lines + (_wrapped(f"Fix: {self.fix}", _INDENT) if self.fix else []))


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def unchecked(text: str) -> Finding:
    return Finding(Verdict.UNCHECKED, text)


def warning(text: str, fix: str) -> Finding:
    return Finding(Verdict.WARNING, text, fix)


def failure(text: str, fix: str) -> Finding:
    return Finding(Verdict.FAILURE, text, fix)


def unexpected(error: Exception) -> Finding:
    return failure(
        f"The check itself failed with {type(error).__name__}.",
        "Mend any other failure first. If there is none, please report this.",
    )


def _wrapped(text: str, first: str) -> list[str]:
    # Some of the words are other servers'.
    printable = "".join(each if each.isprintable() else " " for each in text)
    return textwrap.wrap(
        printable, _WIDTH, initial_indent=first, subsequent_indent=_INDENT, break_on_hyphens=False
    )
