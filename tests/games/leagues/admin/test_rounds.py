"""The pages of rounds, finals and closing."""

from decimal import Decimal

import pytest

from games.leagues.admin.page import season_url
from games.leagues.links import standings_path
from games.leagues.models import Season
from games.leagues.services.results import corrections
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.models import Player
from tests.support.games.leagues import Club, as_shown
from tests.support.league_rounds import at_the_pub, clock, drawn_for  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def club(client):
    club = Club(10)
    client.force_login(club.user)
    return club


def test_rounds_are_made_only_as_they_were_shown(client, club):
    address = season_url(club.season, "schedule")
    typed = as_shown(client, address) | {"first": "2026-03-12T19:00"}
    typed = {name: value[0] if isinstance(value, list) else value for name, value in typed.items()}
    page = client.post(address, typed | {"do": "preview"})
    assert "Round 8 · Thu 30 Apr, 19:00" in page.text
    typed |= {"previewed": page.context["form"].summary, "usual": "online", "venue_2": "in_person"}
    assert "Say where" in client.post(address, typed).text
    typed["place"] = "The Crown"
    assert "nothing is made yet" in client.post(address, typed | {"count": 9}).text
    assert not club.season.rounds.exists()
    client.post(address, typed)
    assert [round.place for round in club.season.rounds.all()] == ["", "", "The Crown", *[""] * 5]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"venue": "mixed"}, "where and when"),
        ({"venue": "mixed", "place": "Pub", "meets_at": "2026-04-01T19:00"}, "close before"),
        ({"draws_at": "2026-03-01T19:00"}, "draw has passed"),
        ({"draws_at": "2026-04-01T19:00"}, "30 minutes between"),
    ],
)
def test_dates_that_make_no_sense_are_refused(client, club, typed, complaint):
    address = season_url(club.season, "new_round")
    assert complaint in client.post(address, as_shown(client, address) | typed).text
    assert not club.season.rounds.exists()


def test_a_draw_that_was_made_again_is_not_published_from_the_old_page(client, club):
    lifecycle.draw(round := club.round())
    stale = {"do": "publish", "fingerprint": lifecycle.fingerprint(round)}
    lifecycle.draw(round)
    page = client.post(season_url(club.season, "round", 1), stale, follow=True)
    assert "has just changed" in page.text
    assert not club.season.rounds.get().is_published


def test_a_table_in_person_has_a_sheet_and_a_form_but_no_public_address(client, club):
    Player.objects.filter(pk__in=[each.pk for each in club.people[:2]]).update(name="<i>Alex")
    table = club.published(**at_the_pub()).tables.first()
    sheet = client.get(season_url(club.season, "round_sheet", 1)).text
    assert [sheet.count(f"&lt;i&gt;Alex ({number})") for number in (1, 2)] == [2, 2]
    assert "The Crown" in sheet
    form = f"{season_url(club.season, 'enter_result')}?table={table.pk}"
    assert form in client.get(season_url(club.season, "round", 1)).text
    assert drawn_for(table)[-1].name in client.get(form).text
    public = client.get(f"{standings_path(club.season)}rounds/1/").text
    assert ("In person" in public, "The Crown" in public) == (True, False)


def test_the_final_asks_about_a_tie_and_an_unplayed_table(client, club):
    club.published()
    address = season_url(club.season, "new_final")
    typed = as_shown(client, address)
    page = client.post(address, typed)
    assert "10 are level on 0, with 5 places left" in page.text
    assert "Round 1, table 2 has not been played." in page.text
    typed |= {"tie": page.context["tie"], "doubt": page.context["cut"].doubts}
    typed["through"] = [player.pk for player in club.people[5:]]
    assert "Not everything is settled" in client.post(address, typed).text
    client.post(address, typed | {"go_ahead": "on"})
    assert set(drawn_for(club.season.rounds.last().tables.get())) == set(club.people[5:])


def test_a_season_closes_only_from_a_fresh_page_and_reopens_with_a_reason(client, club):
    address = season_url(club.season, "close")
    stale = {"do": "close", "previewed": client.get(address).context["closing"].fingerprint}
    corrections.adjust(club.season, club.people[0], Decimal(1), reason="Host", by=club.user)
    page = client.post(address, stale, follow=True)
    assert "something has changed" in page.text
    fresh = stale | {"previewed": page.context["closing"].fingerprint}
    assert "Reopen the season" in client.post(address, fresh, follow=True).text
    client.post(season_url(club.season, "reopen"), {"do": "save", "reason": " "})
    assert Season.objects.get().is_closed
    client.post(season_url(club.season, "reopen"), {"do": "save", "reason": "Too soon"})
    assert not Season.objects.get().is_closed


def test_whatever_an_organiser_could_do_to_a_rival_is_in_the_trail(client, club):
    round, rival, removed = club.round(), club.people[1], club.people[2]
    ticked = [each.pk for each in club.people if each != rival]
    shown = {"do": "save", "shown": [each.pk for each in club.people], "players": ticked}
    client.post(season_url(club.season, "round_players", 1), shown)
    lifecycle.draw(round)
    seats = season_url(club.season, "round_seats", 1)
    typed = as_shown(client, seats)
    for _twice in range(2):
        client.post(seats, typed | {f"player_{removed.pk}": 0})
    lifecycle.publish(round)
    sweep_rounds()
    for button in ("stop_waiting", "in_person", "stop_waiting", "call_off_table", "close"):
        client.post(
            season_url(club.season, "round", 1), {"do": button, "id": round.tables.get().pk}
        )
    for player in (removed, removed, club.guest("Tom")):
        client.post(season_url(club.season, "players"), {"do": "remove", "id": player.pk})
    rows = club.season.corrections.order_by("pk")
    assert [(row.reason, row.player) for row in rows] == [
        ("Taken out of Round 1.", rival),
        ("Players or tables of Round 1 were moved.", None),
        ("Round 1, table 1 stopped waiting.", None),
        ("Round 1, table 1 is played in person.", None),
        ("Round 1, table 1 was called off.", None),
        ("Round 1 was closed before its date.", None),
        ("Taken out of the season.", removed),
    ]
    assert {row.organiser for row in rows} == {club.people[0]}
