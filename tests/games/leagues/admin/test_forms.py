"""The organiser's forms, sent as a browser would send them."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.contrib.auth.models import User
from django.utils import timezone

from games.leagues.admin.page import season_url
from games.leagues.links import standings_path
from games.leagues.models import League
from games.leagues.services import closing
from games.leagues.services.people import organising
from games.leagues.services.rounds import lifecycle
from games.simulation.sample_games import SOURCE, simulate_games
from tests.support.games.leagues import Club, as_shown
from tests.support.games.stored import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    club = Club(10)
    client.force_login(club.user)
    return club


def save(client, address, **typed):
    return client.post(address, as_shown(client, address) | typed, follow=True)


def test_saving_the_rules_untouched_changes_nothing(client, club):
    club.game()
    before = list(club.league.seasons.values())
    assert "Saved." in save(client, season_url(club.season, "rules")).text
    assert list(club.league.seasons.values()) == before
    assert not club.season.corrections.exists()


def test_new_rules_rescore_the_games_and_leave_a_trail(client, club):
    club.game()
    address, changes = season_url(club.season, "rules"), {"win_points_good_10": 20}
    changes |= {"tiebreaks_3": "", "late_entry": "", "entry": "approval"}
    assert "give a reason" in save(client, address, **changes).text
    save(client, address, **changes, reason="Ten is hard")
    assert max(row.score for row in club.standings.values()) == 21
    trail = client.get(season_url(club.season, "corrections")).text
    assert "A win as Good at 10 players: 14 → 20" in trail
    assert "Late entry: yes → no" in trail
    assert "Open: everyone who plays is in → Registration, and an organiser approves" in trail
    assert "Ten is hard" in trail
    assert club.season.corrections.get().details.count("→") == 4


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"ends_at": "2001-01-01T00:00"}, "must end after it starts"),
        ({"ends_at": "9999-12-31T23:59"}, "Check the year"),
        ({"starts_at": ""}, "required"),
        ({"fewest_players": 8, "most_players": 6}, "below the smallest"),
        ({"fewest_players": 3}, "valid choice"),
        ({"deck": "custom", "custom_roles": ["morgana", "mordred", "oberon"]}, "Evil"),
        ({"win_points_good_5": "-1"}, "greater than or equal to 0"),
    ],
)
def test_rules_that_cannot_work_are_refused_and_what_was_typed_is_kept(client, club, typed, cause):
    page = save(client, season_url(club.season, "rules"), name="Spring", **typed)
    assert cause in str(page.context["form"].errors)
    assert 'value="Spring"' in page.text
    assert club.league.seasons.get().name == "Season 1"


def test_dates_are_typed_in_the_leagues_time_zone(client, club):
    save(client, f"/admin/leagues/league/{club.league.pk}/settings/", time_zone="Asia/Tehran")
    ends = (timezone.now() + timedelta(days=9)).astimezone(ZoneInfo("Asia/Tehran"))
    save(client, season_url(club.season, "rules"), ends_at=f"{ends:%Y-%m-%dT%H:%M}")
    assert club.league.seasons.get().ends_at == ends.replace(second=0, microsecond=0)


def test_a_new_season_can_start_in_the_minute_in_which_the_last_one_closed(client, club):
    address = f"/admin/leagues/league/{club.league.pk}/new-season/"
    with time_machine.travel(timezone.now().replace(second=30) + timedelta(hours=1)) as clock:
        closing.close_season(club.season, by=club.user)
        shown = as_shown(client, address)
        clock.shift(300)
        client.post(address, shown)
    assert club.league.seasons.first().starts_at == club.season.ends_at


def test_an_adjustment_shows_with_its_reason_as_plain_text(client, club):
    player = club.game().seats[0].player
    before = club.standings[player.pk].score
    typed = {"do": "save", "player": player.pk, "points": "-2.5", "reason": "<b>Rude</b>"}
    assert "−2.5" in client.post(season_url(club.season, "corrections"), typed, follow=True).text
    assert club.standings[player.pk].score == before - 2.5
    page = client.get(f"{standings_path(club.season)}players/{player.pk}/").text
    assert "&lt;b&gt;Rude" in page


def test_choosing_who_plays_keeps_whoever_checked_in_meanwhile(client, club):
    round = club.round(club.people[:2])
    shown = [check_in.player_id for check_in in round.check_ins.all()]
    lifecycle.check_in(round, club.people[2], coming=True)
    typed = {"do": "save", "players": [club.people[0].pk], "shown": shown}
    client.post(season_url(club.season, "round_players", 1), typed)
    assert [check_in.player for check_in in round.check_ins.all()] == [
        club.people[0],
        club.people[2],
    ]


def test_two_players_can_swap_tables_before_the_draw_is_published(client, club):
    round = club.round()
    lifecycle.draw(round)
    one, two = (table.check_ins.first().player_id for table in round.tables.all())
    swap = {f"player_{one}": 2, f"player_{two}": 1}
    save(client, season_url(club.season, "round_seats", 1), **swap)
    assert round.check_ins.get(player=one).table.number == 2


def test_a_removed_organiser_sees_nothing_and_the_last_cannot_be_removed(client, club):
    address = f"/admin/leagues/league/{club.league.pk}/settings/"
    leave = {"do": "remove_organiser", "id": club.people[0].pk}
    assert "needs an organiser" in client.post(address, leave, follow=True).text
    organising.add_organiser(club.league, make_player())
    client.post(address, leave)
    assert client.get(address).status_code == 404


def test_the_sites_admin_can_add_an_imported_source_and_delete_a_league(client, club):
    simulate_games(3, groups=1, players=12)
    assert not club.season.results.exists()
    client.force_login(User.objects.create_superuser("root"))
    client.post(season_url(club.season, "games"), {"do": "source", "source": f":{SOURCE}"})
    assert club.season.results.filter(why_not="").count() == 3
    club.published()
    client.post(f"/admin/leagues/league/{club.league.pk}/delete/", {"post": "yes"})
    assert not League.objects.exists()
