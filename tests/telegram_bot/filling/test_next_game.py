import pytest

from games.models import Group, Player
from games.waiting import requests
from games.waiting.models import GameRequest
from telegram_bot.models import Delivery
from tests.support.bot.conduct import forget, member
from tests.support.bot.filling import heard, newest_game

OPEN = "A lobby is open"


@pytest.fixture
def party(bot):
    party = bot.party(5)
    party.fan = member(party, "Zed")
    assert "I will tell you in private" in party.say(party.fan, "/nextgame").text
    return party


def open_for(party, host, argument="", **length):
    party.say(host, f"/newgame {argument}")
    party.bot.wait(**length or {"seconds": 6})
    party.say(host, "/cancel")


def test_a_request_holds_until_it_is_used(bot, party):
    party.say(party.fan, "/nextgame")
    bot.wait(days=30)
    open_for(party, party.users[0], minutes=11)
    [call] = heard(party.fan, OPEN)
    assert "Friends" in call.text
    open_for(party, party.users[1])
    assert heard(party.fan, OPEN) == [call]
    assert not GameRequest.objects.exists()


@pytest.mark.parametrize("kind", ["basic", "supergroup", "topic"])
def test_the_call_leads_to_the_lobby_where_telegram_has_links(bot, kind):
    party = bot.party(5, supergroup=kind != "basic", forum=kind == "topic")
    party.topic = party.group.create_topic("Games") if kind == "topic" else None
    party.say(fan := member(party, "Zed"), "/nextgame")
    party.open()
    bot.wait(6)
    [call] = heard(fan, OPEN)
    if kind == "basic":
        assert "Open the group to join" in call.text
    else:
        place = [each.id for each in (party.topic, party.message) if each]
        assert call.button("Open the game").url.endswith("".join(f"/{each}" for each in place))


def test_a_seat_on_offer_is_told_to_those_who_could_take_it(bot):
    party = bot.party(5).start()
    fan, player = member(party, "Zed"), party.users[1]
    for user in (fan, player):
        party.say(user, "/nextgame")
    party.say(party.users[4], "/leave")
    bot.wait(6)
    assert [len(heard(user, "A seat is on offer")) for user in (fan, player)] == [1, 0]
    assert requests.standing().get().player.telegram_id == player.id

    for _again in range(2):
        party.press(party.users[4], "I'm back")
        party.say(party.users[4], "/leave")
        bot.wait(6)
    assert len(heard(fan, "A seat is on offer")) == 1
    assert requests.standing().count() == 2


def test_false_alarms_use_no_request_up_and_one_person_raises_one_a_day(bot, party):
    troll, honest = party.users[:2]
    open_for(party, troll, seconds=1)
    bot.wait(10)
    assert not heard(party.fan, OPEN)
    for _again in range(3):
        open_for(party, troll)
        bot.wait(hours=1)
    assert len(heard(party.fan, OPEN)) == 1
    open_for(party, honest)
    open_for(party, troll)
    assert len(heard(party.fan, OPEN)) == 2
    bot.wait(days=1)
    open_for(party, troll)
    assert len(heard(party.fan, OPEN)) == 3


def test_being_forgotten_buys_no_further_false_alarm(bot, party):
    troll = party.users[0]
    open_for(party, troll)
    forget(bot, troll)
    open_for(party, troll)
    assert len(heard(party.fan, OPEN)) == 1


@pytest.mark.parametrize(("pace", "is_still_open"), [("slow", True), ("live", False)])
def test_a_call_waits_for_the_morning_and_is_dropped_if_the_lobby_has_gone(
    bot, party, pace, is_still_open
):
    Group.objects.update(time_zone="UTC")
    bot.wait(hours=12)
    party.say(party.users[0], f"/newgame {pace}")
    bot.wait(hours=7, minutes=59)
    assert not heard(party.fan, OPEN)
    bot.wait(minutes=2)
    assert len(heard(party.fan, OPEN)) == is_still_open
    assert requests.standing().exists() != is_still_open


def test_the_button_leads_a_stranger_to_the_private_chat(bot, party):
    stranger = member(party, "Yan", started=False)
    press = stranger.press(party.group.last, "Tell me of the next game")
    bot.settle()
    stranger.follow(press.answer.url)
    bot.settle()
    assert "Friends" in stranger.chat.last.labels[0]
    open_for(party, party.users[0])
    assert heard(stranger, OPEN)


def test_the_command_gives_a_stranger_the_link_and_holds_until_they_follow_it(bot, party):
    stranger = member(party, "Yan", started=False)
    link = party.say(stranger, "/nextgame").button("Let me write to you").url
    open_for(party, party.users[0], minutes=11)
    stranger.follow(link)
    open_for(party, party.users[0])
    assert len(heard(stranger, OPEN)) == 1


@pytest.mark.parametrize("how", ["command", "button", "list", "everywhere", "leaving", "erasure"])
def test_a_request_can_be_withdrawn(bot, party, how):
    fan = party.fan
    if how == "command":
        party.say(fan, "/nextgame OFF")
    elif how == "button":
        party.press(fan, "Don't tell me")
    elif how == "list":
        bot.press(fan, bot.say(fan, fan.chat, "/nextgame"), "Friends")
        assert "waiting for no game" in fan.chat.last.text
    elif how == "everywhere":
        bot.say(fan, fan.chat, "/nextgame off")
    elif how == "leaving":
        fan.leave(party.group)
    else:
        forget(bot, fan)
    open_for(party, party.users[0])
    assert not heard(fan, OPEN)
    assert not GameRequest.objects.exists()


def test_a_request_follows_its_group_into_a_supergroup(bot):
    party = bot.party(5, supergroup=False)
    party.say(fan := member(party, "Zed"), "/nextgame")
    party.group.upgrade()
    open_for(party, party.users[0])
    assert heard(fan, OPEN)


def test_a_crowd_is_called_in_turn_and_only_while_there_is_room(bot, party):
    fans = [bot.tg.user("Fan", started=True) for _ in range(40)]
    party.group.statuses.update(dict.fromkeys(fans, "member"))
    crowd = Player.objects.bulk_create(
        Player(name="Fan", telegram_id=fan.id, record_key=str(fan.id)) for fan in fans
    )
    GameRequest.objects.bulk_create(
        GameRequest(group=Group.objects.get(), player=player) for player in crowd
    )
    party.open()
    times = Delivery.objects.filter(kind="game_call").values_list("due_at", flat=True)
    assert (max(times) - min(times)).total_seconds() == 8
    bot.wait(5.9)
    party.press(party.users[0], "Start game")
    bot.wait(10)
    assert requests.standing().count() == 36


def test_there_is_a_limit_to_requests(party, monkeypatch):
    monkeypatch.setattr(requests, "MOST_IN_A_GROUP", 1)
    assert "Too many people" in party.say(party.users[0], "/nextgame").text
    monkeypatch.setattr(requests, "MOST_OF_A_PLAYER", 0)
    assert "too many groups" in party.say(party.users[0], "/nextgame").text


def test_play_again_tells_the_last_table_once(bot):
    party = bot.party(6).start()
    host, quick, told, quiet, blocked, also_asked = party.users
    bot.say(quiet, quiet.chat, "/notify off")
    party.say(also_asked, "/nextgame")
    blocked.block()
    party.say(member(party, "Ada", admin=True), "/cancel")
    ending = party.message
    assert "Tell me of the next game" in ending.labels[-1]
    bot.press(host, ending, "Play again")
    party.press(host, "Leave")
    bot.press(host, ending, "Play again")
    bot.press(quick, ending, "Play again")
    bot.wait(6)
    assert party.group.last.notified == [blocked]
    party.press(blocked, "Join")
    assert len(newest_game().seats) == 3

    party.say(host, "/cancel")
    bot.wait(minutes=2)
    bot.press(quick, ending, "Play again")
    bot.wait(6)
    counts = [len(heard(user, "playing again")) for user in party.users]
    assert counts == [0, 0, 1, 0, 0, 1]
    assert len(heard(also_asked, OPEN)) == 1
    assert not heard(told, OPEN)


def test_nobody_is_called_who_is_muted_or_has_gone_and_their_request_stands(bot):
    party = bot.party(5, bot_is_admin=True)
    party.say(fan := member(party, "Zed"), "/nextgame")
    party.group.mute(fan)
    party.start().play_out()
    host, stays, banned, muted, gone = party.users
    party.group.ban(banned)
    party.group.mute(muted)
    gone.leave(party.group)
    party.press(host, "Play again")
    bot.wait(6)
    assert [user for user in party.users if heard(user, "playing again")] == [stays]
    assert not heard(fan, OPEN)

    party.group.set_status(fan, "member")
    party.say(host, "/cancel")
    party.say(host, "/newgame")
    bot.wait(6)
    assert heard(fan, OPEN)
