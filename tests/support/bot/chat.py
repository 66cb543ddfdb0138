"""The real bot, over HTTP to the stand-in, run step by step on a clock that the test moves."""

import asyncio
import threading
from datetime import timedelta
from unittest.mock import patch

from django.db.models import Min
from django.utils import timezone
from msgspec.structs import replace

from games.facts.gathering import game_facts
from games.models import Game, Heartbeat
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.deal import Options, deal_cards
from games.services.seating import lobby
from telegram_bot.models import Delivery
from telegram_bot.outbox.planning.leagues import plan_leagues
from telegram_bot.runtime import Runtime
from telegram_bot.screens.markup import button

NAMES = ["Ann", "Bob", "Cyd", "Dev", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon"]


class RunningBot:
    def __init__(self, tg, clock):
        self.tg, self.clock = tg, clock
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.runtime = Runtime()
        self.call(self.runtime.connect())

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(120)

    def close(self):
        self.call(self.runtime.close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def settle(self):
        """Let the bot do all that it can do right now."""
        self.call(self._settle())

    async def _settle(self):
        runtime, busy = self.runtime, True
        while busy:
            while self.tg.pending_updates or not runtime.receiver.is_caught_up:
                await runtime.receiver.poll(wait=0)
            await runtime.receiver.finish()
            busy = await runtime.keep_time() | await runtime.move_computers()
            await runtime.database.background(plan_leagues)
            while True:
                self.clock.shift(0.001)
                if not (await runtime.run_waiting_command() or await runtime.sender.work()):
                    break
                await runtime.sender.finish()
            busy = busy or self.tg.pending_updates

    def wait(self, seconds=0, **length):
        """Let time pass with the bot running."""
        end = timezone.now() + timedelta(seconds=seconds, **length)
        self.settle()
        while (now := timezone.now()) < end:
            times = Game.objects.aggregate(
                *map(Min, ("deadline", "closes_at", "expires_at", "computers_move_at")),
                *map(Min, ("starts_at", "ready_until")),
            ) | Delivery.objects.aggregate(Min("due_at"))
            soonest = min(filter(None, [*times.values(), end]))
            self.clock.shift(max(soonest - now, timedelta(seconds=0.05)))
            Heartbeat.beat(Heartbeat.LISTENING, timezone.now())
            self.settle()

    def let_steps_close(self):
        """Wait out the seconds in which a slow game's complete vote or quest can be changed."""
        while closes_at := Game.objects.aggregate(at=Min("closes_at"))["at"]:
            self.wait(max((closes_at - timezone.now()).total_seconds(), 0.05))

    def be_down(self, seconds=0, **length):
        """Let time pass with the bot stopped. It comes back at the next settle()."""
        self.clock.shift(timedelta(seconds=seconds, **length))
        self.runtime.receiver.is_caught_up = False

    def say(self, user, chat, text, **how):
        """Send a message, and return the bot's newest in that chat or topic."""
        user.say(chat, text, **how)
        self.settle()
        return (how.get("topic") or chat).last

    def press(self, user, message, label):
        """Press a button, and return the text of its answer."""
        press = user.press(message, label)
        self.settle()
        self.let_steps_close()
        return press.answer.text

    def party(self, size=5, names=None, *, started=True, **group_options):
        """People in a group of their own. The first is its admin."""
        users = [self.tg.user(name, started=started) for name in names or NAMES[:size]]
        group = self.tg.group("Friends", users, **{"admins": users[:1], **group_options})
        return Party(self, group, users)


class Party:
    """Plays through the chat. It peeks at the database only to know who holds which seat."""

    def __init__(self, bot, group, users, topic=None):
        self.bot, self.group, self.users, self.topic = bot, group, list(users), topic
        self.game_id = None

    @property
    def message(self):
        """The newest message with a game's buttons."""
        messages = reversed((self.topic or self.group).bot_messages)
        return next(each for each in messages if each.buttons)

    @property
    def loaded(self):
        return LoadedGame.read(self.game_id)

    @property
    def seated(self):
        """The users, in seat order."""
        users = {user.id: user for user in self.users}
        return [users.get(seat.player.telegram_id) for seat in self.loaded.seats]

    @property
    def leader(self):
        return self.seated[self.loaded.board.leader]

    @property
    def assassin(self):
        return self.seated[self.loaded.state.assassin]

    @property
    def evil(self):
        state = self.loaded.state
        return [user for seat, user in enumerate(self.seated) if state.side(seat) == "evil"]

    @property
    def good(self):
        evil = self.evil
        return [user for user in self.seated if user not in evil]

    def with_role(self, key):
        return self.seated[self.loaded.state.deal.roles.index(key)]

    def say(self, user, text, **how):
        return self.bot.say(user, self.group, text, topic=self.topic, **how)

    def press(self, user, label):
        return self.bot.press(user, self.message, label)

    def press_all(self, presses):
        """Several (user, label) presses that reach the bot together. Returns the answers."""
        message = self.message
        made = [user.press(message, label) for user, label in presses]
        self.bot.settle()
        self.bot.let_steps_close()
        return [press.answer.text for press in made]

    def open(self, pace=""):
        self.say(self.users[0], f"/newgame {pace}")
        self.game_id = Game.objects.latest("pk").pk
        self.press_all((user, "Join") for user in self.users[1:])
        return self

    def start(self, pace="", setup=None):
        self.open(pace)
        if setup:
            Game.objects.filter(pk=self.game_id).update(setup=setup.to_stored())
        self.press(self.users[0], "Start game")
        return self

    def start_with_plots(self, plots, turn_seconds=12 * 3600, **options):
        """`plots` are the plot cards in the order drawn. None are drawn after them."""

        def stacked(*how):
            return replace(deal_cards(*how), plot_cards=tuple(plots.split()))

        with patch.object(lobby, "deal_cards", stacked):
            return self.start(setup=Setup(None, Options(plot_cards=True, **options), turn_seconds))

    def after_leader(self, seats):
        return self.seated[(self.loaded.board.leader + seats) % len(self.seated)]

    def give(self, *holders):
        return [self.choose(self.leader, [holder], "Give card") for holder in holders][-1]

    def choose(self, user, picked, confirm):
        seats = {seat.player.telegram_id: seat for seat in self.loaded.seats}
        names = [label for each in picked for label in self._pick_label(seats[each.id])]
        return self.press_all((user, label) for label in [*names, confirm])[-1]

    def _pick_label(self, seat):
        wanted = button("", "pick", game_facts(self.loaded), seat.position).data
        return [each.text for each in self.message.buttons if each.callback_data == wanted]

    def propose(self, including=()):
        board = self.loaded.board
        size = board.team_size(board.open_quests[0])
        team = list(dict.fromkeys([*including, *self.seated]))[:size]
        self.choose(self.leader, team, "Propose")
        return team

    def vote(self, approve=True, *, absent=()):
        label = "Approve" if approve else "Reject"
        return self.press_all((user, label) for user in self.seated if user not in absent)

    def reject(self):
        self.propose()
        self.vote(False)

    def quest(self, fails=0):
        saboteurs = self.evil[:fails]
        team = self.propose(saboteurs)
        self.vote()
        self.press_all((user, "Fail" if user in saboteurs else "Success") for user in team)

    def assassinate(self, *, hit):
        merlin = self.with_role("merlin")
        target = merlin if hit else next(user for user in self.good if user is not merlin)
        return self.choose(self.assassin, [target], "Assassinate")

    def play_out(self, *, good_wins=True):
        while self.loaded.board.phase is Phase.PROPOSE:
            self.quest()
        self.assassinate(hit=not good_wins)

    def time_out(self):
        self.bot.wait((self.loaded.game.deadline - timezone.now()).total_seconds() + 0.1)
