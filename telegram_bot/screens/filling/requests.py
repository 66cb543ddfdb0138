"""What /nextgame answers."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Group
from games.wording.names import isolated, shortened
from telegram_bot.client import identity
from telegram_bot.screens.game.keyboards import next_game_button
from telegram_bot.screens.markup import Button, Screen, button, paragraphs

START_LINK = "nextgame"
_TITLE_ON_BUTTON = 30


def withdraw_button(group_id: int) -> Button:
    return button("🔕 " + _("Don't tell me"), "no_next_game", value=group_id)


def promise() -> str:
    return _("I will tell you in private when this group next opens a lobby or offers a seat.")


def noted_screen(group: Group, *, is_reachable: bool) -> Screen:
    """In the group, where its buttons serve everyone else too."""
    lines, rows = ["🔔 " + promise()], [[next_game_button()], [withdraw_button(group.pk)]]
    if not is_reachable:
        lines.append(_("First press <b>Let me write to you</b>."))
        link = Button("✉️ " + _("Let me write to you"), url=identity.start_link(START_LINK))
        rows.insert(0, [link])
    return Screen(paragraphs(lines), rows)


def own_requests_screen(groups: Sequence[Group]) -> Screen:
    if not groups:
        return Screen(
            _("You are waiting for no game. Send /nextgame in a group to hear of its next.")
        )
    text = _("I will tell you of the next lobby or free seat in these groups. Tap one to stop.")
    rows = [
        [button("🔕 " + isolated(shortened(each.title, _TITLE_ON_BUTTON)), "unlist", value=each.pk)]
        for each in groups
    ]
    return Screen(paragraphs(["🔔 " + text]), rows)
