"""Who may see a game, and for how long."""

from random import Random

import pytest

from games.models import Game
from telegram_bot.handlers.registry import MOVES
from telegram_bot.miniapp import limits
from telegram_bot.miniapp.live import members
from telegram_bot.miniapp.taps import ACTIONS, LOBBY_ACTIONS
from tests.telegram_bot.miniapp.door.test_secrecy import BODIES


@pytest.fixture
def party(bot):
    party = bot.party(supergroup=True, bot_is_admin=True).start()
    bot.calls_to_start = len(bot.tg.calls)
    return party


@pytest.fixture
def onlooker(bot, party):
    user = bot.tg.user("Zed")
    user.join(party.group)
    return user


def lookups(bot):
    """Since the deal, for which the players were looked up."""
    return len(
        [call for call in bot.tg.calls[bot.calls_to_start :] if call.method == "getChatMember"]
    )


def forget(bot, user):
    asking = bot.say(user, user.chat, "/forgetme")
    bot.press(user, asking, asking.buttons[0].text)


def test_a_member_of_the_group_watches_but_has_nothing_to_uncover(tables, party, onlooker):
    page = tables.open(onlooker, party.game_id, uncovered=1)
    assert page.parts == tables.open(onlooker, party.game_id).parts != {}
    ann = party.users[0]
    assert (
        tables.open(ann, party.game_id, uncovered=1).parts != tables.open(ann, party.game_id).parts
    )
    party.propose()
    tables.look()
    assert len(page.events) == 2
    assert not tables.act(onlooker, party.game_id, "vote", 1)["stored"]


def test_a_stranger_cannot_tell_which_games_exist(bot, tables, party):
    ann, stranger = party.users[0], bot.tg.user("Zed")
    bot.say(ann, ann.chat, "/newgame")
    private = Game.objects.latest("pk").pk
    assert tables.open(ann, private).status == 200
    ids = (party.game_id, private, 999_999)
    pages = [tables.open(stranger, pk) for pk in ids]
    assert [page.refusal for page in pages] == ["not_yours"] * 3
    assert len({(page.body, str(page.headers)) for page in pages}) == 1
    for action in MOVES | ACTIONS | LOBBY_ACTIONS:
        assert len({str(tables.tap(stranger, f"{action}:{pk}:0:1")) for pk in ids}) == 1, action
    for name, body in BODIES.items():
        assert len({tables.post(stranger, name, body(pk, Random(0))).body for pk in ids}) == 1
    assert tables.open(party.users[1], private).refusal == "not_yours"


@pytest.mark.parametrize("how", ["leaves", "leaves the group", "is banned", "is forgotten"])
def test_a_seat_given_up_stops_seeing_at_once(bot, tables, party, onlooker, how):
    party.propose()
    bob = party.users[1]
    page, home = tables.open(bob, party.game_id, uncovered=1), tables.open(bob)
    assert "Friends" in home.html
    match how:
        case "leaves":
            party.say(bob, "/leave")
        case "leaves the group":
            bob.leave(party.group)
        case "is banned":
            party.group.ban(bob, by=onlooker)
        case "is forgotten":
            forget(bot, bob)
    tables.settle()

    assert [name for name, _content in page.events] == ["page", "end"]
    assert (page.refusal, page.parts, page.is_over) == ("seat_gone", {}, True)
    assert "Friends" not in home.html
    assert not tables.act(bob, party.game_id, "vote", 1)["stored"]
    again = tables.open(bob, party.game_id, uncovered=1)
    if bob in party.group.members:
        assert again.parts == tables.open(onlooker, party.game_id).parts
    else:
        assert again.refusal == "not_yours"


def test_a_substitute_sees_the_seat_and_its_former_holder_does_not(bot, tables, party, onlooker):
    ann, bob = party.users[:2]
    watching = tables.open(onlooker, party.game_id, uncovered=1)
    party.say(bob, "/leave")
    seat = party.loaded.seat_of_user(bob.id)
    onlooker.press_data(party.message, f"volunteer:{party.game_id}:{party.loaded.step}:{seat.pk}")
    bot.settle()
    volunteer = party.loaded.seat_of_user(bob.id).volunteer_id
    data = f"accept:{party.game_id}:{party.loaded.step}:{seat.pk}-{volunteer}"
    ann.press_data(party.message, data)
    tables.settle()

    assert watching.parts == tables.open(onlooker, party.game_id, uncovered=1).parts
    assert watching.parts != tables.open(onlooker, party.game_id).parts
    assert (
        tables.open(bob, party.game_id, uncovered=1).parts == tables.open(bob, party.game_id).parts
    )


def test_someone_thrown_out_by_an_opponent_plays_on(bot, tables, party):
    ann, bob = party.users[:2]
    party.propose()
    page = tables.open(bob, party.game_id)
    party.group.ban(bob, by=ann)
    tables.settle()
    assert tables.act(bob, party.game_id, "vote", 1)["stored"]
    assert page.refusal is None


def test_an_ended_game_stays_open_to_its_players_until_they_are_forgotten(bot, tables, party):
    party.play_out()
    bob = party.users[1]
    bob.leave(party.group)
    page, anns = tables.open(bob, party.game_id), tables.open(party.users[0], party.game_id)
    assert (page.refusal, lookups(bot)) == (None, 0)
    forget(bot, bob)
    tables.look()
    assert page.refusal == "seat_gone"
    assert "Bob" not in anns.html
    assert tables.open(bob, party.game_id).refusal == "not_yours"


def test_a_spectator_is_checked_again_while_watching(bot, tables, party, onlooker, monkeypatch):
    pages = [tables.open(onlooker, party.game_id) for _ in range(2)]
    onlooker.leave(party.group)
    tables.beat(onlooker)
    assert (lookups(bot), pages[0].refusal) == (1, None)
    monkeypatch.setattr(members, "TRUSTED_SECONDS", 0)
    tables.beat(onlooker)
    assert (lookups(bot), [page.refusal for page in pages]) == (2, ["not_yours"] * 2)


def test_a_spectator_is_refused_if_telegram_cannot_say(bot, tables, party, onlooker):
    party.group.remove_bot()
    assert tables.open(onlooker, party.game_id).refusal == "not_yours"


def test_nobody_is_looked_up_after_telegram_has_asked_for_a_pause(bot, tables, party, onlooker):
    bot.tg.fail(429, "getChatMember")
    for user in (onlooker, bot.tg.user("Yan")):
        assert tables.open(user, party.game_id).refusal == "busy"
    assert lookups(bot) == 1


def test_spectators_who_are_too_many_to_look_up_are_left_to_try_again(
    bot, start_tables, party, onlooker, monkeypatch
):
    monkeypatch.setattr(limits, "FIRST_LOOKUPS", limits.Pace(2, 0.001))
    monkeypatch.setattr(limits, "LATER_LOOKUPS", limits.Pace(1, 0.001))
    monkeypatch.setattr(members, "TRUSTED_SECONDS", 0)
    tables = start_tables()
    pages = [tables.open(onlooker, pk) for pk in (*[party.game_id] * 3, 999_999)]
    assert [page.refusal for page in pages] == [None, None, "busy", "busy"]
    assert tables.tap(onlooker, f"again:{party.game_id}:0:")["reason"] == "busy"
    tables.beat(onlooker)
    assert [(page.is_over, page.refusal) for page in pages[:2]] == [(False, None), (True, None)]


def test_strangers_can_neither_spend_the_calls_nor_push_out_a_spectator(
    bot, start_tables, party, onlooker, monkeypatch
):
    monkeypatch.setattr(limits, "LOOKUPS_EACH", limits.Pace(3, 0.001))
    monkeypatch.setattr(limits, "FIRST_LOOKUPS", limits.Pace(6, 0.001))
    monkeypatch.setattr(members, "TRUSTED_SECONDS", 0)
    monkeypatch.setattr(members, "_DOUBTED_SECONDS", 0)
    tables, stranger = start_tables(), bot.tg.user("Yan")
    page = tables.open(onlooker, party.game_id)
    for _ in range(10):
        tables.open(stranger, party.game_id)
    assert lookups(bot) == 1 + 3
    for number in range(10):
        tables.open(bot.tg.user(f"Bot {number}"), party.game_id)
    assert lookups(bot) == 6
    tables.beat(onlooker)
    assert (lookups(bot), page.refusal) == (7, None)


def test_a_web_process_with_no_bot_in_it_asks_telegram_itself(start_tables, party, onlooker):
    assert start_tables(alone=True).open(onlooker, party.game_id).refusal is None
