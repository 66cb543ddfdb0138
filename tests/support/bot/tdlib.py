"""TDLib's parser, with which Telegram reads our messages. Never create a client: it dials out."""

import json
from functools import cache
from typing import NamedTuple

from tdjson import td_execute

from telegram_bot.handlers.registry import COMMANDS

MOST_ENTITIES = 100
# Telegram looks for nothing tappable inside these.
LITERAL = {"Code", "Pre", "PreCode", "TextUrl", "MentionName"}
# A time of day, which is a link only under a video.
HARMLESS = {"MediaTimestamp"}
# Pages whose address the bot writes out.
OWN_PATHS = ("/enter/?key=",)


class Entity(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    def overlaps(self, other):
        return self.start < other.end and other.start < self.end


def execute(method, **arguments):
    reply = json.loads(td_execute(json.dumps({"@type": method, **arguments}).encode()))
    if reply["@type"] == "error":
        raise ValueError(reply["message"])
    return reply


execute("setLogVerbosityLevel", new_verbosity_level=0)


def _entities(text, reply):
    units = text.encode("utf-16-le")
    for each in reply["entities"]:
        start, end = each["offset"], each["offset"] + each["length"]
        kind = each["type"]["@type"].removeprefix("textEntityType")
        yield Entity(kind, units[2 * start : 2 * end].decode("utf-16-le"), start, end)


def parse(html):
    """The plain text, and the entities that its tags make. Raises ValueError as Telegram would."""
    reply = execute("parseTextEntities", text=html, parse_mode={"@type": "textParseModeHTML"})
    return reply["text"], list(_entities(reply["text"], reply))


def tappable(text):
    """What Telegram makes of plain text by itself."""
    found = _entities(text, execute("getTextEntities", text=text))
    return [each for each in found if each.kind not in HARMLESS]


@cache
def faults_in(html, bot_username):
    try:
        text, marked = parse(html)
    except ValueError as error:
        return [str(error)]
    literal = [each for each in marked if each.kind in LITERAL]
    names = [each for each in marked if each.kind == "Italic"]
    found = [each for each in tappable(text) if not any(map(each.overlaps, literal))]
    faults = [
        f"{each.text} becomes a {each.kind}"
        for each in found
        if not _is_the_bots_own(each.text, bot_username) or any(map(each.overlaps, names))
    ]
    if html.count("<a ") > sum(each.kind in {"TextUrl", "MentionName"} for each in marked):
        faults.append("A link is dropped")
    if len(marked) + len(found) > MOST_ENTITIES:
        faults.append(f"{len(marked) + len(found)} entities")
    return faults


def _is_the_bots_own(text, bot_username):
    command = text.removesuffix(f"@{bot_username}")
    is_command = command.startswith("/") and command[1:] in COMMANDS
    return is_command or not command or any(path in text for path in OWN_PATHS)


def faults_in_calls(tg):
    """Over every message, caption and edit that the stand-in was sent."""
    calls = (call for call in tg.calls if call.params.text("parse_mode") == "HTML")
    texts = {call.params.text("text") or call.params.text("caption") for call in calls}
    return {html: faults for html in texts if (faults := faults_in(html, tg.bot_username))}
