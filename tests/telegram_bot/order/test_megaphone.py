"""One spiteful person presses every button that the bot has, and undoes it, for ten minutes."""

from collections import Counter, defaultdict
from random import Random
from unittest.mock import patch

import pytest

from games.leagues.models import EntryRule, Season
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.services.seating import lobby as lobby_service
from telegram_bot.handlers.registry import PRESSES

# These are pressed between the others, so that what the others did has been told by then.
UNDOING = {"leave", "withdraw_offer", "drop_computer", "cancel", "forget"}
UNDOING |= {"league_withdraw", "league_out", "no_next_game", "unlist"}
ROUNDS, SECONDS_APART = 15, 20
MOST_IN_GROUP, MOST_IN_PRIVATE = 9, 1


def ended_game(party):
    party.start("5m").say(party.users[0], "/cancel")
    for user in party.users[1:4]:
        party.say(user, "/cancel")


def lobby(party):
    party.users[:] = party.users[:3]
    party.open()


def seat_on_offer(party):
    party.start()
    party.bot.wait(5)
    party.say(party.users[4], "/leave")


def vote_with_a_plot_card(party):
    with patch.object(lobby_service, "chance", Random(0)):
        party.start_with_plots("ambush")
    party.give(party.users[1])
    party.propose()


def league_with_approval(party):
    party.say(party.users[0], "/league new Knights")
    Season.objects.update(entry=EntryRule.APPROVAL, late_entry=True)
    party.bot.wait(5)
    party.say(party.users[0], "/league")


def every_press(person, group):
    """By action: the newest buttons that they can see, or else data made up for the last game."""
    seen = defaultdict(dict)
    for message in (*person.chat.bot_messages, *group.bot_messages):
        for data in filter(None, (each.callback_data for each in message.buttons)):
            action, _game, _step, value = data.split(":")
            seen[action][value] = message, data
    last = LoadedGame.read_all(Game.objects.order_by("-pk")[:1])
    about = f"{last[0].game.pk}:{last[0].step}" if last else "0:0"
    return {
        action: list(seen[action].values())
        or [(group.last, f"{action}:{about}:{value}") for value in ("", "1")]
        for action in PRESSES
    }


def be_spiteful(bot, person, group):
    """A press that has been refused in each of the first rounds is given up, to save time."""
    has_worked, refused = set(), spy_on_refusals(bot.runtime.receiver)
    for number in range(ROUNDS):
        for undoing in (False, True):
            # Both ways round, since one press can take another's chance.
            presses = list(every_press(person, group).items())[:: -1 if number % 2 else 1]
            made = [
                (action, person.press_data(*choices[number % len(choices)]))
                for action, choices in presses
                if (action in UNDOING) == undoing and (number < 2 or action in has_worked)
            ]
            bot.wait(SECONDS_APART)
            has_worked |= {action for action, press in made if press.id not in refused}
    return has_worked


def spy_on_refusals(receiver):
    """Telegram is not told which answers are refusals."""
    refused, answer = set(), receiver._answer

    async def note(query_id, given, timed_from):
        refused.update([query_id] * given.is_refusal)
        await answer(query_id, given, timed_from)

    receiver._answer = note
    return refused


@pytest.mark.parametrize(
    ("scene", "who", "must_work"),
    [
        (ended_game, "stranger", {"again", "leave"}),
        (lobby, "host", {"page", "pace", "leave"}),
        (seat_on_offer, "seated", {"current", "claim", "forget"}),
        (seat_on_offer, "stranger", {"current", "volunteer", "withdraw_offer"}),
        (vote_with_a_plot_card, "seated", {"keep_plots", "choose_plot", "plot_ahead"}),
        (league_with_approval, "stranger", {"league_enter", "league_withdraw"}),
    ],
)
def test_no_button_is_a_megaphone(bot, settings, scene, who, must_work):
    party = bot.party()
    fan, troll = bot.tg.user("Fan"), bot.tg.user("Troll")
    everyone = [*party.users, fan, troll]
    for user in (fan, troll):
        user.join(party.group)
    bot.say(fan, fan.chat, "/start")
    bot.say(fan, party.group, "/nextgame")
    scene(party)
    person = everyone[{"host": 0, "seated": 1, "stranger": -1}[who]]
    for command in ("/forgetme", "/claim"):
        bot.say(person, person.chat, command)
    bot.wait(60)
    settings.TELEGRAM_GROUP_CALLS_PER_MINUTE = 20
    before = len(bot.tg.calls)

    has_worked = be_spiteful(bot, person, party.group)

    # By calls, since the bot deletes some of what it has posted.
    sent = Counter(call.chat_id for call in bot.tg.calls[before:] if call.method.startswith("send"))
    in_group = sent[party.group.id]
    in_private = [sent[user.id] for user in everyone if user is not person]
    assert must_work <= has_worked
    assert in_group <= MOST_IN_GROUP
    assert max(in_private) <= MOST_IN_PRIVATE


@pytest.mark.flood_limits
def test_three_mistakes_are_free_and_a_fourth_holds_up_nobody_else(bot):
    party = bot.party()
    ann, bob = party.users[:2]
    party.say(ann, "/newgame")
    answers = []
    for _ in range(4):
        bot.wait(20)
        party.press(ann, "Leave")
        bot.wait(20)
        answers.append(party.press(ann, "New game"))
    assert ["its host" in answer for answer in answers] == [True, True, True, False]
    assert "Or send /newgame" in answers[-1]
    assert "its host" in party.press(bob, "New game")
    bot.wait(20)
    assert "You are in" in party.press(ann, "Join")
