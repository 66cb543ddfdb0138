from datetime import timedelta

import pytest
from django.utils import timezone

from games.leagues.models import Attendance, Merge, Round, Season
from games.leagues.services.people import entries
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.merging.merges import merge, part
from games.leagues.services.people.typed import Typed
from games.leagues.services.rounds import lifecycle
from games.models import Player


@pytest.fixture
def party(bot):
    party = bot.party(names=["Ann", "Bob", "Alex", "Alex", "Eve"])
    party.say(party.users[0], "/league new Knights")
    return party


def player(user):
    return Player.objects.get(telegram_id=user.id)


def checked_in(party):
    """All but the last."""
    closes = timezone.now() + timedelta(days=7)
    round = Round(season=Season.objects.get(), closes_at=closes, table_size=5)
    lifecycle.open_round(round)
    party.bot.settle()
    party.press_all((user, "Check in") for user in party.users[:4])
    return round


def publish(party, round):
    lifecycle.draw(round)
    lifecycle.publish(round)
    party.bot.wait(30)
    party.game_id = round.tables.get().game_id


def table_with_guest(party, typed):
    round = checked_in(party)
    (guest,) = make_guests(round.season.league, [typed])
    lifecycle.set_players(round, [*map(player, party.users[:4]), guest])
    publish(party, round)
    return round, guest


def play(party):
    party.press_all((user, "Join") for user in party.users)
    party.press(party.users[0], "Start game")
    party.play_out()
    party.bot.wait(30)


def test_a_guest_who_comes_takes_their_kept_seat_and_scores(party):
    eve = party.users[4]
    round, _guest = table_with_guest(party, Typed("Evelyn", telegram_id=eve.id))
    play(party)
    assert round.check_ins.get(player=player(eve)).attendance == Attendance.PLAYED
    table = party.say(eve, "/standings").text
    assert (table.count("won"), "Evelyn" in table) == (5, False)


def test_a_name_alone_takes_no_seat_until_the_organiser_confirms(party):
    organiser, eve = party.users[0], party.users[4]
    round, guest = table_with_guest(party, Typed("Eve Moss"))
    lobby = party.message
    assert "press “Enter” under /league" in party.press(eve, "Join")
    rules = party.say(eve, "/league")
    for _ in range(3):
        party.bot.press(eve, rules, "Enter")
    party.bot.wait(minutes=3)
    assert sum("Matches to confirm: 1" in m.text for m in organiser.chat.bot_messages) == 1
    merge(round.season, guest, player(eve), reason="Same", by=None)
    party.bot.press(eve, lobby, "Join")
    assert party.loaded.seat_of(player(eve))


def test_a_second_account_checks_in_and_plays_for_the_first(party):
    round, eve = checked_in(party), party.users[4]
    first = Player.objects.create(name="Old Eve", telegram_id=42, record_key="old")
    party.say(eve, "/standings")
    entries.enter(round.season, first)
    merge(round.season, player(eve), first, reason="Same", by=None)
    assert "You are checked in" in party.press(eve, "Check in")
    publish(party, round)
    play(party)
    assert round.check_ins.get(player=first).attendance == Attendance.PLAYED
    assert round.season.credits.filter(player=first).exists()
    for answer in (party.say(eve, "/standings"), party.bot.say(eve, eve.chat, "/standings")):
        assert any("Old Eve" in row and "👈" in row for row in answer.text.splitlines())
    part(round.season, Merge.objects.get(), reason="Not so", by=None)
    assert round.check_ins.filter(player=player(eve)).exists()


def test_namesakes_are_told_apart_in_the_draw_and_the_standings(party):
    table_with_guest(party, Typed("Evelyn"))
    draw = next(
        m.text for m in party.group.bot_messages if "must start by" in m.text and "Evelyn" in m.text
    )
    for text in (draw, party.say(party.users[0], "/standings").text):
        assert "Alex (1)" in text
        assert "Alex (2)" in text


def test_namesakes_on_a_roster_keep_their_numbers_whoever_comes_first(party):
    first, second = party.users[2:4]
    season = Season.objects.get()
    listed = make_guests(season.league, [Typed("Alex", telegram_id=u.id) for u in (first, second)])
    entries.enter_listed(season, [guest.pk for guest in listed])
    for user, number in ((second, 2), (first, 1)):
        rows = party.say(user, "/standings").text.splitlines()
        assert f"Alex ({number})" in next(row for row in rows if "👈" in row)
