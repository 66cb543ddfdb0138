import pytest
from django.db import transaction

from games.models import Game, Player
from games.services.restoring import resume_live_games
from telegram_bot.models import Delivery


@pytest.fixture
def party(bot):
    party = bot.party(supergroup=True)
    bot.say(party.users[0], party.users[0].chat, "/start")
    return party.open()


@pytest.fixture
def host(party):
    return party.users[0]


def open_setup(party, host):
    """As an app does it: press, and follow the answer's link. Returns the private Setup."""
    press = host.press(party.message, "Setup")
    party.bot.settle()
    if press.answer.url:
        assert not press.answer.text
        host.follow(press.answer.url)
        party.bot.settle()
    return host.chat.last


def test_the_answer_leads_to_one_message_that_names_the_group_and_shows_the_deck(bot, party, host):
    setup = open_setup(party, host)
    assert host.chat.messages[-1].text == f"/start setup-{party.game_id}"
    assert len(host.chat.bot_messages) == 2
    assert "Friends" in setup.text
    assert "Deck for 5: Merlin" in setup.text
    assert "Join" not in setup.labels


def test_the_lobby_keeps_its_buttons_and_shows_the_changes_in_one_edit(bot, party, host):
    bot.wait(2)
    lobby = party.message
    labels, edits, setup = lobby.labels, lobby.edits, open_setup(party, host)
    for label in ("First game", "Lady of the Lake", "Single roles", "Percival"):
        bot.press(host, setup, label)
    assert "✅ Percival" in setup.labels
    bot.wait(2)
    assert "Merlin, Percival, Loyal Servant, Assassin, Minion" in lobby.text
    assert "Lady of the Lake" in lobby.text
    assert (lobby.labels, lobby.edits) == (labels, edits + 1)


def test_it_says_what_is_wrong_with_the_deck_until_joins_mend_that(bot, party, host):
    setup = open_setup(party, host)
    for label in ("Single roles", "Mordred"):
        bot.press(host, setup, label)
    assert "Morgana, Mordred\n⚠️ The deck has 3 Evil roles, but a table of 5" in setup.text
    for user in map(bot.tg.user, ("Fay", "Gus")):
        user.join(party.group)
        party.press(user, "Join")
    assert "Deck for 7" in setup.text
    assert "⚠" not in setup.text


def test_it_says_when_a_change_takes_the_game_out_of_its_league(bot, party, host):
    party.say(host, "/league new Cup")
    party.say(host, "/status")
    setup = open_setup(party, host)
    assert "computer" not in setup.text
    party.press(host, "Add computer")
    assert "computer" in setup.text


def test_done_takes_the_buttons_off_and_leads_back_to_a_lobby_that_is_up_to_date(bot, party, host):
    setup = open_setup(party, host)
    bot.press(host, setup, "Lady of the Lake")
    assert bot.press(host, setup, "Done") == "The setup is saved."
    assert not setup.buttons
    assert "“Start game”" in setup.text
    assert f'/{party.message.id}">Back to the lobby' in setup.html
    assert "Lady of the Lake" in party.message.text
    party.press(party.users[1], "Leave")
    assert not setup.buttons


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("/begin", "The roles are dealt."),
        ("/cancel", "The lobby has closed."),
        ("/leave", "You are no longer the host."),
    ],
)
def test_it_loses_its_buttons_when_they_stop_working(bot, party, host, command, why):
    setup = open_setup(party, host)
    stale, before = setup.button("First game").callback_data, party.loaded.setup
    party.say(host, command)
    assert setup.text.endswith(why)
    assert not setup.buttons
    host.press_data(setup, stale)
    bot.settle()
    assert party.loaded.setup == before


def test_the_next_host_gets_their_own(bot, party, host):
    first, bob = open_setup(party, host), party.users[1]
    assert "Only the host" in party.press(bob, "Setup")
    party.press_all([(host, "Leave"), (bob, "Setup")])
    assert not first.buttons
    assert bob.chat.last.button("Done")


def test_opening_it_again_closes_the_one_further_up(party, host):
    first, second = open_setup(party, host), open_setup(party, host)
    assert not first.buttons
    assert second.button("Done")


def test_a_double_tap_sends_one(party, host):
    party.press_all([(host, "Setup")] * 2)
    assert len(host.chat.bot_messages) == 2


def test_one_that_was_deleted_comes_again(bot, party, host):
    open_setup(party, host).delete()
    party.press(party.users[1], "Leave")
    assert open_setup(party, host).button("Done")


def test_a_copy_that_the_bot_lost_track_of_works_too(bot, party, host):
    bot.tg.fail("drop_after", "sendMessage", chat=host.chat)
    party.press(host, "Setup")
    bot.wait(3)
    lost, known = host.chat.bot_messages[-2:]
    bot.press(host, lost, "Turn length")
    assert lost.button("4 hours")
    assert not known.buttons


def test_a_host_who_never_started_the_bot_gets_it_in_the_group(bot):
    party = bot.party(started=False).open()
    assert "or here" in party.press(party.users[0], "Setup")
    party.press(party.users[0], "Done")
    calls = len(bot.tg.calls)
    assert "Deck for 5" in party.press(party.users[0], "Setup")
    assert party.message.button("Single roles")
    assert party.users[0].id not in {call.chat_id for call in bot.tg.calls[calls:]}


@pytest.mark.parametrize("told", ["before the press", "after the press", "only on sending"])
def test_a_host_who_blocked_the_bot_gets_it_in_the_group(bot, party, host, told):
    if told == "before the press":
        host.block()
    host.press(party.message, "Setup")
    if told == "after the press":
        host.block()
    host.blocked = True
    bot.settle()
    assert party.message.button("Single roles")


def test_unblocking_by_the_link_moves_it_to_private(bot, party, host):
    host.blocked = True
    assert open_setup(party, host).button("Single roles")
    assert party.message.button("Start game")


def test_while_the_private_chat_is_held_up_a_second_tap_opens_it_in_the_group(bot, party, host):
    bot.tg.fail(429, "sendMessage", chat=host.chat, retry_after=40)
    party.press(host, "Setup")
    party.press(host, "Setup")
    assert party.message.button("Single roles")


def test_if_telegram_refuses_the_link_the_answer_says_where_to_look(bot, party, host):
    bot.tg.fail(400, "answerCallbackQuery")
    assert "our private chat" in party.press(host, "Setup")
    assert host.chat.last.button("Done")


@pytest.mark.parametrize("value", ["{}", "", "x", "9" * 30, "²"])
def test_the_link_opens_nothing_for_anyone_else(bot, party, value):
    bob = party.users[1]
    answer = bot.say(bob, bob.chat, f"/start setup-{value.format(party.game_id)}")
    assert answer.text == "That button no longer works."


def test_it_survives_the_groups_upgrade(bot):
    party = bot.party().open()
    setup = open_setup(party, party.users[0])
    party.group.upgrade()
    bot.press(party.users[0], setup, "Lady of the Lake")
    bot.wait(2)
    assert "✅ Lady of the Lake" in setup.labels
    assert "Lady of the Lake" in party.message.text


def test_it_survives_a_restore(bot, party, host):
    setup = open_setup(party, host)
    with transaction.atomic():
        resume_live_games()
    bot.press(host, setup, "Lady of the Lake")
    assert party.loaded.game.edition in setup.button("✅ Lady of the Lake").callback_data


def test_nothing_is_queued_for_a_host_who_is_forgotten(bot, party, host):
    open_setup(party, host)
    bot.press(host, bot.say(host, host.chat, "/forgetme"), "Forget me")
    bot.wait(2)
    assert not Player.objects.filter(telegram_id=host.id).exists()
    assert not Delivery.objects.filter(chat_id=host.id).exists()
    assert "Bob (host)" in party.message.text


def test_a_game_against_computers_is_set_up_on_its_own_message(bot):
    ann = bot.tg.user("Ann")
    lobby = bot.say(ann, ann.chat, "/newgame")
    for label in ("Setup", "Lady of the Lake", "Done", "Start game"):
        bot.press(ann, lobby, label)
    assert Game.objects.get().setup["options"] == {"lady": True}
