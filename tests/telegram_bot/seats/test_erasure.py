"""After /forgetme, no table holds the person's id or name."""

import time

from django.db import connection, transaction

from games.leagues.services.people import organising
from games.models import Player
from games.services.seating import substitutes
from telegram_bot import pruning
from telegram_bot.outbox.messages.replies import say
from telegram_bot.outbox.sending import claims
from telegram_bot.outbox.sending.sharing import FairShare
from telegram_bot.screens.markup import Screen
from tests.support.bot.chat import Party

# The stand-in's first user.
QUENTINS_ID = 5_000_000_001


def tables_with_traces():
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            stored = str(cursor.fetchall()).lower()
            if any(trace in stored for trace in (str(QUENTINS_ID), "quentin", "qvane")):
                found.add(table)
    return found


def party_with_quentin(bot):
    quentin = bot.tg.user("Quentin", last_name="Vane", username="qvane")
    assert quentin.id == QUENTINS_ID
    users = [quentin, *map(bot.tg.user, ["Bob", "Cyd", "Dev", "Eli"])]
    return quentin, Party(bot, bot.tg.group("Friends", users, admins=users[:2]), users)


def ask_to_be_forgotten(bot, user):
    return bot.press(user, bot.say(user, user.chat, "/forgetme"), "Forget me")


def test_nothing_is_left_of_an_admin_and_organiser_with_queued_messages(bot):
    quentin, party = party_with_quentin(bot)
    party.say(quentin, "/league new Knights")
    organising.organiser_link(Player.objects.get(telegram_id=QUENTINS_ID))
    party.start().play_out()
    party.start().propose()
    bot.say(quentin, quentin.chat, "/newgame")
    bot.press(quentin, quentin.chat.last, "Start game")
    assert "when those games end" in ask_to_be_forgotten(bot, quentin)
    # The group's replies, and a command that waits for its admins, stay in the queue.
    bot.tg.fail(502, "sendMessage", chat=party.group, times=100)
    for text in ("/stats", "/top", "/forgetme", "/settings"):
        party.say(quentin, text)
    assert {"games_player", "games_seat", "telegram_bot_delivery"} <= tables_with_traces()

    for user in party.users[1:]:
        user.press_data(party.message, f"cancel:{party.game_id}:{party.loaded.step}:1")
    bot.settle()

    assert not party.loaded.is_playing
    assert tables_with_traces() == set()
    bot.tg.heal()
    bot.wait(60)
    party.say(party.users[1], "/settings")
    bot.wait(days=1)
    assert tables_with_traces() == set()


def test_a_game_against_computers_ends_and_the_name_goes_at_once(bot):
    quentin, party = party_with_quentin(bot)
    bot.say(quentin, quentin.chat, "/newgame")
    bot.press(quentin, quentin.chat.last, "Start game")
    party.say(quentin, "/newgame")
    for _computer in range(4):
        party.press(quentin, "Add computer")
        bot.wait(2)
    party.press(quentin, "Start game")
    asking = bot.say(quentin, quentin.chat, "/forgetme")

    for _twice in range(2):
        assert bot.press(quentin, asking, "Forget me") == "Your name and id are erased."
        bot.wait(hours=1)
        assert tables_with_traces() == set()
    assert Player.objects.filter(is_computer=False).count() == 1
    assert not [call for call in bot.tg.calls if call.status != 200 and "pin" not in call.method]


def test_someone_who_plays_on_is_told_that_the_erasure_stands_and_calls_it_off(bot):
    quentin, party = party_with_quentin(bot)
    party.start()
    ask_to_be_forgotten(bot, quentin)
    assert "erasure still stands" in party.press(quentin, "I'm back")
    told = quentin.chat.last
    assert "that still stands" in told.text
    assert "no longer works" in bot.press(party.users[1], told, "Call it off")
    assert "called off" in bot.press(quentin, told, "Call it off")
    party.play_out()
    assert Player.objects.get(telegram_id=QUENTINS_ID).name == "Quentin Vane"


def test_a_vote_counts_as_playing_on_and_a_late_call_off_is_told_the_truth(bot):
    quentin, party = party_with_quentin(bot)
    party.start().propose()
    ask_to_be_forgotten(bot, quentin)
    party.vote(False)
    told = next(each for each in quentin.chat.bot_messages if "that still stands" in each.text)
    party.play_out()
    bot.wait(minutes=2)
    pruning.prune()
    assert "cannot be undone" in bot.press(quentin, told, "Call it off")
    assert tables_with_traces() == set()


def test_leaving_the_last_lobby_completes_the_erasure(bot):
    quentin, party = party_with_quentin(bot)
    party.start()
    ask_to_be_forgotten(bot, quentin)
    other = Party(bot, bot.tg.group("Work", party.users), [party.users[1], quentin]).open()
    assert "that still stands" in quentin.chat.last.text
    for user in party.users[1:]:
        party.say(user, "/cancel")
    assert tables_with_traces()
    other.press(quentin, "Leave")
    assert tables_with_traces() == set()


def test_a_call_that_is_under_way_during_the_erasure_leaves_no_trace(bot):
    quentin, _party = party_with_quentin(bot)
    bot.say(quentin, quentin.chat, "/start")
    say(quentin.id, Screen("Hello"))
    bot.clock.shift(1)
    (claim,) = claims.claim("another bot", FairShare(), 1, ())
    with transaction.atomic():
        substitutes.forget(Player.objects.get())
    claims.settle(claim, None, time.time())
    assert tables_with_traces() == set()


def test_a_private_games_step_that_is_under_way_during_the_erasure_is_let_go(bot):
    quentin, _party = party_with_quentin(bot)
    bot.say(quentin, quentin.chat, "/newgame")
    quentin.say(quentin.chat, "/status")
    bot.call(bot.runtime.receiver.poll(wait=0))
    bot.clock.shift(1)
    (claim,) = claims.claim("another bot", FairShare(), 1, ())
    with transaction.atomic():
        substitutes.forget(Player.objects.get(is_computer=False))
    claims.settle(claim, bot.call(claim.call.make(bot.runtime.bot)), time.time())
    bot.wait(60)
    assert tables_with_traces() == set()


def test_the_end_of_a_last_game_in_private_is_told_before_the_erasure(bot):
    quentin, party = party_with_quentin(bot)
    party.start()
    ask_to_be_forgotten(bot, quentin)
    bot.say(quentin, quentin.chat, "/newgame")
    bot.say(quentin, quentin.chat, "/begin")
    for user in party.users[1:]:
        party.say(user, "/cancel")
    assert "was cancelled" in bot.say(quentin, quentin.chat, "/cancel").text
    pruning.prune()
    assert tables_with_traces()
    bot.wait(minutes=2)
    pruning.prune()
    assert tables_with_traces() == set()


def test_an_admin_who_only_removes_a_player_is_not_stored(bot):
    quentin, party = party_with_quentin(bot)
    Party(bot, party.group, party.users[1:]).open()
    party.group.ban(party.users[2], by=quentin)
    bot.wait(5)
    assert "Cyd" not in party.message.text
    assert tables_with_traces() == set()
