from io import BytesIO

import pytest
from django.utils import timezone

from games.jobs.running import run_jobs
from games.leagues.admin.page import season_url
from games.leagues.models import League, Result, Season, Submission
from games.leagues.services.in_person.values import told_of
from games.leagues.services.results import rescoring
from games.rules.roles import Side
from tests.support.games.in_person import entered, posted, sent_in, told
from tests.support.games.jobs import confirmed_upload
from tests.support.games.leagues import Club
from tests.support.games.records import exported
from tests.support.league_rounds import at_the_pub

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    club = Club(6)
    club.game()
    client.force_login(club.user)
    return club


def enter(client, club, people, **more):
    sent = posted(told(club.season, people), **more)
    return client.post(season_url(club.season, "enter_result"), sent, follow=True)


def test_the_organiser_is_told_at_once_what_it_brought_even_in_a_large_league(
    client, club, monkeypatch
):
    monkeypatch.setattr(rescoring, "SMALL_LEAGUE", 0)
    page = enter(client, club, club.people[:5])
    assert "Saved. It counts." in page.text
    assert [seat["credit"].points for seat in page.context["seats"]] == [11, 11, 11, 0, 0]
    assert "job" not in page.context


def test_or_why_it_does_not_count(client, club):
    Season.objects.update(rounds_only=True)
    assert (
        "does not count. Only the tables of a round count."
        in enter(client, club, club.people[:5]).text
    )


def test_a_refusal_keeps_all_that_was_entered(client, club):
    page = enter(client, club, [*club.people[:4], "<b>Pat"], side=["evil"] * 5, role=["mordred"])
    assert "has 2 Evil players, but this one has 5" in page.text
    seats = page.context["form"].for_script()["seats"]
    assert (seats[0]["role"], seats[4]["who"]) == ("mordred", "new:<b>Pat")
    assert "<b>Pat" not in page.text


@pytest.mark.parametrize(
    "bad",
    [
        {"day": "9999-12-31"},
        {"day": "0001-01-01"},
        {"day": ""},
        {"role": ["\0"]},
        {"who": ["new: "]},
        {"who": []},
        {"winner": "x"},
        {"who": ["1"] * 500},
    ],
)
def test_nonsense_is_refused(client, club, bad):
    assert enter(client, club, club.people[:5], **bad).context["form"].errors
    assert not Result.objects.in_person().exists()


def test_nobody_from_another_league_is_offered_or_taken(client, club):
    page = enter(client, club, [*club.people[:4], Club(name="Rivals").people[1]])
    assert "no longer on the league’s list" in page.text
    assert "Rivals" not in page.text


def test_a_yes_answers_only_the_question_that_was_asked(client, club):
    entered(club)
    asked = enter(client, club, club.people[:5]).context["form"]
    assert "is entered already" in asked.question
    another = enter(client, club, club.people[:5], sure=asked.answer, day="2024-01-01")
    assert "before this season" in another.context["form"].question
    enter(client, club, club.people[:5], sure=asked.answer)
    assert Result.objects.in_person().count() == 2


def test_a_correction_shows_in_the_seasons_trail_by_name(client, club):
    result = entered(club)
    address = season_url(club.season, "correct_result", result.pk)
    shown = client.get(address).context["as_shown"]
    new = told(club.season, club.people[1:], Side.EVIL)
    client.post(address, posted(new, shown=shown, reason="Wrong table"))
    trail = client.get(season_url(club.season, "corrections")).text
    for words in ("Wrong table", "Winner: Good → Evil", "Knights 0: Good → did not play"):
        assert words in trail
    stale = client.post(
        address, posted(told(club.season, club.people[:5]), shown=shown, reason="x")
    )
    assert "just corrected this game (“Wrong table”)" in stale.context["form"].question


def test_public_pages_say_that_it_has_no_replay(client, club):
    entered(club)
    League.objects.update(is_public=True)
    client.logout()
    home = f"/league/{club.league.token}/{club.season.pk}/"
    for page in ("games/", f"players/{club.people[1].pk}/"):
        assert "In person, no replay" in client.get(home + page).text


def test_an_uploaded_record_without_quests_scores(club):
    entered(club)
    other = Club(name="Other")
    content = exported().splitlines()[-1]
    confirmed_upload(other.season, BytesIO(content), by=other.user)
    run_jobs()
    assert sorted(row.score for row in other.standings.values()) == [0, 0, 11, 11, 11]


def test_two_games_sent_in_with_one_new_guest_make_one_guest(client, club):
    table = [*club.people[:4], "Pat"]
    waiting = [sent_in(club.season, table), sent_in(club.season, table[::-1], by=table[0])]
    assert "2 results to approve" in client.get(season_url(club.season)).text
    for submission in waiting:
        address = season_url(club.season, "review_result", submission.pk)
        client.post(address, posted(client.get(address).context["form"].start))
    assert (club.league.guests.count(), Result.objects.in_person().count()) == (1, 2)
    assert set(Submission.objects.values_list("state", "told")) == {("approved", "")}
    assert "already been approved" in client.post(address, follow=True).text


def test_what_the_organiser_enters_settles_what_was_sent_of_it(client, club):
    sent_in(club.season, club.people[:5], by=club.people[2])
    assert "Sent in by Knights 2" in enter(client, club, club.people[:5]).text
    assert Submission.objects.get().result == Result.objects.in_person().get()


def test_games_sent_in_are_rated_in_the_order_sent(client, club):
    first, second = (sent_in(club.season, people) for people in (club.people[:5], club.people[1:]))
    for submission in (second, first):
        address = season_url(club.season, "review_result", submission.pk)
        client.post(address, posted(client.get(address).context["form"].start))
    leaders = [told_of(result).attendees[0].player for result in Result.objects.in_person()]
    assert leaders == [club.people[0].pk, club.people[1].pk]


def test_a_closed_season_says_so_in_place_of_the_form(client, club):
    Season.objects.update(closed_at=timezone.now())
    assert "This season is closed" in enter(client, club, club.people[:5]).text


def test_a_rounds_table_fills_the_form_and_takes_one_result(client, club):
    Season.objects.update(rounds_only=True)
    table = club.published(club.people[:5], **at_the_pub()).tables.get()
    address = f"{season_url(club.season, 'enter_result')}?table={table.pk}"
    start = client.get(address).context["form"].start
    assert {one.player for one in start.attendees} == {each.pk for each in club.people[:5]}
    assert (
        "It counts"
        in client.post(address, posted(told(club.season, club.people[1:])), follow=True).text
    )
    again = client.post(address, posted(told(club.season, club.people[:5])))
    assert "has a result already" in again.text


def test_a_result_with_just_the_people_of_a_waiting_table_is_that_tables(club):
    table = club.published(club.people[:5], **at_the_pub()).tables.get()
    assert entered(club, club.people[1:], sure=True).round_table is None
    assert entered(club, club.people[4::-1]).round_table == table
    assert entered(club, club.people[:5]).round_table is None
