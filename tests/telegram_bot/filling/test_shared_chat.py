"""Commands where a lobby for later is beside a game that is on."""

import pytest

from games.models import Status
from games.models.loaded_game import LoadedGame
from tests.support.bot.conduct import member
from tests.support.bot.filling import newest_game, seated_ids


def beside_a_plan(bot, *, forum=False):
    """Ada, an admin, hosts the planned lobby, and has made the topic if there is one."""
    party = bot.party(5, forum=forum)
    party.ada = member(party, "Ada", admin=True)
    party.topic = party.group.create_topic("Games", by=party.ada) if forum else None
    party.say(party.ada, "/settings zone Etc/UTC")
    party.plan = party.say(party.ada, "/newgame tomorrow 20:00")
    party.plan_id = newest_game().game.pk
    return party


def test_whoever_made_the_topic_does_not_draw_everyones_commands_to_their_lobby(bot):
    party = beside_a_plan(bot, forum=True).start()
    party.say(party.users[1], "/leave")
    assert party.loaded.seat_of_user(party.users[1].id).vacancy


def test_a_seat_for_later_does_not_hide_the_game_that_is_on(bot):
    party = beside_a_plan(bot).open()
    party.say(party.ada, "/join")
    assert party.ada.id in seated_ids(party.loaded)
    party.say(party.ada, "/leave")
    party.say(party.users[0], "/begin")
    party.say(party.ada, "/pause")
    assert party.loaded.is_paused

    party.say(party.ada, "/status")
    shown = [each.text for each in party.group.bot_messages[-2:]]
    assert ["Starts" in text for text in shown] == [False, True]


@pytest.mark.parametrize("command", ["/cancel", "/leave"])
def test_its_host_closes_a_planned_lobby_only_on_purpose(bot, command):
    party = beside_a_plan(bot).start()
    if command == "/cancel":
        assert "Several games" in party.say(party.ada, command).text
    party.say(party.ada, command, reply_to=party.plan if command == "/cancel" else None)
    assert LoadedGame.read(party.plan_id).game.status == Status.CLOSED
    assert party.loaded.is_playing
