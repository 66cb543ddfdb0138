"""Log-in links. Each is made as it is sent, so it never lies in the outbox."""

from abc import abstractmethod
from datetime import timedelta

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.access.accounts import dashboard_link
from games.access.links import LIFETIME
from games.models import Player
from games.refused import Refused
from telegram_bot.models import Delivery, Priority
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.messages.admins import AdminRefresh
from telegram_bot.outbox.queuing import REPLY_LIFETIME, OncePerChat, queue
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.links import address_markup
from telegram_bot.screens.markup import Screen, escape, paragraphs

_LOOK_AGAIN_IN = timedelta(seconds=0.5)


class LinkMessage(OncePerChat, frozen=True):
    """It is for the person whose private chat it goes to, so a group can never be sent one."""

    @abstractmethod
    def link_for(self, player: Player) -> str:
        """Raises Refused if they may have none."""

    def prepare(self, chat_id: int) -> SendScreen | None:
        if (player := Player.objects.filter(telegram_id=chat_id).first()) is None:
            return None
        with translation.override(player_language(player)):
            try:
                return SendScreen(chat_id, _link_screen(self.link_for(player)))
            except Refused as refusal:
                return SendScreen(chat_id, Screen(escape(refusal)))


class DashboardLink(LinkMessage, frozen=True):
    tag = "dashboard_link"
    # The chats whose admins are being looked up, and how many more times it waits for them.
    asked: tuple[int, ...] = ()
    patience: int = 20

    def link_for(self, player: Player) -> str:
        return dashboard_link(player)

    def prepare(self, chat_id: int) -> SendScreen | None:
        unanswered = Delivery.objects.filter(chat_id__in=self.asked, kind=AdminRefresh.tag)
        if not (self.patience and unanswered.exists()):
            return super().prepare(chat_id)
        again, soon = DashboardLink(self.asked, self.patience - 1), timezone.now() + _LOOK_AGAIN_IN
        queue([again.to(chat_id, Priority.REPLY, due_at=soon, lifetime=REPLY_LIFETIME)])
        return None


def _link_screen(link: str) -> Screen:
    text = _("This link logs you in. It works once, for %(minutes)d minutes. Do not share it.")
    local = _("It opens only on the computer that runs me, until my operator sets PUBLIC_URL.")
    return Screen(
        paragraphs(
            [text % {"minutes": LIFETIME // timedelta(minutes=1)}],
            [address_markup(link)],
            ["" if settings.PUBLIC_URL else local],
        )
    )
