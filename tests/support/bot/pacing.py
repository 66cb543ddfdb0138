"""Playing under Telegram's flood limits, where a step may have to wait to be posted."""

from tests.support.bot.chat import Party

# Rejections and Fails for each quest: the shape of the average real game.
REFERENCE_GAME = ((0, 0), (1, 0), (1, 1), (1, 0))


class PacedParty(Party):
    """Players who answer `thinking` seconds after a step reaches them, one after another."""

    thinking = 0

    def press_all(self, presses):
        if self.game_id:
            self.await_step()
        answers = []
        for press in presses:
            answers += super().press_all([press])
            self.bot.wait(self.thinking)
        self.await_step()
        return answers

    def play(self, quests):
        for rejections, fails in quests:
            for _ in range(rejections):
                self.reject()
            self.quest(fails)
        self.assassinate(hit=False)
        self.bot.wait(minutes=5)

    def await_step(self):
        while self.loaded.is_playing and not self.loaded.game.deadline:
            self.bot.wait(0.5)


def paced_party(bot, size):
    plain = bot.party(size, supergroup=True, bot_is_admin=True)
    party = PacedParty(bot, plain.group, plain.users).start()
    party.await_step()
    return party


def group_calls(bot, party):
    return [call for call in bot.tg.calls if call.chat_id == party.group.id]
