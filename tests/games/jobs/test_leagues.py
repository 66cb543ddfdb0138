from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games.access.links import login_link
from games.jobs import running
from games.jobs.queuing import stop_job
from games.jobs.running import run_jobs, take_turn
from games.jobs.work import Pacing
from games.leagues.admin.page import season_url
from games.leagues.admin.season import overview
from games.leagues.links import standings_path
from games.leagues.models import Credit, Season
from games.leagues.pages import public
from games.leagues.services import closing, limits, seasons
from games.leagues.services.people import organising
from games.leagues.services.results import rescoring
from games.leagues.services.standings import name_all
from games.models import Job
from games.records.storing import BATCH
from games.refused import Refused
from tests.support.games.jobs import confirmed_upload, finished, report_after
from tests.support.games.leagues import Club, all_credits
from tests.support.games.records import imported, lines, record


@pytest.fixture
def club(client, db):
    club = Club()
    club.game()
    client.force_login(club.user)
    return club


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(rescoring, "SMALL_LEAGUE", -1)


def void(client, club):
    address = season_url(club.season, "game", club.season.results.get().pk)
    return client.post(address, {"do": "void", "reason": "A mistake"}, follow=True).text


def games(count):
    return lines(*(record(id=str(number)) for number in range(count)))


def test_a_correction_in_a_small_league_needs_no_job(client, club):
    assert "<progress" not in void(client, club)
    assert not club.standings
    assert not Job.objects.exists()


def test_a_large_leagues_organisers_follow_its_rescoring_and_cannot_stop_it(client, club, request):
    (stranger := Client()).force_login(Club(name="Rivals").user)
    request.getfixturevalue("large")
    page = void(client, club)
    address = Job.objects.get().get_absolute_url()
    assert f'data-follow="{address}?card"' in page
    assert stranger.get(address).status_code == 404
    with pytest.raises(Refused, match="being worked out"):
        closing.close_season(club.season, by=club.user)
    assert "Done." in report_after(client, client.post(address))
    assert not club.standings
    assert "<progress" not in client.get(season_url(club.season)).text


def test_a_final_is_not_seated_by_points_that_are_about_to_change(client, club, large):
    void(client, club)
    club.game()
    with pytest.raises(Refused, match="being worked out"):
        club.round(is_final=True)
    run_jobs()
    assert club.round(is_final=True).check_ins.count() == 5


def test_the_standings_say_when_their_points_are_about_to_change(client, club, large):
    page = standings_path(club.season)
    file = reverse("league_download", args=[club.league.token, club.season.pk, "csv"])
    void(client, club)
    assert "being worked out" in client.get(page).text
    assert client.get(file).url == page
    run_jobs()
    assert "being worked out" not in client.get(page).text
    assert client.get(file).status_code == 200


@pytest.mark.parametrize(("view", "address"), [(public, standings_path), (overview, season_url)])
def test_a_page_that_a_rescoring_overtakes_has_the_new_points(
    client, club, large, monkeypatch, view, address
):
    void(client, club)

    def overtaken(season, standings):
        run_jobs()
        return name_all(season, standings)

    monkeypatch.setattr(view, "name_all", overtaken)
    assert "No game has counted yet" in client.get(address(club.season)).text


def test_an_open_page_shows_the_new_points_unless_something_is_typed(
    client,
    club,
    large,
    live_server,
    settings,
    page,
):
    settings.PUBLIC_URL = live_server.url
    void(client, club)
    page.goto(login_link(club.user, leads_to=season_url(club.season, "close")))
    page.locator("form button").first.click()
    expect(page.get_by_text("Knights 1")).to_be_visible()
    typing = page.context.new_page()
    typing.goto(live_server.url + season_url(club.season, "corrections"))
    typing.locator("[name=reason]").fill("Half a thou")
    run_jobs()
    expect(page.get_by_text("No game has counted yet")).to_be_visible(timeout=30_000)
    expect(typing.get_by_text("Done.")).to_be_visible(timeout=30_000)
    expect(typing.locator("[name=reason]")).to_have_value("Half a thou")


@pytest.fixture
def backdated(club, monkeypatch):
    """A new season over three games that belong to none."""
    monkeypatch.setattr(rescoring, "SMALL_LEAGUE", 10)
    monkeypatch.setattr(rescoring, "_GAMES_A_TURN", 1)
    season = Season(league=club.league, name="Again", starts_at=club.season.starts_at)
    club.season.delete()
    club.game(), club.game()
    seasons.save_season(season, by=club.user)
    return season


def test_a_season_takes_in_many_past_games_as_a_job(club, backdated):
    assert not backdated.results.exists()
    take_turn(Job.objects.get(), seconds=0)
    assert backdated.results.count() == 1
    club.game()
    run_jobs()
    scored = all_credits()
    rescoring.recompute(club.league)
    assert (len(scored), all_credits()) == (4 * 5, scored)


def test_past_games_are_no_longer_taken_in_once_the_dates_leave_them_out(club, backdated):
    steps = rescoring.rescoring_steps(club.league.pk, Pacing())
    next(steps)
    backdated.starts_at = timezone.now()
    seasons.save_season(backdated, by=club.user)
    list(steps)
    assert [result.why_not for result in backdated.results.all()] == ["dates"]


def test_a_small_upload_is_added_at_once(client, club, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_IN_A_REQUEST", 600)
    sent = {"do": "upload", "file": SimpleUploadedFile("a", games(2) + b"{}")}
    preview = client.post(season_url(club.season, "games"), sent).url
    assert "2 new games, 0 already here, 1 to be refused" in client.get(preview).text
    page = client.post(preview, {"do": "confirm"}, follow=True).text
    assert "Done. Games added: 2." in page
    assert "Line 3: " in page
    assert len(club.standings) == 10


def test_an_upload_that_is_put_aside_at_every_step_ends_the_same(club, large, monkeypatch):
    monkeypatch.setattr(rescoring, "_SCORES_A_TURN", 60)
    job = confirmed_upload(club.season, BytesIO(b"{}\n" + games(BATCH + 30)), by=club.user)
    shares = []
    while not (job := Job.objects.get(pk=job.pk)).has_ended:
        take_turn(job, seconds=0)
        shares.append(job.share)
    assert len(shares) > 6
    assert shares == sorted(shares)
    assert club.season.corrections.get().reason == "Imported games: 130"
    scored = set(Credit.objects.values_list())
    rescoring.recompute(club.league)
    assert (len(scored), set(Credit.objects.values_list())) == (5 * 131, scored)


def half_read(club, content):
    job = confirmed_upload(club.season, BytesIO(content), by=club.user)
    take_turn(job, seconds=0)
    return job


def test_a_stopped_files_games_are_added_only_if_it_is_sent_again(club, large):
    stop_job(half_read(club, games(BATCH + 30)))
    other = confirmed_upload(club.season, BytesIO(lines(record(id="other"))), by=club.user)
    assert finished(other).added == 1
    assert finished(half_read(club, games(BATCH + 30))).added == BATCH + 30


def test_a_stopped_file_that_filled_the_league_is_added_if_it_is_sent_again(
    club, large, monkeypatch
):
    stop_job(half_read(club, games(BATCH + 30)))
    monkeypatch.setattr(limits, "UPLOADED_GAMES", 1)
    assert finished(half_read(club, games(BATCH + 30))).added > 0


def test_two_files_for_two_seasons_at_once_each_go_to_their_own(club, large):
    later = Season.objects.create(league=club.league, name="Next")
    first = half_read(club, games(BATCH + 30))
    second = confirmed_upload(later, BytesIO(lines(record(id="other"))), by=club.user)
    take_turn(second, seconds=600)
    assert (finished(first).added, finished(second).added) == (BATCH + 30, 1)


def test_a_superuser_adds_a_source(admin_client, club, large):
    imported(games(2), source="club")
    sent = admin_client.post(season_url(club.season, "games"), {"do": "source", "source": ":club"})
    assert club.season.results.count() == 1
    assert "Games added: 2." in report_after(admin_client, sent)
    assert len(club.standings) == 10


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda club: closing.close_season(club.season, by=club.user), "season is closed"),
        (lambda club: club.league.organisers.clear(), "no longer allowed"),
        (lambda club: Season.objects.all().delete(), "no longer allowed"),
    ],
)
def test_an_upload_ends_with_a_reason_if_it_is_overtaken(club, large, change, reason):
    job = confirmed_upload(club.season, BytesIO(games(1)), by=club.user)
    change(club)
    run_jobs()
    assert reason in Job.objects.get(pk=job.pk).failure


def test_standings_are_not_posted_while_their_points_are_being_worked_out(bot, large):
    party = bot.party()
    party.say(party.users[0], "/league new Knights")
    season = Season.objects.get()
    seasons.save_season(season, by=organising.organiser_account(season.league.organisers.get()))
    assert "being worked out" in party.say(party.users[0], "/standings").text
    run_jobs()
    assert "No game has counted" in party.say(party.users[1], "/standings").text


@pytest.mark.parametrize("what", ["league", "season"])
def test_asking_before_a_deletion_reads_no_credits(admin_client, club, what):
    address = reverse(f"admin:leagues_{what}_delete", args=[getattr(club, what).pk])
    with CaptureQueriesContext(connection) as queries:
        assert "Results: 1" in admin_client.get(address).text
    assert not [query for query in queries if "leagues_credit" in query["sql"]]
    admin_client.post(address, {"post": "yes"})
    assert not Credit.objects.exists()
