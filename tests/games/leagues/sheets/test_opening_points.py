import pytest

from games.leagues.admin.page import season_url
from games.leagues.links import standings_path
from games.leagues.models import Season
from games.models import Player
from tests.support.games.leagues import Club
from tests.support.sheets import SheetUpload, xlsx


def scores(club):
    names = dict(Player.objects.values_list("pk", "name"))
    return {names[player]: standing.score for player, standing in club.standings.items()}


@pytest.mark.parametrize(
    "content",
    [
        "Spieler;Punkte\nAnn;12,5\nBob;−3\nCy;\nSumme;9,5\n",
        "Old table\n\nRank,Name,Wins,Total,Games\n"
        '1,Ann,2,"12,5",4\n2,Bob,1,(3),4\n3,Cy,,-,0\n,,3,9.5,8',
        "Ann\t12.5\nBob\t-3\nCy\t0\nTotal\t9.5\n",
        "Wer;Stand\nAnn;12,5\nBob;-3\nCy;0\n",
        "Player,Pts,Rank\nAnn,12.5,1\nCy,0,2\nBob,-3,3\nTotal points,9.5,\n",
        xlsx(["Name", 1, 2, "Score"], ["Ann", 5, 7, 12.4999999], ["Bob", 0, -3, -3], ["Cy"]),
    ],
    ids=range(6),
)
def test_points_read_the_same_however_they_were_saved(club, upload, content):
    upload("opening", content).confirm()
    assert scores(club) == {"Ann": 12.5, "Bob": -3, "Cy": 0}


@pytest.mark.parametrize("heading", ["Name;Points;Total", "Name;Stand;Platz"])
def test_of_two_columns_that_could_be_the_points_the_organiser_chooses(club, upload, heading):
    sheet = upload("opening", f"{heading}\nAnn;30;1\nBob;10;2")
    assert "Say below which column is “Points”" in sheet.text
    sheet.choose("30 · 10", "Points").confirm()
    assert scores(club) == {"Ann": 30, "Bob": 10}


def test_uploading_again_replaces_them_and_the_trail_says_how(client, club, upload):
    upload("opening", "Ann;10\nBob;4\nCy;1").confirm()
    again = upload("opening", "Ann;12\nCy;1")
    assert "their opening points go Bob" in again.text
    assert "changed for 2 people" in again.confirm().text
    assert "changed for 0 people" in upload("opening", "Ann;12\nCy;1").confirm().text
    assert scores(club) == {"Ann": 12, "Bob": 0, "Cy": 1}
    assert "From 10 to 12" in client.get(season_url(club.season, "corrections")).text
    ann = Player.objects.get(name="Ann")
    page = client.get(f"{standings_path(club.season)}players/{ann.pk}/").text
    assert (page.count("<b>Opening points</b>"), "+12" in page) == (1, True)


@pytest.mark.parametrize(("answer", "points"), [("thousands", 1250), ("decimals", 1.3)])
def test_a_number_that_can_be_read_in_two_ways_is_a_question(club, upload, answer, points):
    sheet = upload("opening", "Name;Points\nAnn;1.250\nBob;7")
    assert "first answer" in sheet.confirm().text
    sheet.choose("What is “1.250”", answer).confirm()
    assert scores(club) == {"Ann": points, "Bob": 7}


def test_another_number_in_the_file_settles_it(club, upload):
    upload("opening", "Name;Points\nAnn;1.250\nBob;7,5").confirm()
    assert scores(club) == {"Ann": 1250, "Bob": 7.5}


def test_bad_numbers_are_named_by_row(upload):
    text = upload("opening", "Name;Points\nAnn;#REF!\nBob;99999\nCy;2").text
    assert "Row 2: Ann: “#REF!” is not a number." in text
    assert "Row 3: Bob: “99999” is beyond 10,000 points." in text


def test_two_rows_cannot_give_one_person_points(club, upload):
    upload("roster", "Ann Cole,@ann_c").confirm()
    sheet = upload("opening", "Name;Points\nAnn Cole;1\n@ann_c;2")
    assert "is in two rows" in sheet.confirm().text
    assert scores(club) == {"Ann Cole": 0}


@pytest.mark.django_db
@pytest.mark.parametrize(("rank_by", "gain"), [("total", 40), ("best", 40), ("average", 0)])
def test_they_count_in_full_except_in_an_average(client, rank_by, gain):
    club = Club()
    Season.objects.update(rank_by=rank_by, rank_games=1)
    client.force_login(club.user)
    club.game()
    before, name = scores(club), club.people[1].name
    sheet = SheetUpload(client, club.season, "opening", f"Name;Points\n{name};40")
    assert ("are not part of one" in sheet.text) == (not gain)
    sheet.confirm()
    assert scores(club) == before | {name: before[name] + gain}
    assert ("not part of an average" in client.get(standings_path(club.season)).text) == (not gain)
