import pytest

from games.inference.milestones import GOALS, Milestone
from games.models import Game, Group, Player
from games.services.people.players import remember_player
from games.services.seating import lobby
from tests.support.games.histories import assassin_names, end_as, ended, seated, three_fails
from tests.support.games.stored import make_player

NAMES = ["Ann", "Bob", "Cyd", "<b>Dev & /cancel", "Eli"]


@pytest.fixture
def party(bot):
    """Ann, always Merlin, has won one game of three here, and one more elsewhere."""
    party = bot.party(names=NAMES)
    group = Group.objects.create(title="Friends", chat_id=party.group.id)
    players = [
        remember_player(telegram_id=user.id, name=name, username="", language="en")
        for user, name in zip(party.users, NAMES, strict=True)
    ]
    for state in (assassin_names(0), assassin_names(1), three_fails()):
        ended(state, players, group)
    ended(assassin_names(1), players)
    # The bot has nothing to tell of these.
    Game.objects.update(changed_at=None)
    return party


def test_stats_in_a_group_count_only_its_games(party):
    text = party.say(party.users[0], "/stats").text
    assert text.startswith("Ann, in this group\nGames won: 1 of 3 (33%)\nGood: 1 of 3 (33%)\n")
    assert "Found as Merlin: 1 of 2 (50%)" in text
    assert "Best partners\nBob: 1 of 3 (33%)" in text


def test_stats_in_private_count_every_group(bot, party):
    ann = party.users[0]
    assert "Games won: 2 of 4 (50%)" in bot.say(ann, ann.chat, "/stats").text


def test_a_reply_asks_about_the_other_person(party):
    hello = party.users[3].say(party.group, "hello")
    text = party.say(party.users[0], "/stats", reply_to=hello).text
    assert "Right as the assassin: 1 of 2 (50%)" in text
    assert "/cancel" not in text


def test_asking_about_a_stranger_stores_nothing_of_them(bot):
    party = bot.party(2)
    hello = party.users[1].say(party.group, "hello")
    text = party.say(party.users[0], "/stats", reply_to=hello).text
    assert text == "Bob, in this group\nNo finished games yet."
    assert not Player.objects.filter(telegram_id=party.users[1].id).exists()


def test_a_typed_name_is_not_answered_with_the_askers_own_figures(party):
    assert "as a reply" in party.say(party.users[0], "/stats @bob").text


def test_top_ranks_this_group_and_ties_share_a_place(bot, party):
    lines = party.say(party.users[0], "/top").text.splitlines()
    assert [line[:2] for line in lines[1:]] == ["1.", "1.", "3.", "3.", "3."]
    assert lines[3] == "3. Ann: 1 of 3 (33%)"
    elsewhere = bot.tg.group("Others", party.users)
    assert "Nobody is ranked" in bot.say(party.users[0], elsewhere, "/top").text


def test_a_game_played_in_the_chat_counts_only_once_it_is_over(bot):
    party = bot.party().start()
    merlin = party.with_role("merlin")
    assert "No finished games yet." in party.say(merlin, "/stats").text
    party.play_out()
    assert "Merlin: 1 of 1 (100%)" in party.say(merlin, "/stats").text


def test_a_group_sees_the_awards_of_its_own_games_and_the_player_sees_all(bot, party):
    ann = party.users[0]
    here, anywhere = party.say(ann, "/stats").text, bot.say(ann, ann.chat, "/stats").text
    assert "Awards\n🏅 Hidden Hand, Stalwart\nNext: Many Faces (wins in 5 roles), 1/5\n" in here
    assert "Hand\N{NO-BREAK SPACE}×2, Stalwart\nNext: Phantom (5 escapes as Merlin), 2" in anywhere


def players_of(party):
    return [
        remember_player(telegram_id=user.id, name=user.name, username="", language="en")
        for user in party.users
    ]


def test_a_newcomer_is_set_no_goal_and_awards_among_computers_stay_apart(bot):
    party = bot.party()
    ann, players = party.users[0], players_of(party)
    loaded = seated([*players[:4], lobby.spare_computer(seated())])
    end_as(loaded, assassin_names(1))
    Game.objects.update(changed_at=None)
    assert bot.say(ann, ann.chat, "/stats").text.endswith("computer players: Hidden Hand")
    ended(assassin_names(1), players)
    Game.objects.update(changed_at=None)
    text = bot.say(ann, ann.chat, "/stats").text
    assert "Awards\n🏅 Hidden Hand\n\n" in text
    assert text.endswith("Awards with computer players: 1")


def test_a_group_hears_of_an_award_earned_there_and_only_the_player_of_others(bot, monkeypatch):
    monkeypatch.setitem(GOALS, Milestone.VETERAN, GOALS[Milestone.VETERAN]._replace(needed=2))
    party = bot.party()
    ann, bob = party.users[:2]
    group = Group.objects.create(title="Friends", chat_id=party.group.id)
    for player, where in zip(players_of(party), (group, None), strict=False):
        ended(three_fails(), [player, *(make_player() for _ in range(4))], where)
    Game.objects.update(changed_at=None)
    party.start("5m")
    for _ in range(3):
        party.quest(fails=1)
    bot.wait(5)
    news = "🌟 New award for {}: Veteran (2 games played)."
    assert news.format("Ann") in party.message.text
    assert news.format("Bob") in bob.chat.last.text
    assert "🏆" not in ann.chat.last.text
    assert "🌟 Veteran" in bot.say(bob, bob.chat, "/stats").text
    assert "🌟" not in party.say(bob, "/stats").text
