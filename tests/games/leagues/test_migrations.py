import json
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Sum

from games.leagues.models import Result, Season
from games.leagues.services import closing
from games.leagues.services.people.organising import organiser_account
from tests.support.games.leagues import Club, all_credits, on_telegram
from tests.support.schema import migrate_to_the_end

pytestmark = pytest.mark.django_db(transaction=True)
FAR_OFF = datetime(2999, 1, 1, tzinfo=UTC)


def upgrade_from(migration, meanwhile=lambda cursor: None):
    MigrationExecutor(connection).migrate([("leagues", migration)])
    try:
        with connection.cursor() as cursor:
            meanwhile(cursor)
    finally:
        migrate_to_the_end()


def test_a_closed_seasons_credits_become_rows_as_stored_whatever_the_rules_would_give():
    club = Club()
    club.game()
    closing.close_season(club.season, by=club.user)
    one, other = (player.pk for player in club.people[:2])
    stored = [
        [other, True, False, 1, 3.7, 0, 2, 5, 1493.2, -6.8, 21],
        [one, False, True, 0.412, 77, 1, 0, 0, 1501.1, 1.1, 3],
    ]
    change = "UPDATE leagues_result SET credits = %s", [json.dumps(stored)]
    upgrade_from("0003_fold_invited_names", lambda cursor: cursor.execute(*change))

    assert [credit.player_id for credit in Result.objects.get().credits.all()] == [other, one]
    assert club.season.credits.filter(player=other).aggregate(Sum("points"))["points__sum"] == -3.3
    assert [
        (row.player, row.score, row.wins, row.played, row.penalties, row.rating, row.provisional)
        for row in club.standings.values()
    ] == [(one, 78, 1, 0.412, 0, 1501.1, True), (other, -3.3, 0, 1, 7, 1493.2, False)]


def test_credits_survive_going_back_and_forth():
    club = Club(7)
    for seed in range(3):
        club.game(seed=seed, hit=seed % 2)
    before = all_credits()
    upgrade_from("0003_fold_invited_names")
    assert (all_credits(), len(before)) == (before, 21)


def test_an_organiser_keeps_their_account_when_accounts_move_to_access():
    club = Club()

    def is_where_it_was(cursor):
        cursor.execute("SELECT player_id, user_id FROM leagues_account")
        assert cursor.fetchall() == [(club.people[0].pk, club.user.pk)]

    upgrade_from("0007_guests_and_merges", is_where_it_was)
    assert organiser_account(club.people[0]) == club.user


def test_invitations_become_guests_who_are_known_when_they_come():
    club = Club(4, entry="approval", fewest_entered=0)
    later = Season.objects.create(league=club.league, name="Two", starts_at=FAR_OFF)

    def invite(cursor):
        for season, name, username, number in (
            (club.season, "Sam", "sam_k", None),
            (later, "Sam", "sam_k", None),
            (club.season, "ИВАН Straße", "", None),
            (club.season, "", "", 7700077),
        ):
            cursor.execute(
                "INSERT INTO leagues_invitation (season_id, name, folded_name, username, "
                "telegram_id, at) VALUES (%s, %s, %s, %s, %s, '2020-01-01 00:00:00')",
                [season.pk, name, name.casefold(), username, number],
            )

    upgrade_from("0006_trail_details", invite)

    guests = club.league.guests.order_by("pk").values_list("player__name", "telegram_id")
    assert list(guests) == [("Sam", None), ("ИВАН Straße", None), ("Guest", 7700077)]
    sam, ivan = on_telegram("S", "Sam_K"), on_telegram("Иван STRASSE")
    club.game([*club.people[:3], sam, ivan])
    assert club.standings[sam.pk].games == 1
    assert later.entries.get().player == sam
    assert club.league.possible_doubles.get().into == ivan
