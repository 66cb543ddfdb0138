"""DATABASE_URL, as the settings of a Django database."""

import re
from ast import literal_eval
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from django.core.exceptions import ImproperlyConfigured

from avalon_site.configuration import environment as env

_WRONG = "DATABASE_URL must look like postgres://user:password@host/name or sqlite:///file."
# Unlike urlsplit, this takes a password with a # or ? in it as it is written.
_POSTGRES = re.compile(
    r"postgres(?:ql)?://(?:(?P<login>[^/]*)@)?(?P<servers>[^/]*)/(?P<path>[^?]+)(?:\?(?P<query>.*))?"
)
# Any other parameter of the address is libpq's.
_DJANGOS_OWN = {"CONN_MAX_AGE", "CONN_HEALTH_CHECKS", "DISABLE_SERVER_SIDE_CURSORS"}
# A server that has vanished must be an error to retry, not a wait without end.
_PATIENCE = {"connect_timeout": 10, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
# Compiling a statistics query takes ten times as long as running it.
_NO_JIT = {"options": "-c jit=off"}


def database_settings(default_file: Path) -> dict[str, Any]:
    address = env.text("DATABASE_URL")
    if not address:
        return _sqlite(default_file)
    if address.startswith("sqlite:///"):
        file = unquote_plus(urlsplit(address).path[1:])
        if file not in ("", ":memory:"):
            return _sqlite(file)
    elif parts := _POSTGRES.fullmatch(address):
        with suppress(ValueError, SyntaxError):
            return _postgres(**parts.groupdict(""))
    raise ImproperlyConfigured(_WRONG)


def _sqlite(file: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL: an answered press survives a power cut, not only a crash.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgres(login: str, servers: str, path: str, query: str) -> dict[str, Any]:
    user, _, password = login.partition(":")
    hosts = [urlsplit(f"//{server}") for server in servers.split(",")]
    socket_folder, _, name = unquote_plus(path).rpartition("/")
    if not name or socket_folder[:1] not in ("", "/"):
        raise ValueError(path)
    options = dict(parse_qsl(query))
    for_django = [key for key in options if key.upper() in _DJANGOS_OWN]
    own = {key.upper(): literal_eval(options.pop(key).title()) for key in for_django}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        "USER": unquote(user),
        "PASSWORD": env.password_in("DATABASE_PASSWORD_FILE") or unquote(password),
        "HOST": socket_folder or ",".join(unquote(host.hostname or "") for host in hosts),
        "PORT": ",".join(str(host.port or "") for host in hosts),
        **own,
        "OPTIONS": _PATIENCE | _NO_JIT | options,
    }
