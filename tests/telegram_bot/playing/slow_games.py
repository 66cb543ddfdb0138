"""Slow games among people who sleep, dawdle and vanish, in groups that misbehave."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import pairwise
from random import Random
from unittest.mock import patch
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Game, Group, Notice, Player, Seat
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.records.checking import play_record
from games.records.exporting import stored_games
from games.replay.rebuilding import steps_of
from games.rules.ahead.prospects import prospects_of
from games.rules.board import Phase
from games.services import clock
from games.services.sweeps import computer_turns
from games.wording.roles import role_name
from telegram_bot.outbox.sending import sender
from tests.support.bot.chat import NAMES, Party
from tests.support.bot.presses import presses_for
from tests.support.games.rules import random_move, random_setup

ZONES = ["Europe/Berlin", "America/New_York", "Asia/Tehran", "Asia/Tokyo"]
TICK_HOURS = 3
SECRET_WORDS = re.compile("Your role|shows as|Evil with you|You are the assassin|played Success")
# To /claim, or to a command that came too late. These hold no secret, and can be forwarded.
ANSWERS = re.compile("📣|You are in no game|That is for the group")
AHEAD = ["vote_ahead", "card_ahead", "withdraw_card", "plot_ahead", "keep_plots", "choose_plot"]
SENDING = ["sendMessage", "editMessageText", "pinChatMessage", "answerCallbackQuery"]


def _buttons(message, *actions):
    """The data of its buttons, or of those with these actions."""
    every = filter(None, (button.callback_data for button in message.buttons))
    return [data for data in every if not actions or data.split(":")[0] in actions]


class SlowGroup(Party):
    def __init__(self, bot, rng):
        size, forum = rng.randint(5, 10), rng.random() < 0.2
        users = [bot.tg.user(name, started=rng.random() < 0.8) for name in NAMES[:size]]
        is_super = forum or rng.random() < 0.6
        group = bot.tg.group(
            "Friends", users, admins=users[:1], supergroup=is_super, forum=forum, bot_is_admin=forum
        )
        super().__init__(bot, group, users, group.create_topic("Avalon") if forum else None)
        self.rng, self.gone, self.blocking, self.mend = rng, set(), set(), None
        # In a few groups everyone drifts away, and nobody steps in.
        self.fading = rng.random() < 0.08
        self.zones = {user.id: rng.choice(ZONES) for user in users}
        self.open()
        setup = Setup(*random_setup(rng, size), rng.choice([4, 12, 24]) * 3600)
        Game.objects.filter(pk=self.game_id).update(setup=setup.to_stored())
        for user_id, zone in self.zones.items():
            Player.objects.filter(telegram_id=user_id).update(time_zone=zone)
        Group.objects.filter(chat_id=group.id).update(time_zone=rng.choice(ZONES))
        users[0].press(self.message, "Start game")

    def is_asleep(self, user, moment):
        zone = self.zones.get(user.id)
        return zone is not None and not 8 <= moment.astimezone(ZoneInfo(zone)).hour < 23

    def live(self, loaded):
        """What the group does in one tick. Its people act only on buttons that they can see."""
        rng, users = self.rng, {user.id: user for user in self.users}
        seated = [users.get(seat.player.telegram_id) for seat in loaded.seats]
        if rng.random() < (0.3 if self.fading else 0.02):
            self.gone.add(rng.choice(seated))
        now = timezone.now()
        here = [
            user
            for user in seated
            if user and user not in self.gone and not self.is_asleep(user, now)
        ]
        if self.mend:
            self.mend = self.mend() if rng.random() < 0.3 else self.mend
            return
        step = next(each for each in reversed(self.group.bot_messages) if each.buttons)
        for seat in loaded.state.awaited:
            if seated[seat] in here and rng.random() < 0.85:
                self._move(seated[seat], seat, step, loaded.state)
        for user in here:
            if rng.random() < 0.4:
                self._move_ahead(user, seated.index(user), step, loaded.board)
            if rng.random() < 0.05:
                self._speak(user)
        if here and not self.fading:
            self._moderate(rng.choice(here), step)
        if rng.random() < 0.04:
            self._misbehave(step, rng.choice(self.users))

    def _move(self, user, seat, step, state):
        board = state.board
        rng, prefix = self.rng, f"{self.game_id}:{board.step}"
        others = [each for each in board.candidates if each != seat]
        if board.phase is Phase.PROPOSE:
            moves = [("clear", ""), *self._team(seat, board)]
        elif board.phase is Phase.VOTE:
            moves = [("vote", int(rng.random() < 0.8)), ("card", rng.randint(0, 1))]
        elif board.phase is Phase.QUEST:
            moves = [("card", rng.randint(0, 1))]
        elif board.asked:
            moves = presses_for(random_move(state, rng, timeouts=0))
        else:
            moves = [("pick", each) for each in rng.sample(others, min(2, len(others)))]
        for message in filter(None, [self._prompt_of(user, "role"), step]):
            # A ticked name is picked again once Clear has been pressed.
            visible = {data.removeprefix("un") for data in _buttons(message)}
            presses = [f"{action}:{prefix}:{value}" for action, value in moves]
            presses += [f"confirm:{prefix}:"] * (board.asked is None)
            if wanted := [data for data in presses if data in visible]:
                if board.phase is Phase.ASSASSIN and "lover" not in board.deck:
                    wanted = wanted[1:]
                for data in wanted:
                    user.press_data(message, data)
                return

    def _move_ahead(self, user, seat, step, board):
        rng, prompt = self.rng, self._prompt_of(user, "role")
        for message in filter(None, [prompt, step]):
            if offered := _buttons(message, *AHEAD, "announce"):
                user.press_data(message, rng.choice(offered))
        fates = prospects_of(board, seat)
        if prompt and fates:
            # Without waiting for the edits that would bring each of these buttons.
            fate, then = rng.choice(list(fates.items()))
            picks = [("plan_" + action, value) for action, value in self._team(seat, then)]
            own = [("vote_ahead", 1), ("card_ahead", rng.randint(0, 1))]
            last = rng.choice([("show", ""), ("plan_done", "")])
            for action, value in [("plan_for", fate), *picks, *own, last]:
                user.press_data(prompt, f"{action}:{self.game_id}:{board.step}:{value}")

    def _speak(self, user):
        if menu := self._prompt_of(user, "claim"):
            user.press_data(menu, self.rng.choice(_buttons(menu, "claim", "claim_check")))
        elif self.rng.random() < 0.5:
            user.say(self.group, "/claim merlin", topic=self.topic)
        elif user.chat.bot_messages and user not in self.blocking:
            user.say(user.chat, self.rng.choice(["/claim", "/status"]))

    def _prompt_of(self, user, action):
        """Their newest private message with such a button."""
        newest_first = reversed(user.chat.bot_messages)
        return next((each for each in newest_first if _buttons(each, action)), None)

    def _team(self, seat, board):
        quest, others = self.rng.choice(board.open_quests), sorted({*board.seats} - {seat})
        team = [seat, *self.rng.sample(others, board.team_size(quest) - 1)]
        aim = [("aim", quest)] * board.options.targeting
        return [*aim, *(("pick", each) for each in team), ("sword", team[1])]

    def _moderate(self, user, step):
        for button in step.buttons:
            if "Sit in" in button.text and self.rng.random() < 0.4:
                volunteer = self.bot.tg.user(f"Guest{len(self.users)}")
                volunteer.join(self.group)
                self.users.append(volunteer)
                volunteer.press_data(step, button.callback_data)
            elif (
                "Accept" in button.text
                or "Resume" in button.text
                or ("computer" in button.text and self.rng.random() < 0.05)
            ):
                user.press_data(step, button.callback_data)

    def _misbehave(self, step, user):
        group, tg, kind = self.group, self.bot.tg, self.rng.randrange(10)
        if kind == 0:
            group.remove_bot()
            self.mend = group.add_bot
        elif kind == 1 and group.supergroup:
            group.mute_bot()
            self.mend = group.unmute_bot
        elif kind == 1:
            group.upgrade(order=self.rng.sample(["to", "from", "error"], 3))
        elif kind == 2 and self.topic:
            self.rng.choice([self.topic.close, self.topic.delete])()
            self.topic = None
        elif kind == 3 and len([each for each in group.bot_messages if each.buttons]) > 1:
            step.delete()
        elif kind == 4:
            user.block()
            self.blocking.add(user)
        elif kind == 5:
            user.rename("<b>&\u202e" * 20)
        elif kind == 6:
            user.leave(group)
            self.gone.add(user)
        elif kind == 7:
            tg.repeat_update()
            tg.inject_update({"message": []})
        elif user not in self.gone:
            user.say(group, self.rng.choice(["/pause", "/extend", "/status"]), topic=self.topic)


def simulate(bot, games, seed):
    """Plays the games out, checks them, and returns counts of what happened."""
    with (
        patch.object(clock, "chance", Random(seed)),
        patch.object(computer_turns, "chance", Random(seed)),
        # Calls made side by side would meet the faults in any order.
        patch.object(sender, "CLAIMS_AT_ONCE", 1),
    ):
        return _simulate(bot, games, seed)


def _simulate(bot, games, seed):
    rng = Random(seed)
    groups = {(group := SlowGroup(bot, rng)).game_id: group for _ in range(games)}
    # A small run must not need luck for its substitutes.
    for group in list(groups.values())[:5]:
        group.gone.add(group.users[-1])
    for number, fault in enumerate([429, 502, "drop", "drop_after"]):
        bot.tg.fail(fault, SENDING, probability=0.01, seed=seed + number)
    for _tick in range(150 * 24 // TICK_HOURS):
        bot.wait(hours=TICK_HOURS)
        loaded_games = LoadedGame.read_all(Game.objects.filter(status="playing"))
        if not loaded_games:
            break
        for loaded in loaded_games:
            game = loaded.game
            assert game.deadline or game.expires_at, f"{game} waits for nothing"
            groups[game.pk].live(loaded)
        if rng.random() < 0.01:
            bot.be_down(hours=rng.uniform(0.1, 9))
    loaded_games = LoadedGame.read_all(Game.objects.all())
    exported = stored_games(Game.objects.all())
    for loaded in loaded_games:
        imported = play_record(exported[loaded.game.pk].record).board
        assert (imported.history, imported.claims) == (loaded.board.history, loaded.board.claims)
        assert loaded.game.status in ("finished", "abandoned")
        assert steps_of(loaded.state)[-1].board.history == loaded.board.history
        _check_messages(loaded, groups[loaded.game.pk])
    return Counter(
        [
            *(loaded.game.status for loaded in loaded_games),
            *Notice.objects.values_list("kind", flat=True),
            *("claim" for loaded in loaded_games for _claim in loaded.board.claims),
            *("team ahead" for loaded in loaded_games for _team in _proposed_ahead(loaded)),
            *(f"call {call.status}" for call in bot.tg.calls),
        ]
    )


def _proposed_ahead(loaded):
    """Here, a person who is asked takes hours."""
    moves = loaded.game.moves.order_by("pk")
    return [
        move
        for before, move in pairwise(moves)
        if move.move["kind"] == "propose" and (move.at - before.at).total_seconds() < 6
        if not loaded.seats_at(move.step)[move.move["seat"]].player.is_computer
    ]


def _secret_in(message):
    """A claim may use the same words, and so may a card that a plot card showed to all."""
    return SECRET_WORDS.search(re.sub("📣.*|· 🃏.*", "", message.text or ""))


def _check_messages(loaded, group):
    assert not any(map(_secret_in, group.group.history))
    roles = defaultdict(set)
    for seat in Seat.objects.filter(game=loaded.game).select_related("player"):
        roles[seat.player.telegram_id].add(role_name(loaded.state.deal.roles[seat.position]))
    for user in group.users:
        assert len(roles[user.id]) <= 1
        for message in user.chat.bot_messages:
            assert message.protected or ANSWERS.search(message.text), message.text
            assert message.protected or not _secret_in(message)
            assert roles[user.id], "a secret went to someone with no seat"
            if told := re.match("🎭 Your role: (.*)", message.text):
                assert {told[1]} == roles[user.id]
            if message.text.startswith("⏰"):
                assert not group.is_asleep(user, datetime.fromtimestamp(message.time, UTC))
