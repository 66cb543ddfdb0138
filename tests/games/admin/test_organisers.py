import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.access.links import login_link
from games.access.scoped_admin import ScopedAdmin
from games.admin.parts import visible
from games.leagues.models import League
from games.leagues.services.people.organising import add_group, found_league, organiser_account
from games.models import Game, Player, Seat
from games.stats.rates import Rate
from tests.support.games.histories import assassin_names, ended, seated, three_fails
from tests.support.games.stored import make_group, make_player

pytestmark = pytest.mark.django_db
GAMES = "/admin/games/game/"


class Site:
    """Ann organises the club's league, and also plays among outsiders."""

    def __init__(self):
        members = [make_player("Ann"), *(make_player() for _ in range(4))]
        self.ann, self.club = members[0], make_group("Club")
        outsiders = [self.ann, *(make_player(f"Outsider {n}") for n in "ABCD")]
        found_league(name="Knights", group=self.club, organiser=self.ann)
        self.own = ended(assassin_names(1), members, self.club).game
        self.live = seated(members, self.club).game
        self.outside, self.outsider = make_group("Outsiders"), outsiders[1]
        self.others = [ended(three_fails(), outsiders, self.outside).game for _ in range(3)]
        self.client = Client()
        self.client.force_login(organiser_account(self.ann))


@pytest.fixture
def site():
    return Site()


def test_no_list_page_filter_or_export_names_an_outsider(site):
    addresses = [
        *("/admin/", f"/admin/?group={site.outside.pk}", GAMES, f"{GAMES}export.jsonl"),
        *(f"{GAMES}?player={site.outsider.pk}", f"{GAMES}?q=utsid", f"{GAMES}?q=Ann"),
        *(f"/admin/games/{model}/{page}" for model in ("player", "group") for page in ("", "?o=1")),
        *(f"/admin/games/{model}/export.csv" for model in ("game", "player", "group")),
        f"/admin/games/player/{site.ann.pk}/change/",
    ]
    for address in addresses:
        response = site.client.get(address)
        assert response.status_code == 200
        assert b"Outsider" not in response.getvalue(), address


def test_figures_count_only_the_leagues_games(site):
    assert site.client.get("/admin/").context["overview"].games == 1
    page = site.client.get(f"/admin/games/player/{site.ann.pk}/change/").context
    assert page["career"].wins == Rate(1, 1)
    assert page["awards"] == [("Hidden Hand", 1)]
    assert [each["rate"].hits for each in page["milestones"]] == [1, 1, 1, 1, 0]
    assert [row["game"] for row in page["recent_games"]] == [site.live, site.own]
    assert '"Ann","On Telegram",1,1' in site.client.get("/admin/games/player/export.csv").text


def test_a_game_that_was_live_when_the_group_joined_counts_though_later_ones_do_not(site):
    later = ended(three_fails(), 5, make_group("Late")).game
    Game.objects.filter(pk=later.pk).move_to(site.club)
    site.club.membership.delete()
    add_group(code=League.objects.get().join_code, group=site.club)
    listed = site.client.get(GAMES).context["cl"].result_list
    # The first has a result in the league.
    assert set(listed) == {site.own, site.live}


def test_the_way_of_counting_many_games_keeps_to_the_same_sight(site, admin_client, monkeypatch):
    monkeypatch.setattr(visible, "MANY_GAMES", 0)
    assert site.client.get("/admin/").context["overview"].games == 1
    assert admin_client.get(f"/admin/?group={site.outside.pk}").context["overview"].games == 3


def test_sorting_by_games_does_not_betray_games_played_elsewhere(site):
    Player.objects.filter(pk=site.ann.pk).update(name="Zoe")
    rows = list(site.client.get("/admin/games/player/?o=1").context["cl"].result_list)
    assert rows[-1] == site.ann


def test_anothers_object_looks_like_one_that_does_not_exist(site):
    hidden = {"game": site.others[0], "player": site.outsider, "group": site.outside}
    for model, found in hidden.items():
        for page in ("change", "delete", "history", "replay", "do/cancel"):
            assert (
                site.client.get(f"/admin/games/{model}/{found.pk}/{page}/", follow=True).status_code
                == 404
            )


def test_an_organiser_watches_but_cannot_step_in(site):
    assert site.client.get(f"{GAMES}{site.own.pk}/replay/").status_code == 200
    assert "Cancel game" not in site.client.get(f"{GAMES}{site.live.pk}/change/").text
    forbidden = [f"{GAMES}{site.live.pk}/do/{verb}/" for verb in ("pause", "extend", "cancel")]
    forbidden += [f"{GAMES}{site.own.pk}/do/revoke/", f"{GAMES}import/", "/admin/auth/user/"]
    assert {site.client.post(address).status_code for address in forbidden} == {403}


def test_the_sidebar_has_what_the_user_may_open(site, admin_client):
    def sidebar(client):
        sections = client.get("/admin/").context["sidebar_navigation"]
        return {item["title"] for section in sections for item in section["items"]}

    assert sidebar(site.client) >= {"Dashboard", "Games", "Leagues", "Print-and-play kit"}
    assert sidebar(admin_client) - sidebar(site.client) == {"Users", "Bans", "Reports"}


def test_staff_with_no_league_see_nothing(site, client):
    client.force_login(User.objects.create_user("idle", is_staff=True))
    for model in ("game", "player", "group"):
        assert client.get(f"/admin/games/{model}/").context["cl"].result_count == 0


def test_a_new_admin_class_shows_nothing_and_scopes_its_choices_and_filters(site, rf):
    class SeatAdmin(ScopedAdmin):
        list_filter = ("player",)

    pages, request = SeatAdmin(Seat, admin.site), rf.get("/")
    request.user = organiser_account(site.ann)
    assert not pages.has_view_permission(request)
    assert not pages.get_queryset(request).exists()
    choices = pages.get_form(request).base_fields["player"].queryset
    (offered,) = pages.get_changelist_instance(request).filter_specs
    members = {seat.player_id for seat in site.own.seats.all()}
    assert {player.pk for player in choices} == dict(offered.lookup_choices).keys() == members


def test_autocomplete_offers_no_outsider(site):
    field = {"app_label": "games", "model_name": "seat", "field_name": "player"}
    found = site.client.get("/admin/autocomplete/", field).json()["results"]
    assert {int(each["id"]) for each in found} == {seat.player_id for seat in site.own.seats.all()}


def test_every_registered_model_is_scoped():
    assert all(isinstance(pages, ScopedAdmin) for pages in admin.site._registry.values())


def test_an_organiser_is_called_by_their_own_name_which_the_account_never_holds(site, admin_client):
    Player.objects.filter(pk=site.ann.pk).update(name="Ann <Lee>")
    user = organiser_account(site.ann)
    link = "/" + login_link(user).split("/", 3)[3]
    for page in (site.client.get("/admin/leagues/league/").text, Client().get(link).text):
        assert "<bdi>Ann &lt;Lee&gt;</bdi>" in page
        assert user.username not in page
    assert "Ann &lt;Lee&gt;" in admin_client.get("/admin/auth/user/?q=Lee").text
    assert not User.objects.get(pk=user.pk).get_full_name()


def test_more_games_cost_an_organiser_no_more_queries(site):
    def queries():
        addresses = ("/admin/", GAMES, f"/admin/games/player/{site.ann.pk}/change/")
        with CaptureQueriesContext(connection) as made:
            assert {site.client.get(address).status_code for address in addresses} == {200}
        return len(made)

    members = [seat.player for seat in site.own.seats.all()]
    site.live.delete()
    for _ in range(2):
        ended(three_fails(), members, site.club)
    before = min(queries(), queries())
    ended(three_fails(), members, site.club)
    assert queries() == before
