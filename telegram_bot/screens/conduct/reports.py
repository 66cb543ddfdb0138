from django.utils.translation import gettext as _

from games.access.links import site_url
from games.conduct.models import Report
from games.wording.names import left_to_right
from telegram_bot.screens.conduct.bans import person_markup
from telegram_bot.screens.markup import Button, Screen, bold, paragraphs, users_words
from telegram_bot.screens.seat.where import open_buttons


def report_screen(report: Report) -> Screen:
    """For an admin. It tells nothing of the game but its number and the step's."""
    heading = _("Report from %(group)s") % {"group": bold(users_words(report.group.title))}
    who = _("%(reporter)s reported %(name)s.") % {
        "reporter": person_markup(report.reporter),
        "name": person_markup(report.player),
    }
    words = report.words and f"<blockquote>{users_words(report.words)}</blockquote>"
    caution = _("This was said in private, and may give a role away. Keep it to yourself.")
    command = left_to_right(f"<code>/ban #{report.player_id}</code>")
    to_ban = _("To ban them, send %(command)s in the group.") % {"command": command}
    text = paragraphs(
        ["🚩 " + heading, who, _occasion(report), words],
        [caution if report.may_hold_a_secret else "", "" if report.player.is_forgotten else to_ban],
    )
    message = (
        [Button(_("Open the message"), url=report.message_link)] if report.message_link else []
    )
    site = (
        [Button(_("On the dashboard"), url=site_url() + report.game_path)] if report.game_id else []
    )
    return Screen(text, [message, open_buttons(report.step_link), site])


def _occasion(report: Report) -> str:
    if report.game_id is None:
        return ""
    text = _("Game %(game)d, step %(step)d") if report.step else _("Game %(game)d, in the lobby")
    return text % {"game": report.game_id, "step": report.step}
