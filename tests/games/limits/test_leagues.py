"""What an organiser can pile up, and long work that leaves the lock free."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, connections
from django.utils import timezone

from games.jobs.queuing import queue_needed
from games.jobs.running import run_jobs
from games.leagues.admin.page import season_url
from games.leagues.models import Entry, EntryState, RatingBook, Season
from games.leagues.services import closing, limits, seasons
from games.leagues.services.people import entries, organising
from games.leagues.services.results import corrections, rescoring
from games.leagues.services.rounds import lifecycle, seating
from games.refused import Refused
from tests.support.games.leagues import Club, all_credits, as_shown
from tests.support.games.stored import make_group, make_player


def next_season(club):
    starts = timezone.now() + timedelta(days=400 * club.league.seasons.count())
    season = Season(league=club.league, name="Next", starts_at=starts)
    seasons.save_season(season, by=club.user)
    return season


def another_group(club):
    club.league.refresh_from_db()
    organising.add_group(code=club.league.join_code, group=make_group())


def another_round(club):
    lifecycle.close_round(club.published())


ADDING = {
    "SEASONS": (next_season, "3 seasons at most"),
    "GROUPS": (another_group, "as many groups as"),
    "ROUNDS_A_SEASON": (another_round, "3 rounds at most"),
    "ORGANISERS": (
        lambda club: organising.add_organiser(club.league, make_player()),
        "3 organisers at most",
    ),
    "LEAGUES_AN_ORGANISER": (
        lambda club: organising.found_league(
            name="A", group=make_group(), organiser=club.people[0]
        ),
        "too many leagues",
    ),
    "CORRECTIONS_A_SEASON": (
        lambda club: corrections.adjust(club.season, club.people[0], 1, reason="A", by=club.user),
        "3 corrections at most",
    ),
    "GUESTS": (
        lambda club: club.guest("Nobody"),
        "3 guests at most",
    ),
}


@pytest.mark.parametrize("limit", ADDING)
def test_adding_stops_at_the_limit(club, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    add, answer = ADDING[limit]
    # A new league has one season, group and organiser.
    for _ in range(
        2 if limit in ("SEASONS", "GROUPS", "ORGANISERS", "LEAGUES_AN_ORGANISER") else 3
    ):
        add(club)
    with pytest.raises(Refused, match=answer):
        add(club)


def test_an_entry_that_has_changed_too_often_can_be_left_but_not_made_again(club):
    for _ in range(limits.CHANGES_AN_ENTRY // 2):
        entries.enter(club.season, club.people[1])
        entries.withdraw(club.season, club.people[1])
    with pytest.raises(Refused, match="too often"):
        entries.enter(club.season, club.people[1])
    assert Entry.objects.get().state == EntryState.WITHDRAWN


def test_a_full_round_takes_nobody_else_and_its_forms_work(client, capped):
    club = Club(limits.PLAYERS_A_ROUND + 1)
    client.force_login(club.user)
    *playing, late = club.people
    round = club.round(playing[:1])
    with pytest.raises(Refused, match="450 players at most"):
        lifecycle.set_players(round, club.people)
    lifecycle.set_players(round, playing)
    lifecycle.check_in(round, playing[0], coming=True)
    with pytest.raises(Refused, match="full"):
        lifecycle.check_in(round, late, coming=True)

    def organise():
        shown = list(round.check_ins.values_list("pk", flat=True))
        ticked = {"do": "save", "players": [player.pk for player in playing], "shown": shown}
        seats = season_url(club.season, "round_seats", 1)
        return [
            client.post(season_url(club.season, "round_players", 1), ticked).status_code,
            client.post(season_url(club.season, "round", 1), {"do": "draw"}).status_code,
            client.post(seats, as_shown(client, seats)).status_code,
        ]

    assert capped(organise) == [302] * 3
    assert round.tables.count() == limits.PLAYERS_A_ROUND // 5


def meanwhile(monkeypatch, module, name, act):
    """The first time that the function is called, another connection does `act` to its end."""
    original = getattr(module, name)

    def elsewhere():
        try:
            act()
        finally:
            connections.close_all()

    def interrupted(*args):
        monkeypatch.setattr(module, name, original)
        assert not connection.in_atomic_block
        with ThreadPoolExecutor() as pool:
            pool.submit(elsewhere).result()
        return original(*args)

    monkeypatch.setattr(module, name, interrupted)


def scores(club):
    reasons = list(club.season.results.values_list("why_not"))
    return reasons, all_credits(), RatingBook.objects.get().ratings


def void(club, number):
    corrections.set_voided(club.season.results.all()[number], True, reason="A", by=club.user)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("act", [Club.game, lambda club: void(club, 1)], ids=["game", "correction"])
def test_what_happens_while_results_are_scored_again_is_not_lost(club, monkeypatch, act):
    for seed in range(3):
        club.game(seed=seed)
    meanwhile(monkeypatch, rescoring, "work_out", lambda: act(club))
    void(club, 0)
    assert not rescoring.awaits_scoring(club.league.pk).exists()
    scored = scores(club)
    rescoring.recompute(club.league)
    assert scores(club) == scored


@pytest.mark.parametrize("then", ["opens a page", "closes the season", "the site looks"])
def test_scoring_that_a_restart_cut_short_is_finished(client, club, monkeypatch, then):
    club.game()
    with monkeypatch.context() as patch:
        patch.setattr(corrections, "rescore", lambda league: None)
        void(club, 0)
    assert club.standings
    if then == "opens a page":
        client.get(season_url(club.season))
    elif then == "the site looks":
        queue_needed()
        run_jobs()
    else:
        closing.close_season(club.season, by=club.user)
    assert not club.standings


@pytest.mark.django_db(transaction=True)
def test_a_draw_holds_no_lock_and_gives_way_to_a_change_of_players(monkeypatch):
    club = Club(10)
    round = club.round()
    same = club.season.rounds.get()
    meanwhile(
        monkeypatch, seating, "draw_tables", lambda: lifecycle.set_players(same, club.people[:5])
    )
    with pytest.raises(Refused, match="changed during the draw"):
        lifecycle.draw(round)
    lifecycle.draw(round)
    assert round.tables.get().check_ins.count() == 5


def test_a_draw_that_a_restart_cut_short_cannot_be_published(club):
    lifecycle._close_check_in(round := club.round(), shown="")
    with pytest.raises(Refused, match="Draw again"):
        lifecycle.publish(round)
