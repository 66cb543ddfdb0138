"""The commands and buttons that the bot knows."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from typing import TYPE_CHECKING, TypeVar

from telegram_bot.handlers.requests import Answer, Command, Press

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Where(Flag):
    GROUP = auto()
    PRIVATE = auto()
    ANYWHERE = GROUP | PRIVATE
    # For `menu`: in a group's /help, and not in the menu that every player sees.
    ADMINS = auto()


CommandHandler = TypeVar("CommandHandler", bound=Callable[[Command], object])
PressHandler = Callable[[Press], Answer | str]
LinkHandler = Callable[[Command, str], None]


@dataclass(frozen=True)
class CommandEntry:
    handle: Callable[[Command], object]
    # Its line in the command menu; None keeps it out of the menu.
    about: "StrPromise | None"
    where: Where
    menu: Where
    # In private it can be about any of the sender's games, not only one that is played there.
    any_game: bool


COMMANDS: dict[str, CommandEntry] = {}
PRESSES: dict[str, PressHandler] = {}
START_LINKS: dict[str, LinkHandler] = {}
# Handlers that write nothing before they might refuse, so a run of them needs no savepoints.
MOVES: set[str] = set()
# How often a minute one person may press a button that makes the bot post or edit.
LIMITS: dict[str, int] = {}


def command(
    name: str,
    about: "StrPromise | None" = None,
    *,
    where: Where = Where.ANYWHERE,
    menu: Where | None = None,
    any_game: bool = False,
) -> Callable[[CommandHandler], CommandHandler]:
    """A handler replies, or raises Refused, which undoes its work and tells the sender why."""

    def register(handle: CommandHandler) -> CommandHandler:
        COMMANDS[name] = CommandEntry(handle, about, where, menu or where, any_game)
        return handle

    return register


def on_press(
    *actions: str, move: bool = False, most: int = 0
) -> Callable[[PressHandler], PressHandler]:
    """A handler returns the private answer, or raises Refused."""

    def register(handle: PressHandler) -> PressHandler:
        PRESSES.update(dict.fromkeys(actions, handle))
        MOVES.update(actions if move else ())
        LIMITS.update(dict.fromkeys(actions, most))
        return handle

    return register


def on_start_link(name: str) -> Callable[[LinkHandler], LinkHandler]:
    """For `/start NAME-VALUE` in private. A handler is given the value, which anyone can type."""

    def register(handle: LinkHandler) -> LinkHandler:
        START_LINKS[name] = handle
        return handle

    return register


def linked_id(value: str) -> int:
    """The id that a start link names. 0 is nobody's."""
    return int(value) if value.isascii() and value.isdigit() and len(value) < 16 else 0


def commands_for(where: Where) -> dict[str, str]:
    """The description of each command that is offered there."""
    return {
        name: str(each.about)
        for name, each in COMMANDS.items()
        if each.about and where in each.menu
    }
