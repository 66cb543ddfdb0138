"""What the chat is told of rounds."""

import pytest
from django.utils import timezone

from games.leagues.models import Round, Season, Venue
from games.leagues.pages.table_cards import table_cards
from games.leagues.services import closing
from games.leagues.services.people.organising import organiser_account
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.rounds import lifecycle
from games.leagues.services.tables import round_tables
from games.models.setup import LIVE_PACE
from tests.support.games.leagues import finish, sit_down
from tests.support.league_rounds import DAY, HOUR, at_the_pub, weekly


@pytest.fixture
def party(bot):
    party = bot.party(10)
    party.say(party.users[0], "/league new Knights")
    party.season = Season.objects.get()
    party.by = organiser_account(party.season.league.organisers.get())
    return party


def call(party, **settings):
    round = Round(season=party.season, closes_at=timezone.now() + 7 * DAY, table_size=5, **settings)
    lifecycle.open_round(round)
    party.bot.settle()
    return round


def publish(party, round):
    lifecycle.draw(round)
    lifecycle.publish(round)
    party.bot.wait(5)


def told(party):
    party.bot.wait(5)
    return "\n".join(message.text for message in party.group.bot_messages[1:])


def run_until(bot, moment):
    bot.wait((moment - timezone.now()).total_seconds() + 1)


def test_a_mixed_round_asks_where_and_tells_everyone_their_place(bot, party):
    round = call(party, **at_the_pub(Venue.MIXED))
    assert "In person: The Crown" in party.message.text
    party.press_all(zip(party.users, ["In person"] * 4 + ["Either"] + ["Online"] * 5, strict=True))
    assert "In person: Ann, Bob, Cyd, Dev\nOnline: Fay, Gus, Hal, Ivy, Jon\nEither: Eli" in told(
        party
    )
    publish(party, round)
    assert "table 1 · In person\nAnn, Bob, Cyd, Dev, Eli" in told(party)
    assert "In person: The Crown" in party.users[4].chat.last.text
    assert "Your table is open" in party.users[5].chat.last.text
    closed = party.group.bot_messages[1]
    assert ("Check-in for Round 1 has closed." in closed.text, closed.buttons) == (True, [])

    lifecycle.change_round(round, place="The Swan")
    bot.wait(minutes=3)
    assert "has changed.\n📍 In person: The Swan" in told(party)
    assert "The Swan" in party.users[4].chat.last.text


def test_a_tables_players_hear_that_it_meets_in_person_and_that_it_did_not(bot, party):
    round = call(party)
    party.press_all((user, "Check in") for user in party.users[:5])
    publish(party, round)
    round_tables.meet_in_person(round.tables.get())
    bot.wait(5)
    assert "In person" in party.users[4].chat.last.text
    round_tables.call_off(round.tables.get())
    bot.wait(5)
    assert "You have a bye in Round 1" in party.users[4].chat.last.text


def test_the_group_hears_what_closing_a_round_did(bot, party):
    round = call(party, **at_the_pub(Venue.MIXED))
    party.press_all(zip(party.users, ["In person"] * 5 + ["Online"] * 5, strict=True))
    publish(party, round)
    party.press_all((user, "Join") for user in party.users[6:])
    round_tables.stop_waiting(round.tables.last())
    lifecycle.close_round(round)
    assert (
        "Round 1 has closed.\n\nTables called off: 2\nTables waiting for their result: 1\n\n"
        "Bye +5: Gus, Hal, Ivy, Jon\nNo-show −3: Fay"
    ) in told(party)
    assert "needs you.\nTables waiting for their result: 1" in party.users[0].chat.last.text


def test_the_group_hears_of_a_void_game_and_of_a_reopened_season(bot, party):
    round = call(party)
    party.press_all((user, "Check in") for user in party.users[:5])
    publish(party, round)
    result = finish(sit_down(round.tables.get())).game.results.get()
    set_voided(result, True, reason="<b>Peeked", by=party.by)
    assert "table 1\nAn organiser has voided this game. It does not count.\n💬 <b>Pee" in told(
        party
    )
    set_voided(result, False, reason="Did not", by=party.by)
    assert "It counts again." in told(party)
    closing.close_season(party.season, by=party.by)
    assert "🥇" in told(party)
    closing.reopen_season(party.season, reason="One game was missing", by=party.by)
    assert told(party).endswith("winners are not final.\n💬 One game was missing")


def test_a_scheduled_round_that_too_few_want_is_called_off_in_the_open(bot, party):
    one, _two = weekly(party.season, Venue.ONLINE, Venue.IN_PERSON)
    assert "Next: Round 1\nCheck-in opens" in told(party)
    run_until(bot, one.opens_at)
    party.press(party.users[1], "Check in")
    run_until(bot, one.draws_at)
    assert "check-in stays open longer" in party.users[0].chat.last.text
    run_until(bot, one.draws_at + 13 * HOUR)
    assert told(party).count("Round 1 is called off.") == 2
    assert "called off.\nToo few checked in." in party.users[0].chat.last.text
    whats_next = party.say(party.users[1], "/league").text
    assert "Next: Round 2" in whats_next
    assert "The Crown" in whats_next


def test_an_idle_table_stays_open_until_the_round_closes_unless_another_is_queuing(bot, party):
    round = call(party, turn_seconds=LIVE_PACE)
    party.press_all((user, "Check in") for user in party.users)
    publish(party, round)
    for _ in range(6):
        bot.wait(days=1)
    assert [card.state for card in table_cards(round)] == ["Called off", "Not started"]
