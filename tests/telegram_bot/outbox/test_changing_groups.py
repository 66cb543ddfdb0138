"""A group becomes a supergroup, or loses its Topics."""

from itertools import permutations

import pytest
from django.db import transaction

from games.models import Group, Status
from telegram_bot.outbox.upgrades import follow_upgrade
from tests.support.bot.chat import Party


def greetings(group):
    return [each for each in group.history if "I host Avalon" in (each.text or "")]


@pytest.mark.parametrize("order", list(permutations(["added", "to", "from"])))
@pytest.mark.parametrize("is_playing", [False, True])
def test_an_upgrade_is_no_reason_to_greet_again(bot, order, is_playing):
    party = bot.party()
    if is_playing:
        party.start()
    party.group.upgrade(order=order)
    bot.wait(minutes=10)
    assert not greetings(party.group)


@pytest.mark.parametrize("supergroup", [False, True])
def test_a_group_that_adds_the_bot_is_greeted_once(bot, supergroup):
    party = bot.party(with_bot=False, supergroup=supergroup)
    party.group.add_bot()
    bot.wait(3)
    party.group.promote_bot()
    bot.wait(3)
    assert len(greetings(party.group)) == 1


def test_games_go_on_in_the_plain_chat_when_topics_are_switched_off(bot):
    everyone = bot.party(10, forum=True)
    group, users = everyone.group, everyone.users
    one, two = (
        Party(bot, group, half, group.create_topic(name)).start()
        for name, half in (("One", users[:5]), ("Two", users[5:]))
    )
    group.switch_topics(on=False)
    one.topic = two.topic = None

    for party in (two, one):
        assert party.leader.name in party.say(party.users[1], "/status").text
        party.play_out()
    assert "Fay" in one.say(users[1], "/history").text


def test_a_command_that_could_be_for_either_of_two_games_must_say_which(bot):
    everyone = bot.party(10, forum=True)
    group, users = everyone.group, everyone.users
    one, two = (
        Party(bot, group, half, group.create_topic(name))
        for name, half in (("One", users[:5]), ("Two", users[5:]))
    )
    ending = one.open().say(users[0], "/cancel")
    one.start(), two.start()
    zed = bot.tg.user("Zed")
    group.set_status(zed, "administrator")
    group.switch_topics(on=False)
    one.topic = two.topic = None

    assert "already on here" in bot.press(zed, ending, "New game")
    assert "Several games" in two.say(zed, "/cancel").text
    two.say(zed, "/cancel", reply_to=two.say(users[6], "/status"))
    assert (one.loaded.is_playing, two.loaded.is_playing) == (True, False)


def test_a_game_opened_before_the_upgrade_was_known_goes_on_beside_the_old_one(bot):
    old = bot.party(supergroup=False).start()
    new = Party(bot, bot.party(0).group, [bot.tg.user(name) for name in "VWXYZ"])
    for user in new.users:
        new.group.set_status(user, "member")
    new.start()
    with transaction.atomic():
        follow_upgrade(old.group.id, new.group.id)
    old.group = new.group
    bot.wait(3)

    assert [party.loaded.game.shares_topic for party in (old, new)] == [False, True]
    assert Group.objects.count() == 1
    for party in (new, old):
        party.say(party.users[1], "/status")
        party.play_out()
        assert party.loaded.game.status == Status.FINISHED
