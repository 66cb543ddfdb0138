"""A press lets go of the interpreter lock at every query, and a page would keep it for 5 ms."""

import sys

_SHORT_INTERVAL = 0.0002


class QuickHandover:
    """Only while a request is under way, since handing over costs a busy bot some speed."""

    def __init__(self) -> None:
        self._usual, self._requests = sys.getswitchinterval(), 0

    def __enter__(self) -> None:
        self._requests += 1
        sys.setswitchinterval(_SHORT_INTERVAL)

    def __exit__(self, *exception: object) -> None:
        self._requests -= 1
        if not self._requests:
            sys.setswitchinterval(self._usual)
