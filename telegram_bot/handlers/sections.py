"""The order of the commands, in /help and in the command menu."""

from django.utils.translation import gettext as _

from telegram_bot.handlers.registry import Where, commands_for
from telegram_bot.screens.guides import HelpSection

_FIRST = {
    Where.GROUP: "newgame status history rules",
    Where.PRIVATE: "games status myrole rules learn",
}


def sections_for(where: Where) -> list[HelpSection]:
    for_admins = (_("For the group's admins"), list(commands_for(Where.ADMINS).items()))
    is_shown = where is Where.GROUP and for_admins[1]
    return [*_for_everyone(where), *([for_admins] if is_shown else [])]


def _for_everyone(where: Where) -> list[HelpSection]:
    """Each command once, under the first heading that names it, and else under the last."""
    left = commands_for(where)
    headings = {
        _("Most used"): _FIRST[where],
        _("In a game"): "newgame join begin myrole history claim",
        _("Waiting and leaving"): "nextgame extend pause resume leave kick report cancel",
        _("Results and leagues"): "review stats top league standings result organise",
        _("Settings and more"): " ".join(["settings notify privacy forgetme", *left]),
    }
    sections = (
        (heading, [(name, left.pop(name)) for name in names.split() if name in left])
        for heading, names in headings.items()
    )
    return [(heading, commands) for heading, commands in sections if commands]


def menu_for(where: Where) -> list[tuple[str, str]]:
    return [command for _heading, commands in _for_everyone(where) for command in commands]
