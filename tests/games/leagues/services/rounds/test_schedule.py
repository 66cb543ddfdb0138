from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.leagues.models import Hitch, News, NewsKind, RoundState, Season, Venue
from games.leagues.services.rounds import dates, lifecycle, seating
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.models import Heartbeat
from games.refused import Refused
from games.services.sweeps.deadlines import note_listening
from tests.support.games.leagues import Club
from tests.support.league_rounds import DAY, HOUR, clock, scores, sweep_at, weekly  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.django_db
ONLINE, IN_PERSON = Venue.ONLINE, Venue.IN_PERSON


@pytest.fixture
def club(clock):
    return Club(5)


def states(club):
    return [round.state for round in club.season.rounds.all()]


def check_in(round, people):
    for player in people:
        lifecycle.check_in(round, player, coming=True)


def be_down(clock, until):
    Heartbeat.beat(Heartbeat.LISTENING, timezone.now())
    clock.move_to(until)
    note_listening(timezone.now())
    sweep_rounds()


def times_asked():
    return News.objects.filter(kind=NewsKind.HITCH).count()


def test_weekly_rounds_keep_their_local_time_when_the_clocks_change(club):
    london = ZoneInfo(name := "Europe/London")
    club.league.time_zone = name
    club.league.save()
    first = datetime(2026, 3, 9, 19, tzinfo=london)
    rounds = weekly(club.season, *[IN_PERSON] * 8, first=first)
    moments = [(each.opens_at, each.draws_at, each.meets_at, each.closes_at) for each in rounds]
    assert {tuple(at.astimezone(london).hour for at in row) for row in moments} == {
        (18, 18, 19, 19)
    }
    assert {each.meets_at.hour for each in rounds} == {18, 19}


def test_each_opens_draws_publishes_and_closes_by_itself(club, clock):
    one, two = weekly(club.season, ONLINE, IN_PERSON)
    sweep_at(clock, one.opens_at - HOUR)
    assert states(club) == ["scheduled", "scheduled"]
    for round in (one, two):
        sweep_at(clock, round.opens_at)
        check_in(round, club.people)
        sweep_at(clock, round.draws_at)
    assert one.tables.get().game.status == "lobby"
    assert two.tables.get().in_person
    sweep_at(clock, two.closes_at)
    assert states(club) == ["closed", "closed"]


def test_the_same_rounds_are_not_scheduled_twice_nor_outside_the_season(club):
    first = timezone.now() + 3 * DAY
    weekly(club.season, ONLINE, first=first)
    with pytest.raises(Refused, match="Round 1 is already scheduled"):
        weekly(club.season, ONLINE, first=first)
    with pytest.raises(Refused, match=r"Round 2: .* 15 minutes for check-in"):
        weekly(club.season, ONLINE, first=timezone.now() + HOUR / 6)
    Season.objects.update(ends_at=first + 10 * DAY)
    with pytest.raises(Refused, match=r"Round 4: .* after the season ends"):
        weekly(club.season, *[ONLINE] * 3, first=first + DAY)
    assert states(club) == ["scheduled"]


def test_an_organiser_can_move_one_delete_one_and_run_one_by_hand(club, clock):
    one, two, three = weekly(club.season, *[ONLINE] * 3)
    lifecycle.delete_round(two)
    lifecycle.change_round(three, opens_at=three.opens_at + DAY, draws_at=None)
    lifecycle.open_check_in(one)
    check_in(one, club.people)
    lifecycle.draw(one)
    theirs = one.tables.get()
    sweep_at(clock, one.draws_at)
    assert (states(club), one.tables.get()) == (["playing", "scheduled"], theirs)
    sweep_at(clock, three.opens_at)
    sweep_at(clock, three.closes_at)
    assert states(club) == ["closed", "check_in"]


@pytest.mark.parametrize(("more", "then"), [(1, "playing"), (0, "called_off")])
def test_with_too_few_check_in_is_made_longer_once(club, clock, more, then):
    (round,) = weekly(club.season, ONLINE)
    sweep_at(clock, round.opens_at)
    check_in(round, club.people[:4])
    sweep_at(clock, round.draws_at)
    sweep_rounds()
    assert (states(club), times_asked()) == (["check_in"], 1)
    check_in(round, club.people[4 : 4 + more])
    round.refresh_from_db()
    sweep_at(clock, round.draws_at)
    assert states(club) == [then]
    assert not any(scores(club).values())


def test_a_round_that_was_called_off_comes_back_with_new_dates(club, clock):
    (round,) = weekly(club.season, ONLINE)
    sweep_at(clock, round.opens_at)
    check_in(round, club.people)
    lifecycle.call_off(round)
    lifecycle.change_round(round, draws_at=round.draws_at + DAY)
    sweep_rounds()
    sweep_at(clock, round.draws_at)
    assert states(club) == ["playing"]


@pytest.mark.parametrize("had_opened", [True, False])
def test_downtime_over_the_draw_leaves_time_to_check_in(club, clock, had_opened):
    (round,) = weekly(club.season, ONLINE)
    if had_opened:
        sweep_at(clock, round.opens_at)
    be_down(clock, round.draws_at + HOUR)
    round.refresh_from_db()
    assert round.state == RoundState.CHECK_IN
    assert round.draws_at - timezone.now() > 11 * HOUR


def test_rounds_that_downtime_swallowed_are_called_off_and_the_next_goes_on(club, clock):
    one, _two, _three, four = weekly(club.season, ONLINE, ONLINE, IN_PERSON, ONLINE)
    sweep_at(clock, one.opens_at)
    check_in(one, club.people)
    be_down(clock, four.opens_at + HOUR)
    assert states(club) == ["called_off"] * 3 + ["check_in"]
    assert (set(scores(club).values()), times_asked()) == ({0}, 3)


def test_a_round_is_not_drawn_so_late_that_its_players_would_miss_it(club, clock):
    (round,) = weekly(club.season, ONLINE)
    sweep_at(clock, round.opens_at)
    check_in(round, club.people)
    be_down(clock, round.closes_at - HOUR)
    assert states(club) == ["called_off"]


@pytest.mark.parametrize("days", [2, 9])
def test_downtime_does_not_use_up_the_time_that_seats_are_kept(club, clock, days):
    round = club.published()
    be_down(clock, timezone.now() + timedelta(days=days))
    assert not round.tables.get().released
    assert min(scores(club).values()) >= 0


def test_a_season_that_ends_earlier_takes_its_later_rounds_with_it(club, clock):
    (round,) = weekly(club.season, ONLINE)
    Season.objects.update(ends_at=round.draws_at - HOUR)
    assert dates.next_round(Season.objects.get()) is None
    sweep_at(clock, round.opens_at)
    assert club.season.rounds.get().hitch == Hitch.SEASON_OVER
    assert not News.objects.filter(kind=NewsKind.CHECK_IN).exists()


def test_a_round_that_raises_waits_for_its_organiser_and_stops_no_other(club, clock, monkeypatch):
    other = Club(5, name="Rivals")
    (broken,), (sound,) = weekly(club.season, ONLINE), weekly(other.season, ONLINE)
    sweep_at(clock, sound.opens_at)
    check_in(broken, club.people)
    check_in(sound, other.people)
    draw, tries = seating.tables_from, []

    def failing(round, *more):
        tries.append(round)
        return 1 / 0 if round == broken else draw(round, *more)

    monkeypatch.setattr(seating, "tables_from", failing)
    sweep_at(clock, sound.draws_at)
    sweep_rounds()
    assert (states(club), states(other)) == (["check_in"], ["playing"])
    assert (tries.count(broken), times_asked()) == (1, 1)
