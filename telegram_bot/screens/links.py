"""Telegram refuses a whole message for one button's address, and drops a link that it dislikes."""

import html
import ipaddress
import re
from collections.abc import Callable
from urllib.parse import urlsplit

_LONGEST = 2048
_LINK = re.compile(r'<a href="(?!tg://user\?id=\d+")(.*?)">(.*?)</a>', re.DOTALL)
_NAME = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+(?:[a-z]{2,}|xn--[a-z0-9-]+)")
_LONGEST_NAME = 253


def is_linkable(url: str) -> bool:
    """Stricter than Telegram's parser, since its servers refuse more and do not say what."""
    if len(url) > _LONGEST or not url.isprintable() or re.search(r'[ "<>\\]', url):
        return False
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.port == 0 or parts.netloc.endswith(":") or "@" in parts.netloc:
            return False
        is_named = bool(_NAME.fullmatch(host)) and len(host) <= _LONGEST_NAME
        is_sound = is_named or not ipaddress.IPv4Address(host).is_unspecified
    except ValueError:
        return False
    # IDNA reads a few other signs as dots, and Telegram does not.
    return is_sound and "." in parts.netloc and parts.scheme in ("http", "https")


def address_markup(url: str) -> str:
    """An address to tap: to open it if Telegram allows that, else to copy it."""
    return html.escape(url) if is_linkable(url) else _to_copy(url)


def message_link(chat_id: int, topic: int, message_id: int | None) -> str | None:
    """Only supergroups have links to their messages."""
    inner = -chat_id - 10**12
    if inner <= 0 or message_id is None:
        return None
    return f"https://t.me/c/{inner}/{f'{topic}/' if topic else ''}{message_id}"


def spelt_out(label: str, url: str) -> str:
    """The label is HTML."""
    return f"{label}: {_to_copy(url)}"


def replace_bad_links(text: str, instead: Callable[[str, str], str]) -> str:
    """`instead` is given each one's label and address."""

    def checked(link: re.Match[str]) -> str:
        url = html.unescape(link[1])
        return link[0] if is_linkable(url) else instead(link[2], url)

    return _LINK.sub(checked, text)


def _to_copy(url: str) -> str:
    return f"<code>{html.escape(url, quote=False)}</code>"
