"""A group admin's way to the site."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.access.accounts import account_of
from games.access.adminships import confirming
from games.refused import Refused
from telegram_bot.client import identity
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import Where, command, linked_id, on_start_link
from telegram_bot.handlers.requests import Command
from telegram_bot.models import Priority
from telegram_bot.outbox.messages.dashboard import DashboardLink
from telegram_bot.outbox.queuing import REPLY_LIFETIME, queue
from telegram_bot.screens.markup import Button, Screen

# Each costs a call to Telegram for every group that is asked about.
LINKS_A_MINUTE = 3


@command("dashboard", gettext_lazy("Log in to see this group’s history"), menu=Where.ADMINS)
def dashboard(command: Command) -> None:
    if command.is_private:
        send_link(command, "")
        return
    if not command.is_admin:
        raise Refused(_("Only a group admin can do that."))
    if command.user:
        confirming.confirm(account_of(command.player), command.group)
        queue([DashboardLink().to(command.user.id, Priority.REPLY, lifetime=REPLY_LIFETIME)])
    if command.user and command.player.reachable:
        command.reply(_("I have sent you a log-in link in private."))
    else:
        # An anonymous admin, or one to whom the bot may be unable to write first.
        url = identity.start_link(f"dashboard-{command.group.pk}")
        text = _("A group admin can get a log-in link from me in private.")
        command.reply(Screen(text, [[Button(_("Get my link"), url=url)]]))


@on_start_link("dashboard")
def send_link(command: Command, group: str) -> None:
    if not throttle.allows(throttle.EVERY_CHAT, command.chat.id, "dashboard", LINKS_A_MINUTE):
        raise Refused(_("Not so often, please. Try again in a minute."))
    asked = confirming.ask_about(account_of(command.player), linked_id(group))
    link = DashboardLink(tuple(each.chat for each in asked))
    queue([link.to(command.chat.id, Priority.REPLY, lifetime=REPLY_LIFETIME)])
