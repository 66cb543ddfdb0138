from datetime import timedelta

import pytest
from django.utils import timezone
from telegram import Message

from games.conduct.models import Ban
from games.conduct.services import bans
from games.models import Game, Group, Player, Status
from telegram_bot import pruning
from telegram_bot.handlers.dispatch import receive_command
from tests.support.bot.chat import Party
from tests.support.bot.conduct import forget, member, player_of
from tests.support.games.stored import make_player
from tests.telegram_bot.seats.test_erasure import party_with_quentin, tables_with_traces

BANNED = "You are banned from this group's games"


def test_a_ban_empties_a_lobby_seat_and_keeps_them_out_until_it_ends(bot):
    party = bot.party().open("1d")
    ann, bob, *_ = party.users
    assert party.say(ann, "/ban bob 2 days spam").text == (
        "🚫 Bob is banned from this group's games.\nTime left: 2 days.\nReason: spam"
    )
    assert not party.loaded.seat_of_user(bob.id)
    assert party.press(bob, "Join") == f"{BANNED}. Time left: 2 days. Reason: spam"
    assert "Bob · 2 days · spam" in party.say(ann, "/bans").text
    assert bot.say(bob, bot.tg.group("Other", [bob]), "/newgame").buttons
    assert bot.say(bob, bob.chat, "/newgame").buttons
    bot.be_down(days=2, seconds=1)
    assert "You are in" in party.press(bob, "Join")
    assert "Nobody is banned" in party.say(ann, "/bans").text
    assert Ban.objects.get().reason == "spam"


def test_someone_who_never_played_is_banned_by_reply_and_can_open_no_lobby(bot):
    party = bot.party()
    ann, troll = party.users[0], member(party, "Troll", started=False)
    welcome, insult = party.say(ann, "/start"), troll.say(party.group, "boo")
    assert "I know nobody by that name" in party.say(ann, "/ban Troll").text
    assert "It lasts until /unban" in party.say(ann, "/ban", reply_to=insult).text
    assert BANNED in party.say(troll, "/newgame").text
    assert BANNED in bot.press(troll, welcome, "New game")
    assert not Game.objects.exists()
    assert "is changed.\nTime left: 1 hour" in party.say(ann, "/ban Troll 1h").text
    assert party.say(ann, "/unban troll").text == "Troll may play here again."
    assert "not banned here" in party.say(ann, "/unban", reply_to=insult).text
    assert party.say(troll, "/newgame").buttons
    assert Ban.objects.get().lifter == "Ann"


def test_who_cannot_ban_and_who_cannot_be_banned(bot):
    party = bot.party().open()
    ann, bob, cyd, *_ = party.users
    zed = member(party, "Zed", admin=True)
    for command in ("/ban Cyd", "/unban Cyd", "/bans"):
        assert "for the group's admins" in party.say(bob, command).text
    for sender, text, replied_to, answer in [
        (ann, "/ban", None, "Reply to someone with /ban"),
        (ann, "/ban Ann", None, "cannot ban yourself"),
        (zed, "/ban Ann", None, "An admin of the group cannot"),
        (ann, "/ban", party.message, "That is a bot"),
        (ann, "/ban Cy", None, "I know nobody"),
        (ann, "/ban Bob", cyd.say(party.group, "hi"), "You replied to Cyd, but named Bob"),
        (ann, "/ban Bob " + "x" * 201, None, "200 characters at most"),
    ]:
        assert answer in party.say(sender, text, reply_to=replied_to).text
    assert not Ban.objects.exists()
    assert "/unban" in party.say(bob, "/help").text


def test_namesakes_are_told_apart_by_username_or_number(bot):
    party = bot.party(1).open()
    ann = party.users[0]
    first, second = member(party, "Alex", username="al1"), member(party, "Alex", last_name="Roe")
    party.press_all([(first, "Join"), (second, "Join")])
    question = party.say(ann, "/ban alex spam").text.replace("\N{WORD JOINER}", "")
    assert f"#{player_of(second).pk} Alex Roe\n#{player_of(first).pk} Alex @al1" in question
    party.press(member(party, f"#{player_of(second).pk}"), "Join")
    party.say(ann, f"/ban #{player_of(second).pk}")
    party.say(ann, "/ban @AL1, 3 games left unfinished")
    assert list(Ban.objects.order_by("pk").values_list("player__name", "until", "reason")) == [
        ("Alex Roe", None, ""),
        ("Alex", None, "3 games left unfinished"),
    ]


def test_a_banned_host_hands_the_lobby_over_or_it_closes(bot):
    party = bot.party(2, admins=[])
    zed = member(party, "Zed", admin=True)
    party.open().say(zed, "/ban Ann")
    assert party.loaded.game.host.name == "Bob"
    party.say(zed, "/ban Bob")
    assert party.loaded.game.status == Status.CLOSED


def test_an_impartial_ban_takes_a_live_seat_and_an_offer_until_it_is_lifted(bot):
    party = bot.party().start("1h")
    bob = party.users[1]
    zed, yan = member(party, "Zed", admin=True), member(party, "Yan")
    party.say(zed, "/ban Bob 1 min")
    party.press(yan, "Sit in for Bob")
    party.say(zed, "/ban Yan")
    assert not party.loaded.seat_of_user(bob.id).volunteer
    assert BANNED in party.press(yan, "Sit in for Bob")
    bot.wait(90)
    assert "removed you from this game" in party.say(bob, "/join").text
    party.say(zed, "/unban Bob")
    bot.wait(10)
    assert party.press(bob, "I'm back") == "Welcome back."


@pytest.mark.parametrize("anonymously", [False, True])
def test_a_playing_admin_removes_no_opponent_but_the_ban_holds_elsewhere(bot, anonymously):
    party = bot.party(forum=True).start("1h")
    ann, bob, *_ = party.users
    other = Party(bot, party.group, party.users[1:], party.group.create_topic("Second")).open()
    assert "keep their seat" in party.say(ann, "/ban Bob", anonymously=anonymously).text
    assert not party.loaded.seat_of_user(bob.id).vacancy
    assert not other.loaded.seat_of_user(bob.id)
    assert BANNED in other.press(bob, "Join")
    party.say(bob, "/leave")
    party.say(bob, "/join")
    assert not party.loaded.seat_of_user(bob.id).vacancy


def test_a_ban_holds_at_a_league_table_unless_it_is_a_rivals(bot):
    party = bot.party().open()
    ann, bob, cyd, *_ = party.users
    Game.objects.revise(reserved_for=[player_of(user).pk for user in party.users])
    assert "keep their seat" in party.say(ann, "/ban Bob").text
    party.press(bob, "Leave")
    assert "You are in" in party.press(bob, "Join")
    party.say(member(party, "Zed", admin=True), "/ban Cyd")
    assert BANNED in party.press(cyd, "Join")


def test_forgetme_keeps_only_a_keyed_hash_for_as_long_as_the_ban_lasts(bot):
    quentin, party = party_with_quentin(bot)
    bob = party.users[1]
    party.group.set_status(quentin, "member")
    party.open("1d").say(bob, "/ban Quentin 2 days Quentin is rude")
    assert "are erased" in forget(bot, quentin)
    assert party.press(quentin, "Join") == f"{BANNED}. Time left: 2 days."
    assert "Former player · 2 days\n" in party.say(bob, "/bans").text
    assert tables_with_traces() == set()
    bot.be_down(days=2, seconds=1)
    pruning.prune()
    assert Ban.objects.get().id_hash == ""


@pytest.mark.parametrize("by_reply", [False, True])
def test_a_ban_outlives_the_secret_key_and_can_be_lifted_after_forgetme(bot, settings, by_reply):
    party = bot.party(2).open()
    ann, bob = party.users
    party.say(ann, "/ban Bob")
    number, settings.SECRET_KEY = player_of(bob).pk, "another"
    assert BANNED in party.press(bob, "Join")
    forget(bot, bob)
    assert BANNED in party.press(bob, "Join")
    if by_reply:
        party.say(ann, "/unban", reply_to=bob.say(party.group, "sorry"))
    else:
        party.say(ann, f"/unban #{number}")
    assert "You are in" in party.press(bob, "Join")
    assert Ban.objects.get().id_hash == ""


def test_a_long_list_fits_and_a_day_has_a_limit(bot):
    party = bot.party(2).open()
    group, until = Group.objects.get(), timezone.now() + timedelta(days=300, hours=5)
    Ban.objects.bulk_create(
        Ban(group=group, player=make_player("🦊<" * 60), reason="🦊.me " * 40, until=until)
        for _each in range(bans.BANS_A_DAY)
    )
    Player.objects.filter(bans__isnull=False).update(username="u" * 32)
    assert "The dashboard lists the other" in party.say(party.users[0], "/bans").text
    assert "200 people a day" in party.say(party.users[0], "/ban Bob").text


def test_someone_without_a_username_is_banned_by_a_mention(bot):
    party = bot.party(1)
    troll = member(party, "Mr", last_name="Troll", started=False)
    sent = (
        party.users[0]
        .say(bot.tg.group("Draft", party.users, with_bot=False), "/ban Mr Troll 1h")
        .to_json()
    )
    mention = {"type": "text_mention", "offset": 5, "length": 8, "user": troll.to_json()}
    receive_command(Message.de_json(sent | {"chat": party.group.to_json(), "entities": [mention]}))
    bot.settle()
    assert (
        "Mr Troll is banned from this group's games.\nTime left: 1 hour." in party.group.last.text
    )


def test_a_ban_follows_its_group_into_a_supergroup(bot):
    party = bot.party(2).open()
    ann, bob = party.users
    party.say(ann, "/ban Bob")
    forget(bot, bob)
    party.group.upgrade()
    bot.wait(5)
    assert BANNED in party.press(bob, "Join")
