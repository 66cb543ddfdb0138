"""A proxy's address, as an operator writes it. The settings import this, so it stays light."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

_USUAL_PORTS = {"http": 80, "https": 443, "socks5": 1080}
# Names are always resolved by the proxy, so these mean the same.
_SPELLINGS = {"socks5h": "socks5", "socks": "socks5"}


@dataclass(frozen=True)
class Proxy:
    setting: str
    scheme: str
    host: str
    port: int
    username: str = field(repr=False)
    password: str = field(repr=False)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port} (from {self.setting})"


def read_proxy(setting: str, address: str) -> Proxy:
    """The address may hold a password, so no refusal repeats it."""
    if address.lower().startswith(("tg:", "t.me/", "https://t.me/")):
        raise ImproperlyConfigured(
            f"{setting} is a link for Telegram's apps. A bot needs an HTTP or SOCKS5 proxy, "
            "not MTProto, written like socks5://user:password@host:port."
        )
    wrong = ImproperlyConfigured(
        f"{setting} must look like socks5://host:port or http://user:password@host:port. "
        "In a password, write / as %2F, ? as %3F and # as %23."
    )
    try:
        parts = urlsplit(address)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise wrong from None
    scheme = _SPELLINGS.get(parts.scheme, parts.scheme)
    has_tail = parts.path.strip("/") or parts.query or parts.fragment
    if scheme not in _USUAL_PORTS or not host or " " in host or port == 0 or has_tail:
        raise wrong
    username, password = unquote(parts.username or ""), unquote(parts.password or "")
    if not (username + password).isascii():
        raise ImproperlyConfigured(f"{setting} must have a user name and password in ASCII.")
    if ":" in username:
        raise ImproperlyConfigured(f"{setting} must have a user name without a colon (%3A).")
    return Proxy(setting, scheme, host, port or _USUAL_PORTS[scheme], username, password)
