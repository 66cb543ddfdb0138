"""The pieces that every screen is made of. Screens are Telegram HTML; pop-ups are plain text."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from html import escape as html_escape

import msgspec
from django.utils.translation import get_language_bidi
from msgspec.structs import force_setattr
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from games.facts.public import GameFacts, SeatFacts
from games.wording.lists import labelled
from games.wording.names import LONGEST, SHORTEST, Naming, SeatNames, inert, isolated, shortened
from telegram_bot.screens.links import is_linkable, replace_bad_links, spelt_out

POPUP_LENGTH = 200
CAPTION_LENGTH = 1024
MESSAGE_LENGTH = 4096
# Telegram drops those after this, and a step's mentions and clock come last.
MOST_ENTITIES = 100
# action:game.edition:step:value
BUTTON_DATA = re.compile(r"([a-z_]+):(\d{1,15})(?:\.(\w+))?:(\d{1,9}):([\w/+-]*)", re.ASCII)
_ENTITY = re.compile(r"<[a-z]|(?<![\w</])/[a-z]")
_EMPHASIS = re.compile(r"</?[ib]>")


class Button(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    data: str | None = None
    url: str | None = None
    # "success", "danger" or "primary"
    style: str | None = None
    # Its `url` is a Mini App's. Only a private chat can have such a button.
    opens_app: bool = False

    def for_telegram(self) -> InlineKeyboardButton:
        if self.opens_app and self.url:
            return InlineKeyboardButton(self.label, web_app=WebAppInfo(self.url), style=self.style)
        return InlineKeyboardButton(self.label, self.url, self.data, style=self.style)


class Screen(msgspec.Struct, frozen=True):
    """Making one, or reading a stored one, mends whatever Telegram would refuse or drop."""

    text: str
    rows: list[list[Button]] = []

    def __post_init__(self) -> None:
        text, rows = _without_links(self, lambda url: not is_linkable(url))
        force_setattr(self, "text", _with_few_entities(text))
        force_setattr(self, "rows", rows)

    def without_link_buttons(self) -> "Screen":
        return Screen(*_without_links(self, lambda _url: True))

    def without_app_buttons(self) -> "Screen":
        return Screen(self.text, [[b for b in row if not b.opens_app] for row in self.rows])

    def keyboard(self) -> InlineKeyboardMarkup | None:
        rows = [[each.for_telegram() for each in row] for row in self.rows if row]
        return InlineKeyboardMarkup(rows) if rows else None

    def digest(self) -> str:
        return hashlib.blake2b(msgspec.json.encode(self), digest_size=16).hexdigest()


def button(
    label: str,
    action: str,
    game: GameFacts | None = None,
    value: object = "",
    style: str | None = None,
) -> Button:
    """Every member can read a button's data, and forge it: it holds no secret and no authority."""
    game_id, step = (game.id, game.step) if game else (0, 0)
    edition = f".{game.edition}" if game and game.edition else ""
    return Button(label, f"{action}:{game_id}{edition}:{step}:{value}", style=style)


def _without_links(screen: Screen, is_bad: Callable[[str], bool]) -> tuple[str, list[list[Button]]]:
    """A bad address becomes text to copy, or is left out if there is no room."""
    text = replace_bad_links(screen.text, spelt_out)
    if text != screen.text and not fits_message(text):
        text = replace_bad_links(screen.text, lambda label, _url: label)
    bad = [each for row in screen.rows for each in row if each.url is not None and is_bad(each.url)]
    for each in bad:
        longer = paragraphs([text], [spelt_out(escape(each.label), each.url or "")])
        text = longer if fits_message(longer) else text
    return text, [[each for each in row if each not in bad] for row in screen.rows]


def _with_few_entities(text: str) -> str:
    """Italics give way, then bold, to what can be tapped."""
    for tag in "ib":
        if len(_ENTITY.findall(text)) > MOST_ENTITIES:
            text = text.replace(f"<{tag}>", "").replace(f"</{tag}>", "")
    return text


def ticked(label: object, on: bool) -> str:
    return f"✅ {label}" if on else str(label)


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    every = list(buttons)
    return [every[start : start + width] for start in range(0, len(every), width)]


def escape(text: object) -> str:
    return html_escape(str(text), quote=False)


def bold(text: object) -> str:
    return f"<b>{text}</b>"


def defined(terms: Iterable[tuple[str, str]]) -> list[str]:
    return [labelled(bold(term), meaning) for term, meaning in terms]


def folded(text: str) -> str:
    """Only its first three lines show, until it is tapped."""
    return f"<blockquote expandable>{text}</blockquote>"


def paragraphs(*blocks: Iterable[str]) -> str:
    texts = ("\n".join(map(_directed, filter(None, block))) for block in blocks)
    return "\n\n".join(filter(None, texts))


def _directed(line: str) -> str:
    """A line runs the way of its first letter, and a row of names and figures has none."""
    unmarked = not line.startswith("\u200f")
    return f"\u200f{line}" if unmarked and get_language_bidi() else line


def users_words(text: str) -> str:
    """Markup for a name or title, which can neither be tapped nor disturb the text around it."""
    return escape(isolated(inert(text)))


def name_markup(name: str) -> str:
    return f"<i>{users_words(name)}</i>"


def mention(seat: SeatFacts) -> str:
    if seat.telegram_id is None:
        return name_markup(seat.name)
    return f'<a href="tg://user?id={seat.telegram_id}">{users_words(seat.name)}</a>'


def naming(seat_names: SeatNames) -> Naming:
    return seat_names.naming(name_markup)


def moment_markup(moment: datetime) -> str:
    """In the reader's own zone, with a countdown. Old clients show the words inside the tags."""
    unix, utc = int(moment.timestamp()), moment.astimezone(UTC)
    return (
        f'<tg-time unix="{unix}" format="wt">{utc:%H:%M} UTC</tg-time> '
        f'(<tg-time unix="{unix}" format="r">{utc:%Y-%m-%d}</tg-time>)'
    )


def telegram_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def visible_length(html: str) -> int:
    return telegram_length(re.sub("<[^>]*>", "", html))


def fits_message(html: str) -> bool:
    entities = len(_ENTITY.findall(_EMPHASIS.sub("", html)))
    return visible_length(html) <= MESSAGE_LENGTH and entities <= MOST_ENTITIES


def fit_popup(seat_names: SeatNames, write: Callable[[Naming], str]) -> str:
    """Write a pop-up with the longest names that let it fit."""
    for names in ever_shorter(seat_names):
        text = write(names.naming(isolated))
        if telegram_length(text) <= POPUP_LENGTH:
            break
    return text


def ever_shorter(seat_names: SeatNames) -> Iterator[SeatNames]:
    for length in (*range(LONGEST + 2, SHORTEST - 1, -1), 6, 4):
        names = _shortened(seat_names, length)
        if len(set(names)) < len(names) or length < SHORTEST:
            # Cut this short, only the seat numbers of /history tell them apart.
            names = names.rewritten(lambda seat, name: f"{seat + 1}.{name}")
        yield names


def _shortened(names: SeatNames, length: int) -> SeatNames:
    return names.rewritten(lambda _seat, name: shortened(name, length))
