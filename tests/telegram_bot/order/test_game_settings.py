"""Who opens and starts, the longest turn, and the topics for games, on every path."""

import pytest
from django.db import transaction

from games.models import Game, Group, Player
from games.models.setup import Setup
from games.services.seating import lobby
from games.wording.durations import DAY, HOUR
from tests.support.bot.chat import Party


@pytest.fixture
def party(bot):
    """Its admin, Ann, does not play. Bob hosts."""
    party = bot.party(6, forum=True)
    party.admin = party.users.pop(0)
    return party


def choose(party, typed, topic=None):
    return party.bot.say(party.admin, party.group, f"/settings {typed}", topic=topic)


def test_the_buttons_are_one_page_in_and_work_only_for_whoever_is_an_admin_now(bot, party):
    page = choose(party, "")
    assert "Longest turn" not in page.text
    bot.press(party.admin, page, "Lobbies and turns")
    bot.wait(hours=3)
    for label in ("Admins open", "The host starts", "1 hour", "General"):
        assert "Only this group's admins" in bot.press(party.users[0], page, label)
        assert bot.press(party.admin, page, label) == "Saved."
    for line in ("lobby: admins", "the host or an admin", "turn: 1 hour", "games: General"):
        assert line in page.text
    party.group.set_status(party.admin, "member")
    assert "Only this group's admins" in bot.press(party.admin, page, "Back")


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("Open: only Admins", "Opening a lobby: admins"),
        ("open everyone", "Opening a lobby: anyone"),
        ("open Bob", "one of: anyone, admins"),
        ("START the host", "Starting: the host or an admin"),
        ("longest turn = 1,5 hours", "Longest turn: 1 hour 30 minutes"),
        ("turn no limit", "Longest turn: 7 days"),
        ("turn 1m", "at least 3 minutes"),
        ("turn 5", "Add a unit"),
        ("topics", "Topics for games: Every topic"),
        ("topics remove", "one of: here, add"),
    ],
)
def test_typed(party, typed, reply):
    assert reply in choose(party, typed).text


def test_only_admins_open(bot, party, tables):
    bob = party.users[0]
    party.open().say(bob, "/cancel")
    closed = party.message
    choose(party, "open admins")
    assert "only an admin can open" in party.say(bob, "/newgame").text
    assert "only an admin can open" in bot.press(bob, closed, "New game")
    assert "only an admin can open" in tables.act(bob, party.game_id, "again")["text"]
    assert Game.objects.count() == 1
    assert "you are its host" in bot.press(party.admin, closed, "New game")
    assert "You are in" in bot.press(bob, closed, "New game")


def test_being_an_admin_elsewhere_starts_nothing(bot, party):
    party.open()
    start, bob = party.message.button("Start game").callback_data, party.users[0]
    choose(party, "start admins")
    his_own = bot.say(bob, bot.tg.group("Mine", [bob], admins=[bob]), "/help")
    press = bob.press_data(his_own, start)
    bot.settle()
    assert "only an admin can start" in press.answer.text


@pytest.mark.parametrize(("who", "is_host_refused"), [("host", False), ("admins", True)])
def test_who_starts_holds_in_a_lobby_that_is_open(bot, party, tables, who, is_host_refused):
    shown = party.open().message
    choose(party, f"start {who}")
    for user in party.users[0 if is_host_refused else 1 : 2]:
        assert "can start the game" in bot.press(user, shown, "Start game")
        assert "can start the game" in party.say(user, "/begin").text
        assert "can start the game" in tables.act(user, party.game_id, "start")["text"]
    starter = party.admin if is_host_refused else party.users[0]
    assert "dealt" in bot.press(starter, shown, "Start game")


def test_an_admin_starts_from_the_table_or_anonymously(bot, party, tables):
    choose(party, "start admins")
    party.open().press(party.admin, "Join")
    assert tables.act(party.admin, party.game_id, "start")["stored"]
    other = Party(bot, party.group, party.users, party.group.create_topic("Other")).open()
    other.say(party.admin, "/begin", anonymously=True)
    assert other.loaded.is_playing


def test_a_start_time_is_no_way_round(bot, party):
    bob = party.users[0]
    choose(party, "zone UTC")
    party.open("12:30")
    choose(party, "start admins")
    other = party.group.create_topic("Other")
    assert (
        "only an admin can start" in bot.say(bob, party.group, "/newgame 13:00", topic=other).text
    )
    bot.wait(minutes=31)
    party.press_all((user, "ready") for user in party.users)
    bot.wait(minutes=15)
    assert not party.loaded.is_playing
    party.say(party.admin, "/begin")
    assert party.loaded.is_playing


def test_a_failed_lookup_of_admins_says_so(bot, party):
    choose(party, "start admins")
    party.open()
    bot.tg.fail(502, "getChatAdministrators")
    assert "did not tell me" in party.press(party.admin, "Start game")
    assert "dealt" in party.press(party.admin, "Start game")


def test_the_longest_turn(bot, party, tables):
    bob = party.users[0]
    party.open("7 days").press(bob, "Start game")
    party.topic = party.group.create_topic("Other")
    playing = party.loaded
    shown = party.open().message
    choose(party, "turn 1h")
    bot.wait(5)
    assert "1 hour a turn" in shown.text
    assert Setup.from_stored(Game.objects.get(pk=playing.game.pk).setup).turn_seconds == 7 * DAY
    offered = tables.open(bob, party.game_id).html
    assert ("10 minutes" in offered, "12 hours" in offered) == (True, False)
    assert "up to 1 hour" in tables.act(bob, party.game_id, "pace", DAY)["text"]

    party.say(bob, "/cancel")
    closed = party.message
    assert "up to 1 hour" in party.say(bob, "/newgame 2h").text
    bot.press(bob, closed, "New game")
    assert "1 hour a turn" in party.message.text
    shown = party.message
    for label, pace in (("Live", "Live"), ("Slow", "Slow: 1 hour")):
        assert pace in bot.press(bob, shown, label)
        bot.wait(5)
    choose(party, "turn 10m")
    bot.wait(5)
    assert not any("Slow" in label for label in shown.labels)


def test_topics_for_games(bot, party):
    games, chatter = party.group.create_topic("Games"), party.group.create_topic("Chatter")
    party.topic, bob = chatter, party.users[0]
    shown = party.open().message
    page = choose(party, "topics here", games)
    assert "Play in: Games" in bot.press(bob, shown, "Start game")
    assert "Play in: Games" in bot.press(party.admin, shown, "Join")
    assert "Play in: Games" in bot.say(party.admin, party.group, "/newgame").text
    assert "Join" in bot.say(bob, party.group, "/newgame", topic=games).labels

    bot.press(party.admin, page, "Chatter")
    assert "dealt" in bot.press(bob, shown, "Start game")
    party.group.switch_topics(on=False)
    assert "no topics" in choose(party, "topics here").text


def test_a_league_table_follows_its_organiser(bot, party):
    games = party.group.create_topic("Games")
    for typed in ("open admins", "start admins", "turn 1h", "topics here"):
        choose(party, typed, games)
    for user in party.users:
        bot.say(user, user.chat, "/start")
    players = list(Player.objects.filter(telegram_id__in=[user.id for user in party.users]))
    with transaction.atomic():
        table = lobby.open_lobby(group=Group.objects.get(), host=None, reserved_for=players)
    party.game_id = table.game.pk
    bot.wait(5)
    party.press_all((user, "Join") for user in party.users)
    assert "dealt" in party.press(party.users[1], "Start game")
    assert party.loaded.setup.turn_seconds == 12 * HOUR


class TestTheHostsTwoMinutes:
    @pytest.fixture
    def setup(self, bot, party):
        """The host's private Setup."""
        party.open().press(party.admin, "Join")
        party.press(party.users[0], "Setup")
        return party.users[0].chat.last

    def test_nobody_else_starts_until_they_are_over(self, bot, party, setup, tables):
        bot.wait(100)
        bot.press(party.users[0], setup, "Lady")
        bot.wait(118)
        assert "Only they can start for the next 2 seconds" in party.press(
            party.admin, "Start game"
        )
        assert "Only they" in tables.act(party.users[1], party.game_id, "start")["text"]
        bot.wait(3)
        assert "dealt" in party.press(party.users[1], "Start game")

    def test_the_host_starts_at_once(self, party, setup):
        assert "dealt" in party.press(party.users[0], "Start game")

    def test_they_end_when_the_host_leaves(self, party, setup):
        party.press(party.users[0], "Leave")
        assert "dealt" in party.press(party.users[2], "Start game")

    def test_they_hold_an_admin_back_for_ten_minutes_at_most(self, bot, party, setup):
        for _ in range(6):
            assert "Only they" in party.press(party.admin, "Start game")
            bot.wait(101)
            bot.press(party.users[0], setup, "Lady")
        assert "Only they" in party.press(party.users[1], "Start game")
        assert "dealt" in party.press(party.admin, "Start game")

    def test_they_are_no_longer_when_the_clock_goes_back(self, bot, party, setup):
        bot.wait(5)
        bot.clock.shift(-HOUR)
        bot.wait(121)
        assert "dealt" in party.press(party.users[1], "Start game")
