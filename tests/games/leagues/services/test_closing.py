from decimal import Decimal

import pytest
from django.utils import timezone

from games.leagues.models import News, Season, Venue
from games.leagues.services import closing, seasons
from games.leagues.services.results import corrections
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.refused import Refused
from tests.support.games.in_person import sent_in
from tests.support.games.leagues import Club, finish, sit_down
from tests.support.league_rounds import (
    DAY,
    at_the_pub,
    clock,  # noqa: F401
    drawn_for,
    scores,
    sweep_at,
    type_in,
    weekly,
)

# ruff: noqa: F811
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def table_of(rows):
    return [(row.rank, row.player, row.score, row.finalist) for row in rows]


def close(club, **how):
    closing.close_season(club.season, by=club.user, **how)


def reopen(club):
    closing.reopen_season(club.season, reason="Too soon", by=club.user)


def test_closing_before_the_final_starts_does_what_was_shown_and_moves_nobody():
    club = Club(8)
    club.game()
    before = table_of(club.standings.values())
    final = club.published(is_final=True)
    told = News.objects.count()
    preview = closing.preview_closing(club.season)
    assert preview.loose_ends == ["Final has not been played."]
    assert (final.tables.get().game.status, News.objects.count()) == ("lobby", told)
    close(club, previewed=preview.fingerprint)
    assert table_of(preview.leaders) == table_of(club.standings.values()) == before


def test_the_preview_names_who_gets_a_bye_and_who_is_charged(clock):
    club = Club(5)
    table = club.published().tables.get()
    sit_down(table, without=club.people[:1], start=False)
    assert closing.preview_closing(club.season).no_shows == []
    sweep_at(clock, timezone.now() + DAY)
    preview = closing.preview_closing(club.season)
    assert (preview.no_shows, len(preview.byes)) == ([club.people[0].name], 4)
    close(club, previewed=preview.fingerprint)
    assert table_of(preview.leaders) == table_of(club.standings.values())


def test_results_that_are_still_to_come_are_named_and_cost_nobody():
    club = Club(10)
    one, _two = club.published(**at_the_pub()).tables.all()
    sent_in(club.season, drawn_for(one))
    assert closing.preview_closing(club.season).loose_ends == [
        "Round 1, table 1 has no result yet.",
        "Round 1, table 2 has no result yet.",
        "Results that players sent in, and nobody has approved: 1.",
    ]
    close(club)
    assert set(scores(club).values()) == {0}


def test_a_preview_that_has_gone_stale_does_not_close():
    club = Club(5)
    club.game()
    preview = closing.preview_closing(club.season)
    corrections.adjust(club.season, club.people[0], Decimal(20), reason="Late", by=club.user)
    with pytest.raises(Refused, match="something has changed"):
        close(club, previewed=preview.fingerprint)
    assert not Season.objects.get().is_closed


def test_closing_and_reopening_loses_nothing(clock):
    ends = timezone.now() + 90 * DAY
    club = Club(10, ends_at=ends)
    met, online = club.published(**at_the_pub()), club.published()
    playing = sit_down(online.tables.first())
    calling = club.round()
    weekly(club.season, Venue.ONLINE, first=timezone.now() + 30 * DAY)
    close(club)
    finish(playing)
    sweep_at(clock, timezone.now() + 8 * DAY)
    assert not club.season.results.exists()
    reopen(club)
    sweep_rounds()

    assert [each.kind for each in club.season.corrections.all()] == ["reopen", "close"]
    assert club.season.ends_at == ends
    states = [round.state for round in club.season.rounds.all()]
    assert states == ["playing", "playing", "check_in", "scheduled"]
    assert calling.check_ins.count() == 10
    assert club.season.results.get(why_not="").round_table == online.tables.first()
    assert sum(scores(club).values()) == 34
    finish(sit_down(online.tables.last()))
    type_in(club, met.tables.first())
    assert sum(scores(club).values()) == 34 + 34 + 33
    with pytest.raises(Refused, match="is open"):
        reopen(club)


def test_a_reopened_season_ends_where_the_next_starts(clock):
    club = Club(5)
    close(club)
    club.game()
    clock.shift(DAY)
    following = Season(league=club.league, name="Two")
    seasons.save_season(following, by=club.user)
    club.game()
    reopen(club)
    club.game()
    assert club.season.ends_at == following.starts_at
    assert [each.results.filter(why_not="").count() for each in (club.season, following)] == [1, 2]


def test_a_closed_season_starts_none_of_its_rounds(clock):
    club = Club(5)
    (round,) = weekly(club.season, Venue.ONLINE)
    close(club)
    sweep_at(clock, round.opens_at)
    assert club.season.rounds.get().state == "scheduled"
    with pytest.raises(Refused, match="closed"):
        lifecycle.open_check_in(round)
