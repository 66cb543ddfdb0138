"""Reading the operator's settings, with one clear line for each wrong one."""

import math
import os
import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from dotenv import load_dotenv

load_dotenv(".env", encoding="utf-8-sig")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, *, least: float, most: float = math.inf) -> float:
    written = text(name)
    try:
        value = float(written or default)
    except ValueError:
        value = math.nan
    if not least <= value <= most or math.isinf(value):
        bounds = f"of at least {least:g}" if math.isinf(most) else f"from {least:g} to {most:g}"
        raise ImproperlyConfigured(f"{name} must be a number {bounds}, not {written!r}.")
    return value


def url(name: str, schemes: tuple[str, ...], default: str = "") -> str:
    address = text(name, default).rstrip("/")
    try:
        parts = urlsplit(address)
        valid = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if address and not valid:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(f"{name} must look like {schemes[0]}://host or host:port.")
    return address


def bot_token() -> str:
    token = text("TELEGRAM_BOT_TOKEN")
    if token and not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
        raise ImproperlyConfigured(
            "TELEGRAM_BOT_TOKEN must look like 123456:ABC-def. Copy it again from @BotFather."
        )
    return token


def chat_ids(name: str) -> frozenset[int]:
    try:
        return frozenset(int(part) for part in re.findall(r"[^\s,;]+", text(name)))
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must be a list of chat ids, such as -1001234567890, -987654."
        ) from None


def data_directory(default: Path) -> Path:
    directory = Path(text("AVALON_DATA_DIR") or default).expanduser().resolve()
    try:
        # The database in it holds the roles of live games.
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"AVALON_DATA_DIR: cannot create {directory}: {error.strerror}."
        ) from None
    return directory


def kept_secret(path: Path) -> str:
    """A random secret, made once. Processes that start together all read the same one."""
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(get_random_secret_key())
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot write {path}: {error.strerror}.") from None
    return path.read_text().strip()


def database(default_file: Path) -> dict[str, Any]:
    address = text("DATABASE_URL")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": default_file}
    if address:
        wrong = "DATABASE_URL must look like postgres://user:password@host/name or sqlite:///file."
        if not address.startswith(("postgres://", "postgresql://", "sqlite:///")):
            raise ImproperlyConfigured(wrong)
        try:
            config = environ.Env.db_url_config(address)
        except ValueError:
            raise ImproperlyConfigured(wrong) from None
    if "sqlite" in config["ENGINE"]:
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL: an answered press survives a power cut, not only a crash.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    return config
