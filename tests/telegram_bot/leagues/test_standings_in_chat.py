from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User

from games.leagues.models import Season
from games.leagues.services import closing
from games.leagues.services.people import entries
from games.leagues.services.rounds import lifecycle
from games.models import Player
from tests.support.games.leagues import Club


def league_party(bot, size=6, **rules):
    party = bot.party(size)
    party.say(party.users[0], "/league new Knights")
    Season.objects.update(**rules)
    return party


def test_the_rating_is_shown_only_where_it_breaks_ties(bot):
    party = league_party(bot, tiebreaks=["rating"])
    party.start()
    party.play_out()
    merlin = party.with_role("merlin")
    assert f"{merlin.name} +12 · 1504? (+4.3) · Merlin survived +1" in party.message.text
    assert f"1. {merlin.name} 12 · won 1/1 · 1504? 👈" in party.say(merlin, "/standings").text


@pytest.mark.parametrize(("level_with", "is_labelled"), [(11, True), (0, False)])
def test_a_tiebreak_is_named_only_for_a_prize_place(bot, level_with, is_labelled):
    party = league_party(bot, tiebreaks=["games"])
    party.start()
    party.play_out()
    season, newcomer = Season.objects.get(), Player.objects.create(name="Zed", record_key="z")
    season.corrections.create(kind="adjust", player=newcomer, points=level_with, reason="A")
    assert ("⚖" in party.say(party.users[0], "/standings").text) == is_labelled


def test_standings_in_private_are_of_the_askers_own_leagues(bot):
    party = league_party(bot)
    bot.wait(60)
    bob, other, foreign = party.users[1], Club(name="Dames"), Club(name="Squires")
    assert "in no league yet" in bot.say(bob, bob.chat, "/standings").text
    party.start()
    party.play_out()
    entries.enter(other.season, Player.objects.get(telegram_id=bob.id))
    table = bot.say(bob, bob.chat, "/standings")
    assert "Dames · Season 1" in table.text
    bot.press(bob, table, "Knights")
    assert "won" in next(line for line in table.text.splitlines() if line.endswith("👈"))
    forged = bob.press_data(table, f"standings:0:0:{foreign.league.pk}")
    bot.settle()
    assert "no longer works" in forged.answer.text


def test_the_group_hears_that_a_game_that_outlasted_its_season_did_not_count(bot):
    party = league_party(bot)
    party.start()
    closing.close_season(Season.objects.get(), by=User.objects.create_user("admin"))
    bot.settle()
    party.play_out()
    assert "does not count in Knights.\nNo season was open for it." in party.message.text


def test_a_rounds_lobby_shows_its_own_size_and_deck(bot):
    party = league_party(bot, 7, fewest_players=7)
    round = Club.round(SimpleNamespace(season=Season.objects.get(), people=[]), table_size=7)
    bot.settle()
    party.press_all((user, "Check in") for user in party.users)
    lifecycle.draw(round)
    lifecycle.publish(round)
    bot.wait(30)
    for words in ("0 of 7 players", "Deck for 7", "This game counts"):
        assert words in party.message.text
