"""Who is asking. Only Telegram's signature says so: never a cookie, and never the address."""

import hmac
import time
from dataclasses import dataclass
from urllib.parse import parse_qsl

import msgspec
from django.conf import settings
from telegram import User

from games.models import Player
from telegram_bot.outbox.lookups.findings import NOTHING_YET, Findings
from telegram_bot.screens.languages import player_language, spoken

# Whoever copies initData is that person until then, and opening the table again renews it.
LIFETIME_SECONDS = 6 * 60 * 60
_CLOCKS_AGREE_WITHIN = 60
_LONGEST = 4096


class _SignedUser(msgspec.Struct):
    id: int
    first_name: str = ""
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None


@dataclass(frozen=True)
class Visitor:
    """They may never have played, and looking stores nothing about them."""

    user: User
    signed_at: int
    # A group that Telegram has just confirmed them to be in.
    member_of: int | None = None
    # What Telegram has said for their tap.
    findings: Findings = NOTHING_YET

    @property
    def id(self) -> int:
        return self.user.id

    @property
    def is_fresh(self) -> bool:
        return -_CLOCKS_AGREE_WITHIN <= time.time() - self.signed_at < LIFETIME_SECONDS

    def stored_player(self) -> Player | None:
        return Player.objects.filter(telegram_id=self.id).first()

    def language(self, player: Player | None = None) -> str:
        here = spoken(self.user.language_code)
        if player is None:
            return here or settings.LANGUAGE_CODE
        return player.language or here or player_language(player)


def signed_visitor(authorization: bytes) -> Visitor | None:
    """From `tma <initData>`. The caller checks that they are fresh."""
    scheme, _space, init_data = authorization.partition(b" ")
    token = settings.TELEGRAM_BOT_TOKEN
    if not token or scheme != b"tma" or len(init_data) > _LONGEST:
        return None
    try:
        pairs = parse_qsl(init_data.decode(), keep_blank_values=True, errors="strict")
        fields = dict(pairs)
        if len(fields) < len(pairs) or not _is_signed(fields, token):
            return None
        user = msgspec.json.decode(fields["user"], type=_SignedUser)
        return Visitor(User(is_bot=False, **msgspec.structs.asdict(user)), int(fields["auth_date"]))
    except (KeyError, ValueError, msgspec.DecodeError):
        return None


def signature_of(fields: dict[str, str], token: str) -> str:
    lines = [f"{name}={value}" for name, value in sorted(fields.items()) if name != "hash"]
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    return hmac.digest(key, "\n".join(lines).encode(), "sha256").hex()


def _is_signed(fields: dict[str, str], token: str) -> bool:
    # With these inside a field, the same signed text could be cut into other fields.
    if any("\n" in name + value or "=" in name for name, value in fields.items()):
        return False
    return hmac.compare_digest(fields["hash"].encode(), signature_of(fields, token).encode())
