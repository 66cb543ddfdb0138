"""The banned, the muted and outsiders get no role where Telegram says so. In doubt, all do."""

import asyncio
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Game, Group, Player, Status
from games.services.seating import lobby
from telegram_bot.outbox.lookups import members


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr(members, "PATIENCE_SECONDS", 60)


@pytest.fixture
def party(bot):
    """Four are in the lobby. Eli is in the group, and the bot is its admin."""
    party = bot.party(5, bot_is_admin=True, public=True)
    party.eli = party.users.pop()
    return party.open()


@pytest.fixture
def unaware(party):
    """The bot is no admin, so it hears of no change."""
    party.group.demote_bot()
    party.group.large = True
    return party


def names(party):
    return [seat.name for seat in party.loaded.seats]


def lookups(bot):
    return [call for call in bot.tg.calls if call.method == "getChatMember"]


@pytest.mark.parametrize("is_admin", [True, False])
@pytest.mark.parametrize(
    ("act", "words"), [("mute", "muted"), ("ban", "Only members"), ("remove", "Only members")]
)
def test_join_is_refused_in_private_and_costs_the_group_nothing(party, act, words, is_admin):
    if not is_admin:
        party.group.demote_bot()
    getattr(party.group, act)(party.eli)
    party.bot.wait(10)
    calls = len(party.bot.tg.calls)
    assert words in party.press(party.eli, "Join")
    party.bot.wait(10)
    assert "Eli" not in names(party)
    assert not [c for c in party.bot.tg.calls[calls:] if c.method.startswith(("send", "edit"))]

    party.group.set_status(party.eli, "member")
    assert "You are in" in party.press(party.eli, "Join")


def test_commands_play_again_and_the_table_are_no_way_round(bot, party, tables):
    outsider = bot.tg.user("Zed")
    party.group.mute(party.eli)
    assert "Only members" in party.say(outsider, "/join").text
    assert "muted" in tables.act(party.eli, party.game_id, "join")["text"]
    assert "muted" in tables.act(party.eli, party.game_id, "again")["text"]
    assert len(names(party)) == 4

    party.say(party.users[0], "/cancel")
    assert "muted" in party.press(party.eli, "New game")
    assert "Only members" in party.say(outsider, "/newgame").text
    assert Game.objects.count() == 1


def test_muting_takes_someone_out_of_the_lobby_and_limiting_does_not(bot, party):
    party.group.mute(party.users[1])
    party.group.limit(party.users[2])
    party.group.limit(party.eli)
    assert "You are in" in party.press(party.eli, "Join")
    assert names(party) == ["Ann", "Cyd", "Dev", "Eli"]


@pytest.mark.parametrize("how", ["button", "command", "table"])
def test_the_deal_looks_at_everyone_again(bot, unaware, tables, how):
    party, ann = unaware, unaware.users[0]
    start = {
        "button": lambda: party.press(ann, "Start game"),
        "command": lambda: party.say(ann, "/begin"),
        "table": lambda: tables.act(ann, party.game_id, "start"),
    }[how]
    party.press_all([(party.eli, "Join"), (ann, "Add computer"), (ann, "Add computer")])
    party.group.mute(party.users[1])
    party.users[2].leave(party.group)
    start()
    assert party.loaded.is_playing
    assert {seat.name for seat in party.loaded.people} == {"Ann", "Dev", "Eli"}


def test_the_muted_neither_get_on_a_waiting_list_nor_move_up_from_it(bot, party):
    ann, fay = party.users[0], bot.tg.user("Fay")
    fay.join(party.group)
    party.press_all([(ann, "Add computer")] * 6)
    party.group.mute(fay)
    assert "muted" in party.press(fay, "Join")
    assert "number 1 on the waiting list" in party.press(party.eli, "Join")
    party.group.mute(party.eli)
    party.press(party.users[1], "Leave")
    assert len(names(party)) == 9


def test_a_volunteer_is_looked_up_when_they_offer_and_when_they_are_accepted(bot, unaware):
    party, spare = unaware, bot.tg.user("Kai")
    party.press(party.eli, "Join")
    party.press(party.users[0], "Start game")
    party.say(party.eli, "/leave")
    assert "Only members" in party.press(spare, "Sit in for")
    spare.join(party.group)
    assert "Thank you" in party.press(spare, "Sit in for")
    party.group.mute(spare)
    assert "no longer open" in party.press(party.users[0], "Accept Kai")
    assert "Kai" not in names(party)


def test_an_admin_who_mutes_an_opponent_gains_nothing(bot):
    party = bot.party(bot_is_admin=True).start("5m")
    ann, bob = party.users[:2]
    party.group.mute(bob, by=ann)
    party.propose()
    assert "You voted" in party.press(bob, "Approve")
    party.vote(False)
    while not party.loaded.seat_of_user(bob.id).vacancy:
        party.propose()
        party.vote(False, absent=[bob])
        party.time_out()
    assert "Welcome back" in party.press(bob, "I'm back")


@pytest.mark.parametrize("is_admin", [True, False])
def test_a_mute_costs_nobody_their_league_table(bot, is_admin):
    party = bot.party(bot_is_admin=is_admin)
    ann, bob, cyd = party.users[:3]
    party.open().say(ann, "/cancel")
    with transaction.atomic():
        drawn = list(Player.objects.all())
        until = timezone.now() + timedelta(days=1)
        table = lobby.open_lobby(
            group=Group.objects.get(), host=None, reserved_for=drawn, reserved_until=until
        )
    party.game_id = table.game.pk
    bot.wait(5)
    party.press(bob, "Join")
    for opponent in (bob, cyd):
        party.group.mute(opponent, by=ann)
    party.press_all((user, "Join") for user in party.users if user is not bob)
    assert "dealt" in party.press(ann, "Start game")
    assert len(names(party)) == 5


def test_whoever_walked_out_of_the_group_must_return_to_it_first(bot):
    party = bot.party(bot_is_admin=True, public=True).start()
    bob = party.users[1]
    bob.leave(party.group)
    bot.settle()
    assert "Only members" in party.press(bob, "I'm back")
    bob.join(party.group)
    assert "Welcome back" in party.press(bob, "I'm back")


def test_where_nobody_may_post_everybody_may_play(party):
    party.group.mute(party.eli)
    party.group.mutes_everyone = True
    assert "You are in" in party.press(party.eli, "Join")
    assert "dealt" in party.press(party.eli, "Start game")


def test_an_anonymous_admin_whom_telegram_hides_has_a_way_in(unaware):
    party = unaware
    party.group.set_status(party.eli, "administrator")
    party.group.make_anonymous(party.eli)
    assert "An anonymous admin? Send /join" in party.press(party.eli, "Join")
    party.say(party.eli, "/join", anonymously=True)
    assert "You are in" in party.press(party.eli, "Join")
    assert "dealt" in party.press(party.users[0], "Start game")


@pytest.mark.parametrize("fault", [400, 429, 502, "drop", "hang", "hidden"])
def test_when_telegram_cannot_say_nobody_is_kept_out(bot, unaware, monkeypatch, fault):
    monkeypatch.setattr(members, "PATIENCE_SECONDS", 0.1)
    party = unaware
    if fault == "hidden":
        party.group.hides_members = True
    else:
        bot.tg.fail(fault, "getChatMember", probability=1)
    assert "You are in" in party.press(party.eli, "Join")
    party.say(party.users[0], "/begin")
    assert party.loaded.game.status == Status.PLAYING


def test_other_chats_go_on_while_telegram_is_asked(bot, party, monkeypatch):
    other = bot.party().open()
    answered, ask = asyncio.Event(), members._standing

    async def slowly(*question):
        await answered.wait()
        return await ask(*question)

    monkeypatch.setattr(members, "_standing", slowly)
    joining = party.eli.press(party.message, "Join")
    leaving = other.users[1].press(other.message, "Leave")
    bot.call(bot.runtime.receiver.poll(wait=0))
    assert "left the lobby" in leaving.wait().text
    assert joining.answer is None
    bot.loop.call_soon_threadsafe(answered.set)
    assert "You are in" in joining.wait().text


def test_presses_keep_their_order_behind_a_lookup(party):
    presses = [(party.eli, "Join"), (party.users[1], "Leave"), (party.users[1], "Join")]
    answers = party.press_all([*presses, (party.eli, "Start game")])
    assert answers[-1] == "The roles are dealt."
    assert len(names(party)) == 5


def test_a_game_against_computers_asks_nothing(bot):
    bot.say(alone := bot.tg.user("Uma"), alone.chat, "/newgame")
    assert "dealt" in bot.press(alone, alone.chat.last, "Start game")
    assert not lookups(bot)


@pytest.mark.flood_limits
def test_one_person_cannot_make_the_bot_ask_without_end(bot, party):
    bot.say(party.users[0], party.group, "/settings")
    bot.wait(5)
    answers = party.press_all([(party.eli, "Berlin")] * 40)
    assert sum("Not so often" in answer for answer in answers) == 10
