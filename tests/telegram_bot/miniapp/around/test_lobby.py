import re

import pytest

from games.facts.gathering import game_facts
from games.models import Game, Status
from games.models.loaded_game import LoadedGame
from telegram_bot.screens.setup import PAGES, setup_rows


def taps_on(page):
    return set(re.findall(r'data-tap="(.*?)"', page.html))


def actions_on(page):
    return {data.partition(":")[0] for data in taps_on(page)}


@pytest.fixture
def party(bot):
    """Its last member has not joined."""
    party = bot.party(5)
    party.outsider = party.users.pop()
    return party.open()


def test_the_host_has_every_choice_of_the_chats_setup_and_others_only_their_own(party, tables):
    host, guest, member = (
        tables.open(user, party.game_id) for user in (*party.users[:2], party.outsider)
    )
    game = game_facts(party.loaded)
    rows = (row for page in PAGES[1:] for row in setup_rows(game, page, with_join=False))
    in_chat = {each.data for row in rows for each in row if not each.data.startswith("page")}
    assert in_chat < taps_on(host)
    assert "Good · Sees Evil, except Mordred." in host.html
    assert {"add_computer", "leave", "start"} < actions_on(host)
    assert actions_on(guest) == {"leave", "start"}
    assert actions_on(member) == {"join"}
    assert all("Deck for 5" in page.html for page in (host, guest, member))


def test_a_change_reaches_the_group_and_every_page_with_what_is_wrong_with_it(party, tables):
    host, guest = party.users[:2]
    page = tables.open(guest, party.game_id)
    assert tables.act(host, party.game_id, "toggle_role", "oberon") == {"stored": True}
    assert 'class="fault"' in page.html
    party.bot.wait(5)
    assert "Oberon" in party.message.text
    assert not host.chat.bot_messages
    tables.act(host, party.game_id, "preset", "balanced")
    assert 'class="fault"' not in page.html


@pytest.mark.parametrize(("action", "value"), [("preset", "plain"), ("add_computer", "")])
def test_only_the_host_changes_the_setup(party, tables, action, value):
    for user in (party.users[1], party.outsider):
        assert not tables.act(user, party.game_id, action, value)["stored"]
    assert (party.loaded.setup.roles, len(party.loaded.seats)) == (None, 4)


def test_a_member_joins_and_starts_and_the_page_becomes_the_game(party, tables):
    page = tables.open(party.outsider, party.game_id)
    assert not tables.act(party.outsider, party.game_id, "start")["stored"]
    assert tables.act(party.outsider, party.game_id, "join")["stored"]
    assert tables.act(party.outsider, party.game_id, "start")["stored"]
    assert "ring" in page.parts
    assert "setup" not in page.parts
    assert "pick a team" in party.message.text


@pytest.mark.parametrize("action", ["join", "again"])
def test_a_stranger_cannot_sit_down_or_learn_which_games_exist(party, tables, action):
    bot = party.bot
    bot.say(alone := bot.tg.user("Uma"), alone.chat, "/newgame")
    stranger, ids = bot.tg.user("Zed"), (party.game_id, Game.objects.latest("pk").pk, 999)
    answers = [tables.tap(stranger, f"{action}:{pk}:0:") for pk in ids]
    assert answers == [answers[0]] * 3
    assert answers[0]["reason"] == "not_yours"
    assert len(party.loaded.seats) == 4


def test_leaving_leads_home_and_hands_setup_to_the_next_host(party, tables):
    page = tables.open(party.users[1], party.game_id)
    assert tables.act(party.users[0], party.game_id, "leave")["game"] == 0
    assert "preset" in actions_on(page)


def test_a_closed_lobby_says_so(party, tables):
    page = tables.open(party.users[1], party.game_id)
    party.say(party.users[0], "/cancel")
    tables.settle()
    assert "The lobby has closed" in page.html
    assert not taps_on(page)


def test_play_again_opens_one_lobby_in_the_games_own_topic(bot, tables):
    party = bot.party(forum=True)
    party.topic = party.group.create_topic("Games")
    party.start("5m").play_out()
    (new_id,) = {tables.act(user, party.game_id, "again")["game"] for user in party.users[:2]}
    new, old = LoadedGame.read(new_id), party.loaded.game
    assert (new.game.status, len(new.seats), new.game.topic) == (Status.LOBBY, 2, old.topic)
    assert (new.game.group, old.group.title, old.group.is_forum) == (old.group, "Friends", True)
    assert "Join" in party.message.labels


def test_the_host_picks_the_level_once_a_computer_is_seated_and_all_see_it(party, tables):
    host, guest = (tables.open(user, party.game_id) for user in party.users[:2])
    assert "Computer level" not in host.html
    tables.act(party.users[0], party.game_id, "add_computer")
    assert "level" in actions_on(host) - actions_on(guest)
    assert not tables.act(party.users[1], party.game_id, "level", "easy")["stored"]
    assert tables.act(party.users[0], party.game_id, "level", "easy") == {"stored": True}
    assert all("Computer level: Easy" in page.html for page in (host, guest))
