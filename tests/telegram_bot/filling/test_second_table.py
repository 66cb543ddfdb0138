import pytest

from games.models import Game, Group
from tests.support.bot.conduct import member
from tests.support.bot.filling import heard, members, newest_game, seated_ids


def topics_asked_for(bot):
    return len([call for call in bot.tg.calls if call.method == "createForumTopic"])


def crowd_in(bot, count, pace="", **options):
    party = bot.party(10, **{"forum": True, "bot_is_admin": True, **options}).open(pace)
    party.lobby, party.late = party.message, members(party, count)
    return party


def join(party, users):
    return [party.bot.press(user, party.lobby, "Join") for user in users]


def test_five_who_wait_get_a_table_in_a_topic_of_its_own(bot):
    party = crowd_in(bot, 6, "5m")
    assert "once five are waiting: 1 so far" in join(party, party.late[:4])[0]
    assert "number 1 on the waiting list. A second" in (again := join(party, party.late[:1])[0])
    assert "4 so far" in again
    assert Game.objects.count() == 1
    join(party, party.late[4:5])
    second = newest_game()
    assert second.game.topic
    assert second.setup.turn_seconds == 300
    assert seated_ids(second) == {user.id for user in party.late[:5]}
    for user in party.late[:5]:
        [call] = heard(user, "you have a seat")
        assert "Table 2" in call.text
        assert f"/{second.game.topic}/" in call.button("Open the game").url

    assert "another table, in the topic Avalon · Table 2" in join(party, party.late[5:])[0]
    assert "another table" in join(party, party.late[:1])[0]
    bot.wait(5)
    assert "Waiting list" not in party.lobby.text
    bot.press(party.late[0], party.message, "Start game")
    assert len(newest_game().board.seats) == 6
    assert topics_asked_for(bot) == 1


@pytest.mark.parametrize("is_deleted", [False, True])
def test_its_topic_is_used_again_until_it_is_known_to_be_gone(bot, is_deleted):
    party = crowd_in(bot, 5)
    join(party, party.late)
    first_topic, topic = newest_game().game.topic, party.message.topic
    if is_deleted:
        topic.delete()
        bot.press(party.late[1], heard(party.late[1], "have a seat")[0], "Leave")
        bot.wait(5)
    bot.say(party.late[0], party.group, "/cancel", topic=None if is_deleted else topic)
    join(party, party.late)
    assert len(newest_game().seats) == 5
    assert (newest_game().game.topic != first_topic) == is_deleted
    assert topics_asked_for(bot) == 1 + is_deleted


@pytest.mark.parametrize(
    ("options", "tries"), [({"bot_is_admin": False}, 1), ({"forum": False}, 0)]
)
def test_where_no_topic_can_be_made_they_just_wait(bot, options, tries):
    party = crowd_in(bot, 7, **options)
    answer = join(party, party.late)[-1]
    assert "number 7" in answer
    assert "second table" not in answer
    assert (Game.objects.count(), topics_asked_for(bot)) == (1, tries)


def test_no_topic_is_made_where_admins_have_chosen_the_topics_for_games(bot):
    party = crowd_in(bot, 5)
    Group.objects.update(game_topics=[0])
    assert "number 5" in join(party, party.late)[-1]
    assert not topics_asked_for(bot)


def test_those_who_came_too_late_long_ago_are_asked_before_they_are_dealt_in(bot):
    party = bot.party(5, forum=True, bot_is_admin=True).start()
    late = [*members(party, 4), member(party, "Yan", started=False)]
    party.say(late[0], "/join")
    bot.wait(hours=1)
    for user in late[1:]:
        party.say(user, "/join")
    shown, mention = party.message.topic.bot_messages[-2:]
    assert "Not ready yet: Klate" in shown.text
    assert mention.notified == late[-1:]
    assert "five players who are ready" in bot.press(late[1], shown, "Start game")
    bot.press(late[0], late[0].chat.last, "I'm ready")
    assert bot.press(late[1], shown, "Start game") == "The roles are dealt."
