"""Every URL of the site, from the resolver, as each kind of visitor, about one league's things."""

import re
from decimal import Decimal
from io import BytesIO
from itertools import product
from unittest import mock
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.access.adminships.confirming import AdminshipHooks
from games.admin.parts import exports
from games.conduct.models import Ban
from games.jobs.running import run_jobs
from games.leagues.models import League
from games.leagues.services.people import entries, organising
from games.leagues.services.results import corrections
from games.leagues.services.sheets.held_sheet import hold_sheet
from games.models import Game
from telegram_bot.miniapp.taps import POSTS
from tests.support.games.in_person import entered, sent_in
from tests.support.games.leagues import Club, finish, sit_down
from tests.support.games.sight import admin_of, client_of
from tests.support.games.stored import dealt_game, make_group, make_player

pytestmark = pytest.mark.django_db

# Words that appear only in the names of the league's own things, and of things in no league.
OURS, NOBODYS = "Camelot", "Hermit"
OPEN_TO_ALL = ("", "admin/login/", "enter/", "kit/", "doctor/", "kit/sheets/", "table/")
# Whoever was given a replay's unguessable address may watch it.
SHARED = "replay/<slug:token>/"
SUPERUSERS_ONLY = re.compile(r"admin/auth/|/import/|/do/|/delete/|/add/")
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(pattern.pattern)).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + route)
        else:
            yield prefix + route.replace("\\", "")


class Site:
    def __init__(self):
        self.other = Club(name="Rivals")
        self.other.game()
        hermits = [make_player(f"{NOBODYS} {number}") for number in range(5)]
        self.unattached = finish(dealt_game(hermits, group=make_group(NOBODYS))).game
        self.club = club = Club(name=OURS)
        # A game from before the group joined is not the league's to see.
        membership = club.league.memberships.get()
        membership.delete()
        self.earlier = club.game(hermits).game
        organising.add_group(code=club.league.join_code, group=club.group)
        self.round = club.published()
        self.game = finish(sit_down(self.round.tables.get())).game
        why = {"reason": OURS, "by": club.user}
        corrections.adjust(club.season, club.people[1], Decimal("1.5"), **why)
        corrections.set_voided(club.game().game.results.get(), True, **why)
        self.in_person = entered(club)
        self.sent_in = sent_in(club.season, club.people[::-1])
        club.guest(f"{OURS} newcomer")
        entries.withdraw(club.season, club.people[2])
        self.ban = Ban.objects.create(group=club.group, player=hermits[0], reason=NOBODYS)
        self.live = club.deal().game
        with mock.patch.object(exports, "SHORT_LIST", 0):
            client_of(club.user).get("/admin/games/game/export.csv")
        run_jobs()
        self.export = club.user.job_set.get()
        self.sheet = hold_sheet(club.season, "roster", BytesIO(OURS.encode()), by=club.user)
        self.superuser = User.objects.create_superuser("root")

    def addresses(self, route):
        """A route with a parameter that is not known here fails the test until it is added."""
        club = self.club
        objects = {
            "games/game/": [self.game.pk],
            "games/job/": [self.export.pk],
            "games/group/": [club.group.pk],
            "games/player/": [club.people[1].pk],
            "leagues/league/": [club.league.pk],
            "leagues/season/": [club.season.pk],
            "conduct/ban/": [self.ban.pk],
            "auth/user/": [club.user.pk],
            "admin/r/": [self.game.pk],
        }
        own = next((ids for part, ids in objects.items() if part in route), None)
        values = {
            "part": ["bot"],
            # Django has none of these. tests/telegram_bot/miniapp/door has their real answers.
            "name": ["stream", *POSTS],
            "object_id": own,
            "id": own,
            "content_type_id": [ContentType.objects.get_for_model(Game).pk],
            "token": [self.game.replay_token if route == SHARED else club.league.token],
            "season_id": [club.season.pk],
            "player_id": [club.people[1].pk],
            "result_id": [self.in_person.pk if "results/" in route else self.game.results.get().pk],
            "submission_id": [self.sent_in.pk],
            "job_id": [self.sheet.pk],
            "number": [self.round.number],
            "kind": ["csv", "xlsx"],
            "verb": ["pause"],
            "app_label": ["games", "leagues"],
            "url": ["nowhere/"],
        }
        names = _PARAMETER.findall(route)
        for chosen in product(*(values[name] for name in names)):
            yield "/" + _PARAMETER.sub("{}", route).format(*chosen)


def visit(client, address, method="get", **data):
    response = getattr(client, method)(address, data, follow=True)
    body = b"".join(response) if response.streaming else response.content
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        body = b"".join(map(archive.read, archive.namelist()))
    at_the_door = response.request["PATH_INFO"] == "/admin/login/"
    return (401 if at_the_door else response.status_code), body.decode(errors="replace")


@pytest.fixture
def site():
    return Site()


def walk(site, user):
    client = client_of(user)
    for route in routes():
        for address in site.addresses(route):
            status, text = visit(client, address)
            assert status < 500, address
            yield route, address, status, text


def test_a_stranger_gets_into_nothing(site):
    for route, address, status, text in walk(site, None):
        if route not in (*OPEN_TO_ALL, SHARED):
            assert status in (401, 403, 404), address
        assert route == SHARED or not re.search(f"{OURS}|{NOBODYS}|Rivals", text), address


def test_another_leagues_organiser_sees_and_changes_nothing_of_this_one(site):
    client = client_of(site.other.user)
    for route, address, status, text in walk(site, site.other.user):
        if route == SHARED:
            continue
        assert not re.search(f"{OURS}|{NOBODYS}", text), address
        if re.search(r"_id>|<id>|token>", route):
            assert status in (403, 404), address
            assert visit(client, address, "post", do="close")[0] in (403, 404, 405), address


def test_this_leagues_organiser_sees_all_of_it_and_nothing_else(site):
    for route, address, status, text in walk(site, site.club.user):
        assert not re.search(f"Rivals|{NOBODYS}", text), address
        if SUPERUSERS_ONLY.search(route):
            assert status in (403, 404, 405), address
        elif re.match("league/|admin/(games|leagues)/", route):
            assert status == 200, address


def test_this_groups_admin_sees_its_whole_history_but_not_its_league_or_the_site(site):
    user = admin_of(site.club.group)
    for route, address, status, text in walk(site, user):
        assert "Rivals" not in text, address
        is_anothers = re.search("games/job/<|leagues/.*<|^league/", route)
        if is_anothers or (SUPERUSERS_ONLY.search(route) and "conduct/" not in route):
            assert status in (403, 404, 405), address
        elif route.startswith("admin/games/"):
            assert status == 200, address
    for game, status in ((site.earlier, 200), (site.unattached, 404)):
        assert visit(client_of(user), f"/admin/games/game/{game.pk}/change/")[0] == status


@pytest.mark.parametrize("kind", ["another group's", "demoted"])
def test_any_other_admin_sees_and_changes_nothing_of_this_group(site, kind):
    if kind == "demoted":
        user = admin_of(site.club.group)
        AdminshipHooks().admins_listed(site.club.group, frozenset())
    else:
        user = admin_of(site.other.group)
    client = client_of(user)
    for route, address, status, text in walk(site, user):
        if route == SHARED:
            continue
        assert not re.search(f"{OURS}|{NOBODYS}", text), address
        if re.search(r"_id>|<id>|token>", route):
            assert status in (403, 404), address
            assert visit(client, address, "post", do="close")[0] in (403, 404, 405), address


def test_a_superuser_sees_everything(site):
    seen = {address: (status, text) for _r, address, status, text in walk(site, site.superuser)}
    for address, (status, _text) in seen.items():
        if re.match("/league/|/admin/(games|leagues)/", address):
            assert status == 200 or re.search("/(add|delete|do)/", address), address
    for word in (OURS, NOBODYS, "Rivals"):
        assert word in seen["/admin/games/player/"][1]
        assert word in seen["/admin/games/player/export.xlsx"][1]


def test_no_filter_search_or_autocomplete_reaches_into_another_league(site):
    club, client = site.club, client_of(site.other.user)
    ids = {"group": club.group.pk, "player": club.people[1].pk, "league": club.league.pk}
    queries = [{"q": OURS[:5]}, {"s": OURS[:5], "extended": 1}]
    queries += [{name + tail: pk} for name, pk in ids.items() for tail in ("", "__id__exact")]
    for address in (
        a for r in routes() if not re.search("id>|token>", r) for a in site.addresses(r)
    ):
        if re.match("/admin/($|search|games|leagues)", address):
            for query in queries:
                assert OURS not in visit(client, address, **query)[1], (address, query)
    for model, field in (("game", "group"), ("game", "host"), ("seat", "player")):
        asked = {"app_label": "games", "model_name": model, "field_name": field}
        text = visit(client, "/admin/autocomplete/", **asked)[1]
        assert "Rivals" in text
        assert OURS not in text


def test_no_form_accepts_someone_from_outside_the_league(site):
    other, outsider = site.other, site.club.people[1]
    round, client = other.round(), client_of(other.user)
    season = f"/admin/leagues/season/{other.season.pk}"
    everything = {"player": outsider.pk, "players": outsider.pk, "id": outsider.pk}
    for address, button in (
        (f"/admin/leagues/league/{other.league.pk}/settings/", "add_organiser"),
        (f"{season}/players/", "add"),
        (f"{season}/players/", "enter"),
        (f"{season}/corrections/", "save"),
        (f"{season}/games/", "source"),
        (f"{season}/rounds/{round.number}/players/", "save"),
    ):
        sent = {"do": button, "points": 1, "reason": "x", "source": ":", **everything}
        assert OURS not in visit(client, address, "post", **sent)[1]
    assert OURS not in visit(client, "/admin/games/player/")[1]


def test_administering_a_group_does_not_widen_whom_an_organiser_may_pick(site):
    other, outsider = site.other, site.club.people[1]
    client = client_of(admin_of(site.club.group, other.people[0]))
    assert visit(client, f"/admin/games/player/{outsider.pk}/change/")[0] == 200
    season = f"/admin/leagues/season/{other.season.pk}"
    sent = {"player": outsider.pk, "players": outsider.pk, "id": outsider.pk}
    for address, button in (
        (f"/admin/leagues/league/{other.league.pk}/settings/", "add_organiser"),
        (f"{season}/players/", "add"),
    ):
        assert OURS not in visit(client, address)[1]
        assert OURS not in visit(client, address, "post", do=button, **sent)[1]


def test_a_groups_games_from_before_it_joined_stay_its_own(site):
    client = client_of(site.club.user)
    assert visit(client, f"/admin/games/game/{site.earlier.pk}/change/")[0] == 404


def test_a_public_league_opens_its_own_pages_and_no_others(site):
    League.objects.filter(pk=site.club.league.pk).update(is_public=True)
    for route, address, status, text in walk(site, None):
        is_open = route.startswith(("league/", "kit/", "doctor/", SHARED)) or route == "table/"
        assert (status == 200) == is_open, address
        assert not re.search(f"Rivals|{NOBODYS}", text), address
    elsewhere = f"/league/{site.club.league.token}/{site.other.season.pk}/"
    assert visit(Client(), elsewhere)[0] == 404
