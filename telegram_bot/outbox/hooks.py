"""What the bot does when a game's core calls."""

from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.services.hooks import Hooks
from telegram_bot.models import Priority
from telegram_bot.outbox import erasure
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.lookups import admission
from telegram_bot.outbox.messages.admins import AdminRefresh
from telegram_bot.outbox.messages.replies import say
from telegram_bot.outbox.queuing import REPLY_LIFETIME, queue
from telegram_bot.screens.languages import group_language
from telegram_bot.screens.markup import Screen


class OutboxHooks(Hooks):
    def erasing(self, player: Player) -> None:
        erasure.forget(player)

    def sitting_down(self, loaded: LoadedGame, player: Player) -> None:
        admission.require_welcome(loaded, player)

    def dealing(self, loaded: LoadedGame) -> None:
        admission.look_at_table(loaded)

    def computers_held_up(self, loaded: LoadedGame) -> None:
        assert loaded.game.group is not None
        chat_id, topic = place_of(loaded.game)
        with translation.override(group_language(loaded.game.group)):
            text = _(
                "The computer players cannot move, because of a fault on my side. "
                "Please tell whoever runs this bot. The game goes on once it is mended."
            )
        say(chat_id, Screen(text), topic=topic, lifetime=None)

    def admins_wanted(self, group: Group) -> None:
        if group.chat_id and not group.is_private:
            queue([AdminRefresh().to(group.chat, Priority.LOOKUP, lifetime=REPLY_LIFETIME)])
