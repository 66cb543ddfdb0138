"""Someone who takes the lesson in their private chat, and does as its hints say."""

import re

from games.models import Game
from games.models.loaded_game import LoadedGame


class Learner:
    def __init__(self, bot, name="Uma", **how):
        self.bot, self.user = bot, bot.tg.user(name, **how)
        self.chat = self.user.chat
        # The text of each message that they have acted on, and how often they have pressed.
        self.read, self.taps = [], 0
        bot.settle()

    @property
    def loaded(self):
        return LoadedGame.read(Game.objects.filter(group__chat_id=self.user.id).latest("pk").pk)

    def say(self, text):
        return self.bot.say(self.user, self.chat, text)

    def press(self, label):
        self.taps += 1
        return self.bot.press(self.user, self.chat.last, label)

    def play(self, until="🏆"):
        """Until the newest message says that. No time passes, so nothing may wait for any."""
        for _ in range(60):
            message = self.chat.last
            if until in message.text:
                return message
            self.read.append(message.text)
            for label in self._choice(message):
                self.press(label)
        raise AssertionError("Stuck")

    def _choice(self, message):
        labels, hint = " ".join(message.labels), message.text.rpartition("💡")[2]
        if "Propose" in labels:
            size = int(re.search(r"press (\d) names", message.text)[1])
            others = [seat.name for seat in self.loaded.seats if seat.player.is_computer]
            others.sort(key=lambda name: name not in hint)
            return [self.user.name, *others[: size - 1], "Propose"]
        if "Approve" in labels:
            return ["Reject" if "Reject" in hint else "Approve"]
        return ["Success" if "Success" in labels else "Continue"]
