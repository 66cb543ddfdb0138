from abc import abstractmethod
from dataclasses import dataclass

from telegram import Bot, ForumTopic

from games.services.people.topics import LONGEST_NAME, name_topic
from telegram_bot.client.errors import Failure
from telegram_bot.outbox.calls import ApiCall


@dataclass(frozen=True)
class CreateTopic(ApiCall[ForumTopic]):
    """Makes a forum's topic for a table."""

    name: str

    @abstractmethod
    def give(self, topic: int | None) -> None:
        """None if Telegram would not make one."""

    async def make(self, bot: Bot) -> ForumTopic:
        return await bot.create_forum_topic(self.chat_id, self.name[:LONGEST_NAME])

    def succeeded(self, result: ForumTopic) -> None:
        self.give(result.message_thread_id)
        name_topic(self.chat_id, result.message_thread_id, result.name)

    def failed(self, failure: Failure) -> None:
        self.give(None)
