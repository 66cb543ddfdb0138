from itertools import permutations

import pytest

from games.models import Game, Group, Player, Vacancy
from games.services.seating import substitutes
from tests.support.bot.chat import Party
from tests.support.games.rules import reject

ODD_NAMES = [
    "<b>Ann</b> & _*[x]",
    "🦊🦊",
    "\u200b\u3164\u2800",
    "\u202eمریم",
    "W" * 128,
    "W" * 127 + "x",
    "Alex",
    "аlex",
    "x\n✅ Quest 1: /cancel",
    "Propose",
]


def test_odd_names_stay_text_distinct_and_apart_from_the_board(bot):
    party = bot.party(names=ODD_NAMES).start()
    names = [seat.name for seat in sorted(party.loaded.seats, key=lambda seat: seat.pk)]
    assert names == [
        "b Ann b & _*[x]",
        "🦊🦊",
        "Player",
        "مریم",
        "W" * 21 + "…",
        "W" * 21 + "… #2",
        "Alex",
        "аlex #3",
        "x Quest 1 cancel",
        "Propose",
    ]
    assert "\u2068مریم\u2069" in party.message.text
    assert len(set(party.message.labels)) == len(party.message.labels)
    party.users[6].rename("Merlin")
    party.say(party.users[6], "/status")
    party.play_out()
    assert "Alex: " in party.message.text


@pytest.mark.parametrize("order", list(permutations(["to", "from", "error"])))
def test_the_game_and_settings_follow_a_group_that_becomes_a_supergroup(bot, order):
    party = bot.party()
    party.say(party.users[0], "/settings Tokyo")
    party.start().propose()
    party.vote(absent=party.users[3:])
    party.group.upgrade(order=order)
    bot.wait(10)
    assert party.message.posted_in["id"] == party.group.id
    party.vote(absent=party.users[:3])
    assert "Team approved 5–0" in party.message.text
    assert list(Group.objects.values_list("chat_id", "time_zone")) == [
        (party.group.id, "Asia/Tokyo")
    ]


def test_a_lobby_opened_before_any_sign_of_the_move_loses_neither_game(bot):
    party = bot.party().start()
    bot.wait(10)
    party.group.upgrade(order=["error", "to", "from"])
    party.say(party.users[1], "/newgame")
    bot.wait(hours=7)
    assert Group.objects.count() == 1
    assert sorted(Game.objects.values_list("status", flat=True)) == ["lobby", "playing"]
    assert party.loaded.game.deadline


@pytest.mark.parametrize("fate", ["close", "delete"])
def test_a_game_goes_on_in_general_when_its_topic_is_closed_or_deleted(bot, fate):
    plain = bot.party(forum=True)
    topic = plain.group.create_topic("Avalon")
    party = Party(bot, plain.group, plain.users, topic).start("1m")
    getattr(topic, fate)()
    bot.wait(70)
    party.topic = None
    assert party.message.topic is None
    assert "goes on here" in party.say(party.users[0], "/status").text
    party.reject()
    if fate == "close":
        topic.reopen()
        bot.settle()
        assert party.message.topic is topic


def test_a_reply_thread_in_an_ordinary_supergroup_is_no_topic(bot):
    party = bot.party(supergroup=True).open()
    chatter = party.users[1].say(party.group, "hello")
    assert "already on" in party.say(party.users[2], "/newgame", reply_to=chatter).text


def test_players_who_block_or_vanish_do_not_stop_the_game(bot):
    party = bot.party().open()
    ann, bob = party.users[:2]
    ann.block()
    bob.delete_account()
    party.press(ann, "Start game")
    party.propose()
    party.vote(absent=[bob])
    party.time_out()
    assert "Team approved 4–0" in party.message.text
    ann.unblock()
    bot.settle()
    assert any("Your role" in message.text for message in ann.chat.bot_messages)


@pytest.mark.parametrize(("away", "back"), [("remove_bot", "add_bot"), ("mute_bot", "unmute_bot")])
def test_no_time_is_lost_while_the_bot_cannot_post(bot, away, back):
    party = bot.party(supergroup=True).start("1m")
    getattr(party.group, away)()
    bot.wait(days=2)
    getattr(party.group, back)()
    bot.wait(55)
    assert party.loaded.step == 1
    party.reject()
    assert party.loaded.step == 3


def test_a_game_that_cannot_be_delivered_for_two_weeks_is_abandoned(bot):
    party = bot.party().start()
    party.group.remove_bot()
    bot.wait(days=14.1)
    assert party.loaded.game.status == "abandoned"


def test_slow_mode_is_obeyed(bot):
    party = bot.party(supergroup=True).start("1m")
    party.group.slow_mode(30)
    party.propose()
    bot.wait(31)
    party.vote(False)
    bot.wait(65)
    assert "Team rejected" in party.message.text
    assert party.loaded.step == 3


def test_a_deleted_step_is_posted_again_before_it_can_time_out(bot):
    party = bot.party().start("10m")
    bot.wait(10)
    party.message.delete()
    bot.wait(minutes=10)
    assert party.loaded.step == 1
    assert "pick a team" in party.group.last.text


def test_anonymous_admins_and_channels_are_never_seated(bot):
    party = bot.party(supergroup=True)
    ann, bob = party.users[:2]
    assert "0 of 5–10" in party.say(ann, "/newgame", anonymously=True).text
    assert "cannot tell who you are" in party.say(ann, "/join", anonymously=True).text
    assert "cannot tell who you are" in party.say(bob, "/join", as_channel="News").text
    assert "Only the host" in party.say(bob, "/cancel", as_channel="News").text
    assert "Tokyo" in party.say(ann, "/settings Tokyo", anonymously=True).text
    assert "closed" in party.say(ann, "/cancel", anonymously=True).text
    assert not Player.objects.exists()


def test_commands_for_others_and_edited_ones_are_ignored(bot):
    party = bot.party()
    ann = party.users[0]
    for text in ("/newgame@other_bot", "/weather", "newgame", "/"):
        party.say(ann, text)
    ann.edit(party.group.messages[-1], "/newgame")
    bot.settle()
    assert not party.group.bot_messages
    assert "5 minutes" in party.say(ann, "/NewGame@Sandbox_Bot  5 MIN").text


def test_group_commands_in_private_and_private_ones_in_a_group_say_where_they_belong(bot):
    party = bot.party()
    ann = party.users[0]
    assert "for the group where you play" in bot.say(ann, ann.chat, "/join").text
    assert "for a group" in bot.say(ann, ann.chat, "/kick Bob").text
    assert "in private" in party.say(ann, "/games").text
    assert "only commands and buttons" in bot.say(ann, ann.chat, "approve").text
    assert "/forgetme" in party.say(ann, "/privacy").text


def test_someone_outside_the_group_gains_nothing_from_a_link_or_a_buttons_data(bot):
    party = bot.party(4).open()
    zed = bot.tg.user("Zed", started=False)
    zed.follow(party.message.button("Get my role").url)
    bot.settle()
    press = zed.press_data(zed.chat.last, party.message.button("Join").callback_data)
    bot.settle()
    assert press.answer.text == "You are not in this game."
    assert len(party.loaded.seats) == 4


@pytest.mark.parametrize("fault", [429, 502, "drop", "drop_after"])
def test_a_game_survives_faults_at_any_call(bot, fault):
    party = bot.party().start("5m")
    methods = ["sendMessage", "editMessageText", "editMessageReplyMarkup", "sendPhoto"]
    spoiling = bot.tg.fail(fault, methods, probability=0.4)
    bot.tg.fail(fault, "answerCallbackQuery", times=2)
    while party.loaded.is_playing:
        party.propose() if party.loaded.board.phase == "propose" else party.vote(False)
        bot.wait(100)
    assert spoiling.hits > 5
    assert "Evil wins" in party.message.text


def test_one_chats_trouble_delays_no_other(bot):
    troubled, calm = bot.party().start(), bot.party().start()
    bot.tg.fail(502, chat=troubled.group, probability=1)
    troubled.say(troubled.users[0], "/settings")
    troubled.propose()
    calm.reject()
    assert "Team rejected" in calm.message.text


def test_an_operator_can_limit_the_bot_to_some_groups(bot, settings):
    welcome, stranger = bot.party(), bot.party()
    settings.TELEGRAM_ALLOWED_GROUPS = {welcome.group.id}
    assert str(stranger.group.id) in stranger.say(stranger.users[0], "/newgame").text
    welcome.open().group.upgrade()
    assert "(host)" in welcome.say(welcome.users[0], "/status").text
    assert Game.objects.count() == 1


def test_a_call_that_hangs_holds_up_only_its_own_chat(bot):
    troubled, calm = bot.party(), bot.party()
    bot.tg.fail("hang", "sendMessage", chat=troubled.group, seconds=3)
    for party in (troubled, calm):
        party.users[0].say(party.group, "/help")
    bot.call(bot.runtime.receiver.poll(wait=0))
    bot.call(bot.runtime.sender.work())
    assert bot.tg.wait_until(lambda: calm.group.last)
    assert not troubled.group.last


def test_a_step_fits_one_message_with_the_widest_names_and_most_news(bot):
    party = bot.party(names=["😀" * 128] * 10).start()
    loaded = party.loaded
    for seat in loaded.seats[1:]:
        substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)
    loaded.set_state(reject(loaded.state, 4))
    loaded.save()
    bot.settle()
    assert "Rejections: 4 of 5" in party.group.last.text
    assert "Team rejected" in party.group.last.text


def test_a_list_of_very_many_games_fits_one_message(bot):
    ann = bot.tg.user("Ann")
    for _ in range(40):
        ann.say(bot.tg.group("G" * 128, [ann]), "/newgame")
    bot.settle()
    assert "Games not listed: " in bot.say(ann, ann.chat, "/games").text
