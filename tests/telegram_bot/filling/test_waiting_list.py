from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Group, Player
from games.services.seating import lobby
from games.waiting.models import GameRequest
from tests.support.bot.conduct import forget, member, player_of
from tests.support.bot.filling import heard, members, seated_ids

SEATED = "you have a seat"


@pytest.fixture
def party(bot):
    party = bot.party(10).open()
    party.late = members(party, 2)
    party.answers = party.press_all((user, "Join") for user in party.late)
    return party


def test_the_eleventh_waits_and_gets_the_first_seat_that_frees(bot, party):
    first, second = party.late
    assert "table is full. You are number 1 on the waiting list" in party.answers[0]
    assert "number 2" in party.answers[1]
    assert "number 1" in party.press(first, "Join")
    bot.wait(5)
    assert "Waiting list (2): Klate, Llate" in party.message.text
    party.press(party.users[3], "Leave")
    bot.wait(5)
    assert "Waiting list (1): Llate" in party.message.text
    assert [len(heard(user, SEATED)) for user in party.late] == [1, 0]
    party.press(party.users[0], "Start game")
    assert first.id in seated_ids(party.loaded)

    party.say(party.users[4], "/leave")
    bot.wait(6)
    assert heard(second, "A seat is on offer")


@pytest.mark.parametrize("says_so", [True, False])
def test_nobody_is_dealt_in_long_after_asking_without_their_word(bot, party, says_so):
    first = party.late[0]
    bot.wait(minutes=11)
    party.press(party.users[3], "Leave")
    bot.wait(5)
    assert "Not ready yet: Klate" in party.message.text
    if says_so:
        assert bot.press(first, first.chat.last, "I'm ready") == "You are ready."
    party.press(party.users[0], "Start game")
    assert len(party.loaded.seats) == 9 + says_so
    assert (first.id in seated_ids(party.loaded)) == says_so
    assert GameRequest.objects.filter(player=player_of(first)).exists() != says_so


def test_a_seat_is_held_for_a_while_and_then_only_until_someone_wants_it(bot, party):
    (first, second), third, shown = party.late, member(party, "Yan"), party.message
    bot.wait(minutes=11)
    party.press(party.users[3], "Leave")
    assert "can go to the next in line" in first.chat.last.text
    bot.wait(minutes=59)
    assert first.id in seated_ids(party.loaded)
    bot.wait(minutes=2)
    assert seated_ids(party.loaded) & {first.id, second.id} == {second.id}
    assert heard(second, SEATED)
    bot.wait(hours=2)
    assert second.id in seated_ids(party.loaded)
    assert "You are in" in bot.press(third, shown, "Join")
    assert second.id not in seated_ids(party.loaded)


def test_whoever_says_that_they_are_ready_keeps_the_seat(bot, party):
    first = party.late[0]
    bot.wait(minutes=11)
    party.press(party.users[3], "Leave")
    bot.press(first, first.chat.last, "I'm ready")
    assert not any(seat.kept_until for seat in party.loaded.seats)
    bot.wait(hours=2)
    assert first.id in seated_ids(party.loaded)


def test_at_the_deal_a_held_seat_goes_to_someone_who_is_here(bot, party):
    third = member(party, "Yan")
    bot.wait(minutes=11)
    party.press(party.users[3], "Leave")
    assert "number 2" in party.press(third, "Join")
    party.press(party.users[0], "Start game")
    assert seated_ids(party.loaded) & {user.id for user in (*party.late, third)} == {third.id}


def test_a_seat_that_frees_at_night_is_told_in_the_morning(bot, party):
    Group.objects.update(time_zone="UTC")
    bot.wait(hours=12)
    party.press(party.users[3], "Leave")
    bot.wait(hours=7)
    assert not heard(party.late[0], SEATED)
    bot.wait(hours=1, minutes=30)
    assert heard(party.late[0], SEATED)
    assert party.late[0].id in seated_ids(party.loaded)


def test_someone_out_of_reach_is_told_by_mention(bot):
    party = bot.party(10).open()
    stranger = member(party, "Yan", started=False)
    assert "in private, so that I can tell you" in party.press(stranger, "Join")
    bot.wait(minutes=11)
    party.press(party.users[3], "Leave")
    mention = party.group.last
    assert mention.notified == [stranger]
    assert bot.press(stranger, mention, "I'm ready") == "You are ready."
    bot.wait(minutes=11)
    assert mention.deleted


@pytest.mark.parametrize("how", ["button", "command", "off", "leaving", "erasure"])
def test_a_place_can_be_given_up(bot, party, how):
    first, second = party.late
    bot.wait(5)
    shown = party.message
    if how == "button":
        assert "off the waiting list" in party.press(first, "Leave")
    elif how in ("command", "off"):
        party.say(first, "/leave" if how == "command" else "/nextgame off")
    elif how == "leaving":
        first.leave(party.group)
    else:
        forget(bot, first)
    bot.wait(5)
    assert "Waiting list (1): Llate" in shown.text
    bot.press(party.users[3], shown, "Leave")
    assert second.id in seated_ids(party.loaded)


def test_someone_who_was_kicked_does_not_wait_for_that_game(bot, party):
    party.say(member(party, "Ada", admin=True), "/kick Dev")
    assert party.late[0].id in seated_ids(party.loaded)
    assert "waiting list" not in party.press(party.users[3], "Join")


def test_someone_who_has_been_banned_is_passed_over_and_told_nothing(bot, party):
    banned, second = party.late
    admin = member(party, "Ada", admin=True)
    party.say(admin, "/ban", reply_to=banned.say(party.group, "Boo"))
    assert "number 1" in party.say(second, "/join").text
    party.say(party.users[3], "/leave")
    assert seated_ids(party.loaded) & {banned.id, second.id} == {second.id}
    party.say(admin, "/cancel")
    party.say(party.users[0], "/newgame")
    bot.wait(6)
    assert not heard(banned, "A lobby is open")


def test_whoever_comes_too_late_hears_of_the_next_lobby_first(bot):
    party = bot.party(5).open()
    old, (fan, presser, typist) = party.message, members(party, 3)
    party.say(fan, "/nextgame")
    party.users[0].press(old, "Start game")
    assert "already started. You are number 1" in bot.press(presser, old, "Join")
    assert "number 2" in party.say(typist, "/join").text
    assert party.say(party.users[1], "/join").text == "This game has already started."
    party.say(member(party, "Ada", admin=True), "/cancel")
    party.say(party.users[0], "/newgame")
    bot.wait(5.3)
    assert [len(heard(user, "A lobby is open")) for user in (presser, typist, fan)] == [1, 1, 0]


def test_a_table_with_reserved_seats_calls_nobody_and_has_no_list(bot):
    party = bot.party(5)
    party.say(fan := member(party, "Zed"), "/nextgame")
    guest = Player.objects.create(name="Guest", record_key="guest")
    with transaction.atomic():
        until = timezone.now() + timedelta(hours=1)
        lobby.open_lobby(
            group=Group.objects.get(), host=None, reserved_for=[guest], reserved_until=until
        )
    bot.wait(6)
    assert not heard(fan, "A lobby is open")
    assert "reserved" in party.press(fan, "Join")
    assert GameRequest.objects.get().missed is None


def test_the_table_shows_the_list_and_takes_the_same_presses(party, tables):
    third = member(party, "Yan")
    page = tables.open(third, party.game_id)
    assert "The table is full" in page.html
    assert "number 3" in tables.act(third, party.game_id, "join")["text"]
    assert "Waiting list (3)" in page.html
    assert "off the waiting list" in tables.act(third, party.game_id, "leave")["text"]
    assert GameRequest.objects.count() == 2
