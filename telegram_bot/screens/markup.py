"""The pieces that every screen is made of. Screens are Telegram HTML; pop-ups are plain text."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from html import escape as html_escape

import msgspec
from django.utils.translation import get_language_bidi
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from games.models import Seat
from games.names import LONGEST, SHORTEST, isolated, shortened
from games.table import Table
from games.wording.lists import listed
from games.wording.outcomes import Naming

POPUP_LENGTH = 200
MESSAGE_LENGTH = 4096


class Button(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    data: str | None = None
    url: str | None = None
    # "success", "danger" or "primary"
    style: str | None = None


class Screen(msgspec.Struct, frozen=True):
    text: str
    rows: list[list[Button]] = []

    def keyboard(self) -> InlineKeyboardMarkup | None:
        rows = [
            [
                InlineKeyboardButton(each.label, each.url, each.data, style=each.style)
                for each in row
            ]
            for row in self.rows
            if row
        ]
        return InlineKeyboardMarkup(rows) if rows else None

    def digest(self) -> str:
        return hashlib.blake2b(msgspec.json.encode(self), digest_size=16).hexdigest()


def button(
    label: str,
    action: str,
    table: Table | None = None,
    value: object = "",
    style: str | None = None,
) -> Button:
    """Every member can read a button's data, and forge it: it holds no secret and no authority."""
    game, step = (table.game.pk, table.step) if table else (0, 0)
    edition = f".{table.game.edition}" if table and table.game.edition else ""
    return Button(label, f"{action}:{game}{edition}:{step}:{value}", style=style)


def ticked(label: object, on: bool) -> str:
    return f"✅ {label}" if on else str(label)


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    every = list(buttons)
    return [every[start : start + width] for start in range(0, len(every), width)]


def escape(text: object) -> str:
    return html_escape(str(text), quote=False)


def bold(text: object) -> str:
    return f"<b>{text}</b>"


def paragraphs(*blocks: Iterable[str]) -> str:
    texts = ("\n".join(map(_directed, filter(None, block))) for block in blocks)
    return "\n\n".join(filter(None, texts))


def _directed(line: str) -> str:
    """A line runs the way of its first letter, and a row of names and figures has none."""
    unmarked = not line.startswith(("<pre>", "\u200f"))
    return f"\u200f{line}" if unmarked and get_language_bidi() else line


def name_markup(name: str) -> str:
    return f"<i>{escape(isolated(name))}</i>"


def mention(seat: Seat) -> str:
    if seat.player.telegram_id is None:
        return name_markup(seat.name)
    return f'<a href="tg://user?id={seat.player.telegram_id}">{escape(isolated(seat.name))}</a>'


def naming(seats: Sequence[Seat]) -> Naming:
    return lambda positions: listed(name_markup(seats[each].name) for each in positions)


def moment_markup(moment: datetime) -> str:
    """In the reader's own zone, with a countdown. Old clients show the words inside the tags."""
    unix, utc = int(moment.timestamp()), moment.astimezone(UTC)
    return (
        f'<tg-time unix="{unix}" format="wt">{utc:%H:%M} UTC</tg-time> '
        f'(<tg-time unix="{unix}" format="r">{utc:%Y-%m-%d}</tg-time>)'
    )


def telegram_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def fits_message(html: str) -> bool:
    return telegram_length(re.sub("<[^>]*>", "", html)) <= MESSAGE_LENGTH


def fit_popup(seats: Sequence[Seat], write: Callable[[Naming], str]) -> str:
    """Write a pop-up with the longest names that let it fit."""
    for length in (*range(LONGEST + 2, SHORTEST - 1, -1), 6, 4):
        names = [shortened(seat.name, length) for seat in seats]
        if len(set(names)) < len(names) or length < SHORTEST:
            # Cut this short, only the seat numbers of /history tell them apart.
            names = [f"{number}.{name}" for number, name in enumerate(names, 1)]
        text = write(_plain_naming(names))
        if telegram_length(text) <= POPUP_LENGTH:
            break
    return text


def _plain_naming(names: list[str]) -> Naming:
    return lambda positions: listed(isolated(names[each]) for each in positions)
