from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.conduct.models import Ban
from games.conduct.services.naming import numbered
from games.conduct.services.terms import reason_text, time_left_text
from games.models import Player
from games.wording.names import LONGEST, shortened
from telegram_bot.screens.markup import (
    Screen,
    bold,
    escape,
    fits_message,
    folded,
    name_markup,
    paragraphs,
    users_words,
)

BANS_LISTED = 40
REASON_IN_LIST = 50


def person_markup(player: Player) -> str:
    return name_markup(shortened(player.name, 2 * LONGEST))


def banned_screen(ban: Ban, *, is_change: bool, keeps_seat: bool) -> Screen:
    text = (
        _("The ban on %(name)s is changed.")
        if is_change
        else _("%(name)s is banned from this group's games.")
    )
    lines = [
        "🚫 " + text % {"name": person_markup(ban.player)},
        _length_text(ban),
        reason_text(users_words(ban.reason)) if ban.reason else "",
    ]
    kept = _("They keep their seat in a game in which you may be their opponent.")
    return Screen(paragraphs(lines, [kept if keeps_seat else ""]))


def unbanned_screen(player: Player, but: str = "") -> Screen:
    text = _("%(name)s may play here again.") % {"name": person_markup(player)}
    return Screen(paragraphs([text], [but]))


def bans_screen(newest: Sequence[Ban], count: int) -> Screen:
    if not count:
        return Screen(paragraphs([_("Nobody is banned here.")], [how_to_ban()]))
    people = numbered(ban.player for ban in newest)
    lines = [_line(ban, person) for ban, person in zip(newest, people, strict=True)]
    more = _("The dashboard lists the other %(count)d.") % {"count": count - len(newest)}
    text = paragraphs(
        [bold(_("Banned here: %(count)d") % {"count": count}), folded(paragraphs(lines))],
        [
            more if count > len(newest) else "",
            _("To lift a ban, send /unban and a name or number."),
        ],
    )
    return Screen(text) if fits_message(text) else bans_screen(newest[:-1], count)


def how_to_ban() -> str:
    return _(
        "Reply to someone with /ban, or name them. A length and a reason may follow: "
        "/ban Sam 2 days spam"
    )


def _line(ban: Ban, person: str) -> str:
    reason = ban.reason and users_words(shortened(ban.reason, REASON_IN_LIST))
    length = time_left_text(ban.until) if ban.until else _("no end")
    return " · ".join(filter(None, [escape(person), length, reason]))


def _length_text(ban: Ban) -> str:
    if ban.until is None:
        return _("It lasts until /unban.")
    return _("Time left: %(length)s.") % {"length": time_left_text(ban.until)}
