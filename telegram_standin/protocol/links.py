"""Which addresses Telegram takes, and what it makes tappable in any text by itself."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

_HOST = re.compile(r"(?:[\w.!$,~*'();&+=-]|[^\x00-\x7f]|%[0-9a-f]{2})+")
# Telegram knows every top-level domain. Any two letters stand in for the countries'.
_DOMAIN = r"(?:[^\W_][\w-]*\.)+(?:com|org|net|info|app|dev|club|games?|[^\W\d_]{2})(?![\w-])"
_IP_ADDRESS = r"\d{1,3}(?:\.\d{1,3}){3}"
_PATH = r"(?::\d+)?(?:[/?#](?:[^\s<>\"\u2000-\u206f]*[^\s<>\"\u2000-\u206f.,;:!?)])?)?"
_TAPPABLE = re.compile(
    rf"(?P<email>(?<![\w.+-])[\w.+-]+@{_DOMAIN})"
    rf"|(?P<url>(?:https?://[\w-]+(?:\.[\w-]+)+|tg://\w+|(?<![\w.-])(?:{_DOMAIN}|{_IP_ADDRESS}))"
    rf"{_PATH})"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{4,32}(?!\w))"
    r"|(?P<hashtag>(?<!\w)#\d*[^\W\d]\w*)"
    r"|(?P<cashtag>(?<![\w$])\$[A-Z]{1,8}(?![\w$]))"
)


def fault_in(url: str) -> str | None:
    """Why Telegram refuses this address in a button, and drops it from a link."""
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        host = parts.hostname or ""
    except ValueError:
        return "Wrong IPv6 address specified in the URL"
    if parts.scheme not in {"http", "https", "tg"}:
        return "Unsupported URL protocol"
    try:
        has_bad_port = parts.port == 0 or parts.netloc.endswith(":")
    except ValueError:
        has_bad_port = True
    if has_bad_port:
        return "Wrong port number specified in the URL"
    if parts.netloc.startswith("["):
        return None
    if not _HOST.fullmatch(host):
        return "Disallowed character in URL host"
    return None if "." in host or parts.scheme == "tg" else "Wrong HTTP URL"


def tappable_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Start, end and type of entity."""
    return ((*found.span(), str(found.lastgroup)) for found in _TAPPABLE.finditer(text))
