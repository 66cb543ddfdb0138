"""The page for two people, and what a person's page says of their conduct."""

import re

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.admin.disputes import incidents, pairs
from games.conduct.models import Ban
from games.leagues.services.people.organising import found_league
from games.models import Kick, Player, Seat, Vacancy
from games.stats.rates import Rate
from tests.support.games.histories import assassin_names, ended, good_quests, seated, three_fails
from tests.support.games.sight import admin_of, client_of
from tests.support.games.stored import make_group, make_player

pytestmark = pytest.mark.django_db
PAIR = "/admin/games/player/compare/"


class Club:
    """In the order seated: Merlin, Percival, a servant, the assassin and Morgana."""

    def __init__(self):
        self.people = [make_player(name) for name in ("Ann", "Bob", "Cyd", "Dev", "Eli")]
        self.ann, self.bob, *self.rest = self.people
        self.group, self.elsewhere = make_group("Club"), make_group("Elsewhere")
        self.client = client_of(admin_of(self.group))

    def play(self, state, ann_at, bob_at, group=None):
        order = list(self.rest)
        for at, player in sorted([(ann_at, self.ann), (bob_at, self.bob)]):
            order.insert(at, player)
        return ended(state, order, group or self.group).game


@pytest.fixture
def club():
    return Club()


def words(response):
    return " ".join(strip_tags(response.text).split())


def test_their_record_covers_only_ended_games_in_the_viewers_groups(club):
    shared = [
        club.play(assassin_names(1), 0, 1),
        club.play(three_fails(), 0, 1),
        club.play(three_fails(), 3, 4),
        club.play(three_fails(), 3, 0),
        club.play(assassin_names(1), 0, 3),
        club.play(assassin_names(1), 3, 0),
        club.play(good_quests(), 0, 1),
    ]
    club.play(three_fails(), 3, 4, club.elsewhere)
    ended(three_fails(), [club.ann, *club.rest, make_player()], club.group)
    seated(club.people, club.group)

    page = club.client.get(PAIR, {"a": " ANN", "b": "bob"})
    figures = [page.context[key] for key in ("as_good", "as_evil", "ones_wins", "others_wins")]
    assert figures == [Rate(1, 2), Rate(1, 1), Rate(2, 3), Rate(1, 3)]
    assert [row["game"] for row in page.context["rows"]] == shared[::-1]
    assert "Ann lost as Assassin Bob won as Merlin" in words(page)


def test_older_games_are_on_further_pages(club, monkeypatch):
    monkeypatch.setattr(pairs, "GAMES_A_PAGE", 1)
    first, _second = (club.play(three_fails(), 0, 1) for _ in range(2))
    page = club.client.get(PAIR, {"a": "Ann", "b": "Bob", "page": "99"})
    assert [row["game"] for row in page.context["rows"]] == [first]


def test_it_is_reached_from_the_list_and_from_a_person_whose_companions_it_offers(club):
    club.play(three_fails(), 0, 1)
    assert PAIR in club.client.get("/admin/games/player/").text
    theirs = f"{PAIR}?a_id={club.ann.pk}"
    assert theirs in club.client.get(f"/admin/games/player/{club.ann.pk}/change/").text
    assert f"b_id={club.bob.pk}" in club.client.get(theirs).text


def test_namesakes_get_a_question_and_a_name_typed_over_replaces_the_choice(club):
    club.play(three_fails(), 0, 1)
    Player.objects.filter(pk=club.rest[0].pk).update(name="Bob", username="other_bob")
    page = club.client.get(PAIR, {"a": "Ann", "b": "Bob"})
    assert "Which “Bob”?" in words(page)
    assert "@other_bob" in page.text
    chosen = {"a": "Ann", "b": "Bob", "b_id": club.bob.pk}
    assert club.client.get(PAIR, chosen).context["other"] == club.bob
    assert club.client.get(PAIR, chosen | {"b": "Eli"}).context["other"].name == "Eli"


def test_namesakes_are_told_apart_wherever_they_are_named(club):
    club.play(three_fails(), 0, 3)
    Player.objects.filter(pk=club.ann.pk).update(name="Bob", username="other_bob")
    Player.objects.filter(pk=club.bob.pk).update(username="")
    ended(three_fails(), [make_player("Cyd"), *club.people[:4]], club.elsewhere)
    one, other = "Bob · @other_bob", f"Bob · #{club.bob.pk}"
    page = words(club.client.get(PAIR, {"a_id": club.ann.pk, "b_id": club.bob.pk}))
    for part in (f"{one} and {other}", f"{one} won 0 {other} won 1", f"{other} won as"):
        assert part in page
    page = words(club.client.get(PAIR, {"a_id": club.rest[0].pk}))
    for part in ("a table with Cyd Bob", f"{one} 1 game", f"{other} 1 game"):
        assert part in page


def test_an_outsider_is_like_nobody(club):
    club.play(three_fails(), 0, 1)
    outsider = make_player("Outsider")
    ended(three_fails(), [club.ann, outsider, *club.rest], club.elsewhere)
    assert "Nobody called “Outsid”" in words(club.client.get(PAIR, {"a": "Ann", "b": "Outsid"}))
    for asked in ({"a_id": club.ann.pk, "b_id": outsider.pk}, {"a": "Ann"}, {"a_id": "9" * 30}):
        assert "Outsider" not in words(club.client.get(PAIR, asked))
    assert "same person twice" in club.client.get(PAIR, {"a": "Ann", "b": "ann"}).text


def test_a_persons_page_lists_what_happened_with_each_game(club, monkeypatch):
    late, left, kicked = (club.play(three_fails(), 0, 1) for _ in range(3))
    unseen = [club.play(three_fails(), 0, 1, club.elsewhere), seated(club.people, club.group).game]
    seats = Seat.objects.filter(player=club.bob)
    seats.filter(game__in=[late, *unseen]).update(misses=2)
    seats.filter(game__in=[left, *unseen]).update(vacancy=Vacancy.LEFT)
    seats.filter(game=kicked).update(vacancy=Vacancy.KICKED)
    for game in (kicked, *unseen):
        Kick.objects.create(game=game, player=club.bob, step=1, by=club.ann, reason="<i>spam")

    address = f"/admin/games/player/{club.bob.pk}/change/"
    page = club.client.get(address)
    assert "2 missed deadlines · 1 walk-out · 1 kick." in words(page)
    rows = page.context["incidents"]["rows"]
    assert [(row["game"], *map(strip_tags, row["lines"])) for row in rows] == [
        (kicked, "Ann kicked Bob: &lt;i&gt;spam"),
        (left, "Left before the end"),
        (late, "Missed 2 deadlines"),
    ]
    monkeypatch.setattr(incidents, "GAMES_A_PAGE", 2)
    assert "Missed 2 deadlines" in club.client.get(address, {"page": 2}).text


def test_someone_who_was_only_ever_kicked_from_a_lobby_has_a_page(club):
    troll, game = make_player("Troll"), club.play(three_fails(), 0, 1)
    Kick.objects.create(game=game, player=troll, step=0, at=timezone.now())
    page = club.client.get(f"/admin/games/player/{troll.pk}/change/")
    assert "An admin kicked Troll from the lobby" in words(page)


def test_a_persons_bans_are_shown_only_to_the_admins_of_that_group(club):
    club.play(three_fails(), 0, 1)
    found_league(name="Knights", group=club.elsewhere, organiser=(organiser := make_player()))
    club.play(three_fails(), 0, 1, club.elsewhere)
    for group in (club.group, club.elsewhere):
        Ban.objects.create(group=group, player=club.bob, reason=f"Flooded {group}")
    page = client_of(admin_of(club.group, organiser)).get(
        f"/admin/games/player/{club.bob.pk}/change/"
    )
    assert re.findall(r"Flooded \w+", page.text) == ["Flooded Club"]
