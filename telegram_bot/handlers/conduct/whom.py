"""Whom a command is about: by mention, by name, or by reply."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.conduct.services.naming import is_exact, only_one, people_named
from games.models import Player
from games.refused import Refused
from games.wording.names import LONGEST, inert, isolated, shortened
from telegram_bot.client import identity
from telegram_bot.handlers.requests import Command, player_for


def person_meant(
    command: Command, among: QuerySet[Player], *, usage: str, unknown: str
) -> tuple[Player, str]:
    """With the rest of what was typed. Only a name must be that of someone `among` these."""
    mentioned, typed = command.mention
    if mentioned and not mentioned.is_bot:
        return player_for(mentioned), typed
    named, rest = people_named(typed, among) if typed else ([], "")
    if command.replied_to and not is_exact(typed):
        author = player_for(command.replied_to)
        if named and author not in named:
            text = _("You replied to %(author)s, but named %(name)s. Do one or the other.")
            raise Refused(text % {"author": _plain(author), "name": _plain(named[0])})
        return author, rest
    if named:
        return only_one(named), rest
    if typed.casefold().split()[:1] == [f"@{identity.username.casefold()}"] or _replies_to_nobody(
        command
    ):
        raise Refused(_("That is a bot, a channel or an anonymous admin. Choose a person."))
    raise Refused(unknown if typed else usage)


def _replies_to_nobody(command: Command) -> bool:
    original = command.message.reply_to_message
    is_reply = original is not None and not original.forum_topic_created
    return is_reply and not command.is_private and command.replied_to is None


def _plain(player: Player) -> str:
    return isolated(inert(shortened(player.name, LONGEST)))


def stranger_text() -> str:
    return _("I know nobody by that name from this group's games. Reply to their message instead.")
