"""A child process on throwaway settings, with its output in a file."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import SystemRandom
from signal import SIGKILL, Signals
from typing import Any, TypeVar

import httpx

T = TypeVar("T")

CHECKOUT = Path(__file__).resolve().parents[3]
# Long enough for a machine that is busy with other tests.
PATIENCE = 180
_PROGRAMS = {
    "avalon": [sys.executable, str(CHECKOUT / "manage.py")],
    "celery": [sys.executable, "-m", "celery"],
}


def free_port() -> int:
    """Below the range for outgoing connections, so it stays free while its server restarts."""
    while True:
        port = SystemRandom().randrange(15_000, 32_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


class Process:
    def __init__(
        self, command: Sequence[str], folder: Path, settings: Mapping[str, str], **options: Any
    ) -> None:
        """Nothing is inherited that could point it at a real database, or at Telegram."""
        self.command = [*_PROGRAMS.get(command[0], command[:1]), *command[1:]]
        self.settings = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(CHECKOUT),
            "AVALON_DATA_DIR": str(folder / "data"),
            "TELEGRAM_API_URL": "http://127.0.0.1:9",
            "PORT": str(free_port()),
            **settings,
        }
        self._log = folder / f"{Path(command[0]).name}-{os.urandom(4).hex()}.log"
        self._options = {"cwd": folder, "stdin": subprocess.DEVNULL, **options}
        self.start()

    def start(self) -> None:
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                self.command, env=self.settings, stdout=log, stderr=log, **self._options
            )

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.settings['PORT']}"

    def get(self, path: str, **headers: str) -> httpx.Response:
        return httpx.get(self.url + path, headers=headers, timeout=PATIENCE, trust_env=False)

    def answers(self, path: str = "/healthz") -> bool:
        try:
            return self.get(path).is_success
        except httpx.TransportError:
            return False

    def wait_for(self, condition: Callable[[], T | None]) -> T:
        for _ in range(PATIENCE * 10):
            if value := condition():
                return value
            try:
                self._child.wait(0.1)
            except subprocess.TimeoutExpired:
                continue
            break
        raise RuntimeError(f"Gave up waiting on {self.command}:\n{self.output}")

    def finish(self) -> int:
        return self._child.wait(PATIENCE)

    def succeed(self) -> str:
        if self.finish():
            raise RuntimeError(f"{self.command} failed:\n{self.output}")
        return self.output

    def signal(self, which: Signals) -> None:
        self._child.send_signal(which)

    def stop(self, how: Signals = SIGKILL) -> int:
        self.signal(how)
        return self.finish()
