"""Which game a private message is about, and the way to it."""

import re
from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.wording.lists import listed
from games.wording.names import inert, isolated, left_to_right, shortened
from telegram_bot.screens.markup import Button, Screen, bold, button, escape, paragraphs

# With the rest of a button's data, it must fit in 64 bytes.
_SHORT_ARGUMENT = re.compile(r"\w{1,14}", re.ASCII)
MOST_CHOICES = 50
TITLE_ON_BUTTON = 20


def place_name(game: GameFacts, longest_title: int | None = None) -> str:
    """Plain text. Empty for a game against computers in private."""
    if game.group_title is None:
        return ""
    title = shortened(game.group_title, longest_title) if longest_title else game.group_title
    parts = [title, topic_label(game)] if game.topic else [title]
    return " › ".join(isolated(inert(part)) for part in parts)


def topic_label(game: GameFacts) -> str:
    return game.topic_name or _("Topic %(number)d") % {"number": game.topic}


def where_line(game: GameFacts) -> str:
    place = place_name(game)
    return place and _("Game in %(group)s") % {"group": bold(escape(place))}


def open_buttons(step_link: str | None) -> list[Button]:
    return [Button(_("Open the game"), url=step_link)] if step_link else []


def choice_screen(command: str, argument: str, games: Sequence[GameFacts]) -> Screen:
    """Each button sends the command again, for one game."""
    value = f"{command}+{argument}" if _SHORT_ARGUMENT.fullmatch(argument) else command
    labels = [place_name(game, TITLE_ON_BUTTON) or "🤖 " + _("Game in this chat") for game in games]
    uses = Counter(labels)
    rows = [
        [button(label if uses[label] == 1 else f"{label} · {_players(game)}", "which", game, value)]
        for game, label in zip(games, labels, strict=True)
    ]
    text = _("Which game is %(command)s for?") % {"command": _spelt(command)}
    return Screen(paragraphs([text]), rows[-MOST_CHOICES:])


def chosen_screen(command: str, game: GameFacts) -> Screen:
    where = where_line(game) or _("Game in this chat")
    return Screen(paragraphs([f"{_spelt(command)} · {where}"]))


def _spelt(command: str) -> str:
    """Not to be tapped: that would send it again."""
    return left_to_right(inert(f"/{command}"))


def _players(game: GameFacts) -> str:
    """What tells apart two groups of the same name."""
    return listed(isolated(name) for name in list(game.names)[:3])
