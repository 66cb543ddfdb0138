"""Telegram's HTML dialect: a few tags, four named entities, and no forgiveness."""

import re
import sys
from dataclasses import dataclass, field

from telegram_standin.protocol.errors import ApiError, Json, bad_request
from telegram_standin.protocol.links import fault_in, tappable_spans

_ENTITY_TYPES = {
    "a": "text_link", "b": "bold", "strong": "bold", "i": "italic", "em": "italic",
    "u": "underline", "ins": "underline", "s": "strikethrough", "strike": "strikethrough",
    "del": "strikethrough", "span": "spoiler", "tg-spoiler": "spoiler", "code": "code",
    "pre": "pre", "blockquote": "blockquote", "tg-emoji": "custom_emoji", "tg-time": "date_time",
}  # fmt: skip
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_ATTRIBUTE = re.compile(r"""\s*([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_NAME = re.compile(r"</?([^\s>]*)")
_TAG_END = re.compile(r"\s*>")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_MOST_ENTITIES = 100


@dataclass(slots=True)
class Formatted:
    """Plain text, and its entities with offsets in UTF-16 units."""

    text: str
    entities: list[Json] = field(default_factory=list)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parse_plain(source: str) -> Formatted:
    return _finish(source, [])


def parse_html(source: str) -> Formatted:
    text, position = "", 0
    opened: list[tuple[str, int, Json | None]] = []
    spans: list[tuple[int, int, Json]] = []
    while tag := _TAG_NAME.search(source, position):
        text += _unescape(source[position : tag.start()])
        name, position = tag[1].lower(), tag.end()
        if tag[0].startswith("</"):
            if not opened:
                raise _unparseable("Unexpected end tag", tag)
            expected, start, entity = opened.pop()
            if name and name != expected:
                detail = f', expected "</{expected}>", found "</{name}>"'
                raise _unparseable("Unmatched end tag", tag, detail)
            if entity:
                spans.append((start, len(text), entity))
        else:
            if name not in _ENTITY_TYPES and position < len(source):
                raise _unparseable(f'Unsupported start tag "{name}"', tag)
            attributes = {}
            while attribute := _ATTRIBUTE.match(source, position):
                value = attribute[2] or attribute[3] or attribute[4] or ""
                attributes[attribute[1].lower()] = _unescape(value)
                position = attribute.end()
            opened.append((name, len(text), _entity(name, attributes, tag)))
        if not (end := _TAG_END.match(source, position)):
            raise _unparseable(f"Unclosed {'end' if '</' in tag[0] else 'start'} tag", tag)
        position = end.end()
    if opened:
        reason = f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"'
        raise bad_request(f"can't parse entities: {reason}")
    return _finish(text + _unescape(source[position:]), spans)


def _entity(name: str, attributes: dict[str, str], tag: re.Match[str]) -> Json | None:
    match name:
        case "a":
            url = attributes.get("href", "")
            # Telegram keeps the text of a link it dislikes and silently drops the link.
            return None if fault_in(url) else {"type": "text_link", "url": url}
        case "span" if attributes.get("class") != "tg-spoiler":
            raise _unparseable('Tag "span" must have class "tg-spoiler"', tag)
        case "blockquote" if "expandable" in attributes:
            return {"type": "expandable_blockquote"}
        case "tg-emoji":
            if not attributes.get("emoji-id", "").isdecimal():
                raise _unparseable("Invalid custom emoji identifier specified", tag)
            return {"type": "custom_emoji", "custom_emoji_id": attributes["emoji-id"]}
        case "tg-time":
            unix, style = attributes.get("unix", ""), attributes.get("format", "")
            if not unix.isdecimal() or not _TIME_FORMAT.fullmatch(style):
                raise _unparseable("Invalid date or date format specified", tag)
            return {"type": "date_time", "unix_time": int(unix), "date_time_format": style}
    return {"type": _ENTITY_TYPES.get(name)}


def _finish(text: str, spans: list[tuple[int, int, Json]]) -> Formatted:
    """Trim the text, find commands and links in it, and count offsets as Telegram does."""
    literal = [span for span in spans if span[2]["type"] in {"text_link", "code", "pre"}]
    spans += [
        (start, end, {"type": kind})
        for start, end, kind in tappable_spans(text)
        if not any(start < until and since < end for since, until, _ in literal)
    ]
    first, last = len(text) - len(text.lstrip()), len(text.rstrip())
    entities = []
    for start, end, entity in sorted(spans, key=lambda span: (span[0], -span[1])):
        start = max(start, first)
        if inside := text[start : min(end, last)]:
            offset = utf16_length(text[first:start])
            entities.append({**entity, "offset": offset, "length": utf16_length(inside)})
    return Formatted(text[first:last], entities[:_MOST_ENTITIES])


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text)


def _character(escape: re.Match[str]) -> str:
    if escape[1]:
        return _NAMED[escape[1]]
    code = int(escape[2]) if escape[2] else int(escape[3], 16)
    return chr(code) if 0 < code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else escape[0]


def _unparseable(reason: str, tag: re.Match[str], detail: str = "") -> ApiError:
    offset = len(tag.string[: tag.start()].encode())
    return bad_request(f"can't parse entities: {reason} at byte offset {offset}{detail}")
