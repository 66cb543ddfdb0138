"""Playing under Telegram's flood limits, where a step may have to wait to be posted."""

from random import Random
from typing import NamedTuple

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


class GlancingParty(PacedParty):
    """Each looks at their phone at random, `thinking` seconds apart on average, but in time.

    So the first votes come quickly, and the last keep everyone waiting.
    """

    chance: Random

    def press_all(self, presses):
        self.await_step()
        presses, answers, waited = list(presses), [], 0
        latest = 0.9 * self.loaded.setup.turn_seconds
        looks = {
            user: min(self.chance.expovariate(1 / self.thinking), latest) for user, _ in presses
        }
        for user, label in sorted(presses, key=lambda press: looks[press[0]]):
            self.bot.wait(looks[user] - waited)
            waited = looks[user]
            answers += Party.press_all(self, [(user, label)])
        self.await_step()
        return answers


def paced_party(bot, size):
    plain = bot.party(size, supergroup=True, bot_is_admin=True)
    party = PacedParty(bot, plain.group, plain.users).start()
    party.await_step()
    return party


def group_calls(bot, party):
    """Those that spend its budget, as a lookup does not."""
    calls = (call for call in bot.tg.calls if not call.method.startswith("get"))
    return [call for call in calls if call.chat_id == party.group.id]


class Noise(NamedTuple):
    """What a game cost its group."""

    calls: int
    calls_from_the_deal: int
    floods: int
    # Of the bot's messages once it is over, blank lines and captions included.
    lines_left: int
    pin_notices: int


def noise_of_a_game(bot, pace, thinking, size=7, quests=REFERENCE_GAME, seed=None):
    """From the first Join on, presses are `thinking` seconds apart or, with a seed, at random."""
    plain = bot.party(size, supergroup=True, bot_is_admin=True)
    party = (PacedParty if seed is None else GlancingParty)(bot, plain.group, plain.users)
    party.thinking, party.chance = thinking, Random(seed)
    party.open(pace)
    before_the_deal = len(group_calls(bot, party))
    party.press(party.users[0], "Start game")
    party.await_step()
    party.play(quests)
    calls = group_calls(bot, party)
    return Noise(
        calls=len(calls),
        calls_from_the_deal=len(calls) - before_the_deal,
        floods=sum(call.status == 429 for call in calls),
        lines_left=sum(len(each.text.splitlines()) for each in party.group.bot_messages),
        pin_notices=sum("pinned_message" in (each.service or ()) for each in party.group.history),
    )
