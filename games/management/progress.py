"""Showing a long job's progress to whoever ran the command."""

import time

from django.core.management.base import OutputWrapper

_BAR_WIDTH = 30


class ProgressLine:
    """Silent for a short job. A terminal gets one line rewritten; a log, a line now and then."""

    def __init__(self, stream: OutputWrapper) -> None:
        self._stream = stream
        self._in_place = stream.isatty()
        self._due = time.monotonic() + 1

    def show(self, text: str) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + (0.1 if self._in_place else 5)
            self.clear()
            self._stream.write(text, style_func=str, ending="" if self._in_place else "\n")
            self._stream.flush()

    def clear(self) -> None:
        if self._in_place:
            self._stream.write("\r\x1b[K", style_func=str, ending="")
            self._stream.flush()


def bar(share: float) -> str:
    return f"[{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {share:4.0%}"
