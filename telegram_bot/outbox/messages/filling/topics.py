from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _

from games.waiting import second_tables
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.messages.topics import CreateTopic


class SecondTopic(AboutGame, frozen=True):
    """A topic for those who missed this game."""

    tag = "second_topic"

    def prepare(self, chat_id: int) -> "CreateSecondTopic | None":
        loaded, _told = self.read()
        if (number := second_tables.number_of_new_topic(loaded)) is None:
            return None
        with translation.override(loaded.group_language):
            name = "Avalon · " + _("Table %(number)s") % {"number": number}
        return CreateSecondTopic(chat_id, name, self.game_id)


@dataclass(frozen=True)
class CreateSecondTopic(CreateTopic):
    game_id: int

    def give(self, topic: int | None) -> None:
        second_tables.give_topic(self.game_id, topic)
