from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.leagues.models import EntryRule, EntryState, League, Result, Season
from games.leagues.services import limits
from games.leagues.services.in_person import trail
from games.leagues.services.in_person.checks import Doubt, today_in
from games.leagues.services.in_person.storing import correct_result
from games.leagues.services.in_person.values import told_of
from games.leagues.services.people import entries
from games.leagues.services.results.corrections import set_voided
from games.leagues.services.results.imports import imported_games
from games.leagues.services.results.rescoring import recompute, rescore
from games.models import Game
from games.refused import Refused
from games.rules.board import Ending
from games.rules.roles import Side
from games.stats.models import SeatSummary
from tests.support.games.in_person import entered, told
from tests.support.games.leagues import Club, all_credits
from tests.support.games.records import ROLES, exported

pytestmark = pytest.mark.django_db

SPRING = {
    "starts_at": datetime(2024, 3, 1, 18, tzinfo=UTC),
    "ends_at": datetime(2024, 4, 1, tzinfo=UTC),
    "takes_earlier_deals": False,
}
DAY = date(2024, 3, 14)


def scores(club):
    return [row.score if (row := club.standings.get(each.pk)) else None for each in club.people]


def correct(club, result, value, **how):
    how = {"shown": told_of(result), "reason": "Misread", **how}
    correct_result(result, value, by=club.user, **how)
    rescore(club.league.pk)


def trail_of(club):
    rows = list(club.season.corrections.all())
    trail.name_mentions(club.league.pk, rows)
    return rows


def test_it_brings_the_points_and_ratings_of_the_same_game_online():
    online, at_a_table = Club(name="Online"), Club(name="Table")
    loaded = online.game(hit=True)
    roles = loaded.state.deal.roles
    order = sorted(range(5), key=lambda seat: loaded.state.side(seat) is Side.EVIL)
    people = [at_a_table.people[online.people.index(loaded.seats[at].player)] for at in order]
    entered(at_a_table, people, None, roles=[roles[at] for at in order], ending=Ending.ASSASSIN_HIT)
    for there, here in zip(online.people, at_a_table.people, strict=True):
        first, second = online.standings[there.pk], at_a_table.standings[here.pk]
        assert (first.score, first.wins, first.rating) == (second.score, second.wins, second.rating)


def test_a_bonus_needs_the_role_to_be_known():
    club = Club()
    entered(club, ending=Ending.ASSASSIN_MISSED)
    assert scores(club) == [11, 11, 11, 0, 0]
    entered(club, roles=ROLES, sure=True)
    assert scores(club) == [23, 22, 22, 0, 0]


def test_a_new_guest_is_made_and_entered_on_the_spot():
    club = Club(entry=EntryRule.REGISTRATION, fewest_entered=1, **SPRING)
    result = entered(club, ["Pat (guest)", *club.people[:4]], day=DAY)
    assert [(each.player.name, each.points) for each in result.credits.all()] == [("Pat", 11)]
    with pytest.raises(Doubt, match="pat would be a new guest, but the league already has: Pat"):
        entered(club, [*club.people[:4], "pat"], day=DAY)


@pytest.mark.parametrize("twice", [lambda club: [club.people[0]] * 2, lambda _: ["Zoë", " ZOË"]])
def test_nobody_plays_twice_at_one_table(twice):
    club = Club()
    with pytest.raises(Refused, match="is at this table twice"):
        entered(club, [*twice(club), *club.people[1:4]])
    assert not Game.objects.exists()


def test_an_evenings_games_are_rated_in_order_and_an_earlier_day_before_them():
    club = Club(**SPRING)
    days = (DAY, DAY, DAY - timedelta(days=7), DAY)
    results = [
        entered(club, club.people[at:] + club.people[:at], day=day) for at, day in enumerate(days)
    ]
    assert list(club.season.results.all()) == [results[at] for at in (2, 0, 1, 3)]
    credits = all_credits()
    recompute(club.league)
    assert all_credits() == credits


def test_the_seasons_first_and_last_days_are_in_its_own_zone():
    club = Club(**SPRING)
    League.objects.update(time_zone="Asia/Tokyo")
    club.season = Season.objects.get()
    for day in (date(2024, 3, 2), date(2024, 4, 1)):
        result = entered(club, day=day)
        assert (result.why_not, told_of(result).day) == ("", day)
    with pytest.raises(Refused, match="before this season, which starts on March 2, 2024"):
        entered(club, day=date(2024, 3, 1), sure=True)
    with pytest.raises(Refused, match="after this season, which ends on April 1, 2024"):
        entered(club, day=date(2024, 4, 2), sure=True)


def test_an_unlikely_day_is_a_question():
    club = Club()
    with pytest.raises(Doubt, match="before this season"):
        entered(club, day=DAY)
    later = today_in(club.season) + timedelta(days=30)
    with pytest.raises(Doubt, match="has not come yet"):
        entered(club, day=later)
    result = entered(club, day=later, sure=True)
    assert told_of(result).day == later
    assert result.at <= timezone.now()


def test_the_same_game_is_a_question_in_any_order_and_whoever_won():
    club = Club(**SPRING)
    first, (a, b, c, d, e) = entered(club, day=DAY), club.people
    with pytest.raises(Doubt, match=f"Game {first.game_id} is entered already"):
        entered(club, [c, b, a, e, d], Side.EVIL, day=DAY)
    entered(club, [a, b, d, c, e], day=DAY)
    set_voided(first, True, reason="Wrong", by=club.user)
    entered(club, day=DAY)
    entered(club, day=DAY, sure=True)
    assert Result.objects.filter(why_not="").count() == 3


def test_a_new_season_makes_no_room_in_a_full_league(monkeypatch):
    club = Club()
    entered(club)
    monkeypatch.setattr(limits, "IN_PERSON_A_LEAGUE", 1)
    club.season = Season.objects.create(league=club.league, name="Next")
    with pytest.raises(Refused, match="A league can have 1 games in person"):
        entered(club)


def test_a_closed_or_full_season_takes_none(monkeypatch):
    club = Club()
    result = entered(club)
    monkeypatch.setattr(limits, "IN_PERSON_A_SEASON", 1)
    with pytest.raises(Refused, match="1 games in person at most"):
        entered(club, sure=True)
    Season.objects.update(closed_at=timezone.now())
    with pytest.raises(Refused, match="season is closed"):
        entered(club, sure=True)
    with pytest.raises(Refused, match="season is closed"):
        correct(club, result, replace(told_of(result), winner=Side.EVIL))


@pytest.mark.parametrize(
    ("rules", "roles", "why_not"),
    [
        ({"rounds_only": True}, (), "friendly"),
        ({"fewest_players": 7}, (), "size"),
        ({"entry": EntryRule.REGISTRATION}, (), "entered"),
        ({"deck": "balanced"}, (), ""),
        ({"deck": "balanced"}, ROLES, ""),
        ({"deck": "balanced"}, ("merlin", None, None, None, "morgana"), ""),
        ({"deck": "balanced"}, ("merlin", None, None, None, "oberon"), "deck"),
    ],
)
def test_the_seasons_rules_say_whether_it_counts(rules, roles, why_not):
    result = entered(Club(**rules), roles=roles)
    assert (result.why_not, result.credits.exists()) == (why_not, not why_not)


def test_a_correction_says_what_from_to_why_and_who_and_the_points_follow():
    club = Club(6, **SPRING)
    result, (a, b, c, d, _e, f) = entered(club, day=DAY), club.people
    entered(club, day=DAY + timedelta(days=2))
    correct(
        club, result, told(club.season, [a, b, c, d, f], Side.EVIL, day=DAY + timedelta(days=3))
    )
    assert scores(club) == [11, 11, 11, 9, 0, 9]
    assert club.season.results.last() == result
    assert list(
        SeatSummary.objects.filter(game=result.game, won=True).values_list("player", flat=True)
    ) == [d.pk, f.pk]
    change, _other, entry = trail_of(club)
    assert (entry.reason, entry.organiser) == ("Entered", a)
    assert "Evil: Knights 3, Knights 4" in entry.details
    assert (change.reason, change.organiser) == ("Misread", a)
    assert change.details.splitlines() == [
        "Date: 14 Mar 2024 → 17 Mar 2024",
        "Winner: Good → Evil",
        "Knights 4: Evil → did not play",
        "Knights 5: did not play → Evil",
    ]
    assert not club.season.corrections.filter(details__contains="Knights").exists()


def test_a_correction_needs_a_change_and_a_reason_and_asks_before_replacing_anothers():
    club = Club()
    result = entered(club)
    before = told_of(result)
    with pytest.raises(Refused, match="Nothing was changed"):
        correct(club, result, before)
    with pytest.raises(Refused, match="Give a reason"):
        correct(club, result, replace(before, winner=Side.EVIL), reason=" ")
    assert told_of(Result.objects.get()) == before
    correct(club, result, replace(before, winner=Side.EVIL))
    with pytest.raises(Doubt, match="Someone else has just corrected this game"):
        correct(club, result, replace(before, ending=Ending.ASSASSIN_MISSED), shown=before)


def test_someone_who_is_entered_afterwards_scores_once_the_game_is_corrected():
    club = Club(entry=EntryRule.REGISTRATION, fewest_entered=0)
    result = entered(club)
    entries.decide(club.season, club.people[1], EntryState.ENTERED)
    correct(club, result, told_of(result))
    assert scores(club)[1] == 11
    assert trail_of(club)[0].details == "Knights 1: not entered → entered"


def test_a_void_game_leaves_the_statistics_and_exports_until_it_is_restored():
    club = Club()
    result = entered(club)
    before = exported()
    set_voided(result, True, reason="Never played", by=club.user)
    assert (SeatSummary.objects.count(), exported(), any(scores(club))) == (0, b"", False)
    set_voided(result, False, reason="It was", by=club.user)
    assert (SeatSummary.objects.count(), exported(), scores(club)[0]) == (5, before, 11)


def test_it_is_not_offered_to_other_leagues_as_an_imported_game():
    entered(Club())
    assert not imported_games().exists()
