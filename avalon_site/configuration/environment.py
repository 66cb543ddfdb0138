"""Reading the operator's settings, with one clear line for each wrong one."""

import math
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv import load_dotenv

from telegram_bot.client.proxies import Proxy, read_proxy

try:
    load_dotenv(".env", encoding="utf-8-sig")
except (OSError, ValueError) as error:
    _cause = getattr(error, "strerror", None) or "save it as UTF-8"
    raise ImproperlyConfigured(f"Cannot read .env: {_cause}.") from None

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True)
_SWITCH |= dict.fromkeys(("false", "no", "off", "0"), False)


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


def whole_number(name: str, default: int, *, least: int, most: float = math.inf) -> int:
    value = number(name, default, least=least, most=most)
    if value != int(value):
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text(name)!r}.")
    return int(value)


def choice(name: str, choices: tuple[str, ...]) -> str:
    """The first is the default."""
    chosen = text(name, choices[0]).lower()
    if chosen not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {text(name)!r}.")
    return chosen


def switch(name: str) -> bool:
    written = text(name, "false").lower()
    if written not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be true or false, not {text(name)!r}.")
    return _SWITCH[written]


def secret(name: str, *, shortest: int) -> str:
    value = text(name)
    if value and len(value) < shortest:
        raise ImproperlyConfigured(
            f"{name} must have at least {shortest} characters. Try: openssl rand -hex 32"
        )
    return value


def password_in(name: str) -> str:
    """The contents of the file that this setting names, if it names one."""
    try:
        return Path(text(name)).read_text().strip() if text(name) else ""
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "it is not text")
        raise ImproperlyConfigured(f"{name}: cannot read {text(name)}: {cause}.") from None


def site(name: str, default: str = "") -> str:
    address = url(name, ("https", "http"), default)
    parts = urlsplit(address)
    if parts.path or parts.query or parts.fragment or "@" in parts.netloc:
        raise ImproperlyConfigured(f"{name} must be only a scheme and a host, with no path.")
    return address.lower()


def redis_url() -> str:
    address = url("REDIS_URL", ("redis", "rediss"))
    parts = urlsplit(address)
    if not re.fullmatch(r"(/[0-9]+)?", parts.path):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:port/0.")
    if address and (password := password_in("REDIS_PASSWORD_FILE")):
        login = f"{parts.username or ''}:{quote(password, safe='')}"
        return parts._replace(netloc=f"{login}@{parts.netloc.rpartition('@')[2]}").geturl()
    return address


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


def proxy(name: str) -> Proxy | None:
    return read_proxy(name, text(name)) if text(name) else None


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
                draft.write(secrets.token_hex(32))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}.") from None
