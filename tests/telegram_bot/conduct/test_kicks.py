"""A kick by an admin who is no opponent holds for that game."""

from games.models import Game, Kick, Player
from tests.support.bot.conduct import forget, member, player_of

OUT = "A group admin removed you from this game"


def test_an_admins_kick_holds_in_the_lobby_and_after_the_deal_but_not_in_the_next_game(bot):
    party = bot.party(6).open("1h")
    ann, bob, cyd, *_ = party.users
    party.say(ann, "/kick Bob: spam")
    assert list(Kick.objects.values_list("player__name", "by__name", "reason")) == [
        ("Bob", "Ann", "spam")
    ]
    assert OUT in party.press(bob, "Join")
    assert OUT in party.say(bob, "/join").text
    party.press(ann, "Start game")
    party.say(cyd, "/leave")
    assert OUT in party.press(bob, "Sit in for")
    party.say(member(party, "Zed", admin=True), "/cancel")
    assert party.say(bob, "/newgame").buttons


def test_a_kick_by_a_host_who_is_no_admin_does_not_hold(bot):
    party = bot.party()
    party.users.reverse()
    party.open()
    party.say(party.users[0], "/kick Bob")
    assert "You are in" in party.press(party.users[3], "Join")


def test_an_admin_who_plays_at_a_league_table_cannot_keep_a_rival_from_it(bot):
    party = bot.party().open()
    ann, bob, *_ = party.users
    Game.objects.revise(reserved_for=[player_of(user).pk for user in party.users])
    party.say(ann, "/kick Bob")
    assert "You are in" in party.press(bob, "Join")


def test_whoever_is_kicked_from_a_game_can_do_nothing_in_it(bot):
    party = bot.party(6).start("1h")
    ann, bob, cyd, *_ = party.users
    zed, yan = member(party, "Zed", admin=True), member(party, "Yan")
    party.propose()
    party.say(zed, "/kick a bad sport", reply_to=bob.say(party.group, "boo"))
    assert Kick.objects.get().reason == "a bad sport"
    assert "You are out of this game" in bob.chat.last.text
    assert "I'm back" not in party.message.labels
    party.say(cyd, "/leave")
    party.press(yan, "Sit in for Cyd")
    for label in ("I'm back", "Approve", "My role", "Sit in for Bob", "Accept Yan"):
        assert OUT in party.press(bob, label)
    for command in ("/join", "/pause", "/extend", "/cancel", "/leave"):
        assert OUT in party.say(bob, command).text
    seat = party.loaded.seat_of_user(bob.id)
    ann.press_data(party.message, f"accept:{party.game_id}:{party.loaded.step}:{seat.pk}")
    bot.settle()
    assert party.loaded.seats[seat.position].player.is_computer


def test_a_kick_holds_for_someone_who_keeps_leaving_and_coming_back(bot):
    party = bot.party().start("1h")
    bob = party.users[1]
    party.say(bob, "/leave")
    party.say(member(party, "Zed", admin=True), "/kick Bob")
    assert OUT in party.say(bob, "/join").text


def test_being_forgotten_is_no_way_back_and_takes_the_reason_with_it(bot):
    party = bot.party().open()
    ann, bob, *_ = party.users
    party.say(ann, "/kick Bob spam")
    assert "when those games end" in forget(bot, bob)
    assert OUT in party.press(bob, "Join")
    party.say(ann, "/cancel")
    assert "are erased" in forget(bot, bob)
    assert Kick.objects.get().reason == ""
    assert not Player.objects.filter(telegram_id=bob.id)


def test_an_admin_who_plays_can_bring_back_neither_an_ally_nor_themselves(bot):
    party = bot.party().start("1h")
    ann, bob, *_ = party.users
    zed, stays = member(party, "Zed", admin=True), "Only an admin who is not playing"
    party.say(zed, "/ban Bob")
    party.say(zed, "/kick Ann")
    assert f"Bob may play here again.\n\n{stays}" in party.say(ann, "/unban Bob").text
    assert party.say(ann, "/unban Ann").text.startswith(stays)
    assert OUT in party.say(ann, "/join").text
    assert OUT in party.say(bob, "/join").text
    assert party.say(zed, "/unban Bob").text == "Bob may play here again."
