"""What the bot does when a game's core calls."""

from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.services.hooks import Hooks
from telegram_bot.models import Priority
from telegram_bot.outbox import erasure
from telegram_bot.outbox.lookups import admission
from telegram_bot.outbox.messages.admins import AdminRefresh
from telegram_bot.outbox.queuing import REPLY_LIFETIME, queue


class OutboxHooks(Hooks):
    def erasing(self, player: Player) -> None:
        erasure.forget(player)

    def sitting_down(self, loaded: LoadedGame, player: Player) -> None:
        admission.require_welcome(loaded, player)

    def dealing(self, loaded: LoadedGame) -> None:
        admission.look_at_table(loaded)

    def admins_wanted(self, group: Group) -> None:
        if group.chat_id and not group.is_private:
            queue([AdminRefresh().to(group.chat, Priority.LOOKUP, lifetime=REPLY_LIFETIME)])
