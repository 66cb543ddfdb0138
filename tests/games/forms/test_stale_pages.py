"""A button on a page that is out of date undoes nobody's work without saying so."""

import re
from datetime import timedelta
from html import unescape

import pytest

from games.conduct.models import Ban
from games.conduct.services import bans
from games.leagues.admin.page import season_url
from games.leagues.models import EntryState, RoundState
from games.leagues.services import locks
from games.leagues.services.people import entries
from games.leagues.services.rounds import lifecycle
from games.refused import Refused
from tests.support.games.leagues import Club, as_shown
from tests.support.games.sight import admin_of, client_of

pytestmark = pytest.mark.django_db

BANS, NEW_BAN = "/admin/conduct/ban/", "/admin/conduct/ban/new/"


@pytest.fixture
def club(client):
    club = Club(10)
    client.force_login(club.user)
    return club


def hidden(page):
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)"(?: value="([^"]*)")?', page.text):
        fields.setdefault(name, []).append(unescape(value))
    del fields["csrfmiddlewaretoken"]
    return fields


def seats_of(round):
    return dict(round.check_ins.values_list("player", "table__number"))


@pytest.mark.parametrize("button", ["draw", "discard", "publish"])
def test_a_draw_that_another_has_arranged_is_shown_first(client, club, button):
    lifecycle.draw(round := club.round())
    stale = hidden(client.get(address := season_url(club.season, "round", 1)))
    swapped = {player: 3 - table for player, table in seats_of(round).items()}
    lifecycle.change_draw(round, swapped, {})
    page = client.post(address, stale | {"do": button}, follow=True)
    assert "has just changed" in page.text
    assert (seats_of(round), club.season.rounds.get().state) == (swapped, RoundState.DRAWN)
    again = client.post(address, hidden(page) | {"do": button}, follow=True)
    assert "has just changed" not in again.text


def test_choosing_who_plays_discards_no_unseen_draw_and_drops_no_latecomer(client, club):
    *early, late = club.people
    round, address = club.round(early), season_url(club.season, "round_players", 1)
    ticks = {"do": "save", "players": [each.pk for each in early[1:]]}
    stale = hidden(client.get(address))
    lifecycle.check_in(round, late, coming=True)
    lifecycle.draw(round)
    asked = client.post(address, stale | ticks)
    assert round.tables.exists()
    client.post(address, hidden(asked) | ticks)
    assert set(seats_of(round)) == {each.pk for each in club.people[1:]}


def test_saving_its_pace_does_not_bring_back_a_round_that_has_just_been_called_off(client, club):
    round, address = club.round(), season_url(club.season, "round_settings", 1)
    stale = as_shown(client, address) | hidden(client.get(address))
    lifecycle.call_off(round)
    assert "now: Called off" in client.post(address, stale).text
    assert club.season.rounds.get().state == RoundState.CALLED_OFF


@pytest.mark.parametrize(
    ("theirs", "button"),
    [
        (EntryState.ENTERED, "remove"),
        (EntryState.REMOVED, "enter"),
        (EntryState.WITHDRAWN, "enter"),
    ],
)
def test_an_entry_that_has_been_answered_is_not_answered_the_other_way(
    client, club, theirs, button
):
    entries.decide(club.season, player := club.people[1], EntryState.PENDING)
    stale = hidden(client.get(address := season_url(club.season, "players")))
    entries.decide(club.season, player, theirs)
    page = client.post(address, stale | {"do": button}, follow=True)
    assert "has just changed" in page.text
    assert club.season.entries.get().state == theirs
    client.post(address, hidden(page) | {"do": button})
    assert club.season.entries.get().state != theirs


def test_an_admin_is_asked_before_replacing_lifting_or_renewing_anothers_ban(club):
    club.deal(club.people[:5])
    ada, zed = (client_of(admin_of(club.group)) for _ in range(2))
    whom = {"group": club.group.pk, "person": f"#{club.people[1].pk}"}
    ada.post(NEW_BAN, whom)
    stale, lift = hidden(ada.get(BANS)), f"{BANS}{Ban.objects.get().pk}/lift/"
    asked = zed.post(NEW_BAN, whom | {"length": "2 days"})
    assert "banned already" in asked.text
    assert Ban.objects.get().until is None
    zed.post(NEW_BAN, hidden(asked) | whom | {"length": "2 days"})
    assert "Not lifted yet" in ada.post(lift, stale, follow=True).text
    assert Ban.objects.in_force().get().until
    ada.post(lift, fresh := hidden(ada.get(BANS)))
    assert "has been lifted" in zed.post(NEW_BAN, fresh | whom).text
    assert not Ban.objects.in_force().exists()


def test_approve_all_leaves_those_who_asked_after_the_page_was_opened(client, club):
    *early, late = club.people[1:5]
    for player in early:
        entries.decide(club.season, player, EntryState.PENDING)
    stale = hidden(client.get(address := season_url(club.season, "players")))
    entries.decide(club.season, early[0], EntryState.REMOVED)
    entries.decide(club.season, late, EntryState.PENDING)
    page = client.post(address, stale | {"do": "approve_all"}, follow=True)
    states = [club.season.entries.get(player=each).state for each in (*early, late)]
    assert states == ["removed", "entered", "entered", "pending"]
    assert "Asked since you opened the page, and still waiting: 1." in page.text


@pytest.fixture
def just_before(monkeypatch):
    """Someone else's press gets in at the last moment: as this one is about to take its lock."""

    def arrange(module, lock, theirs):
        take = getattr(module, lock)

        def take_second(*arguments):
            monkeypatch.setattr(module, lock, take)
            theirs()
            return take(*arguments)

        monkeypatch.setattr(module, lock, take_second)

    return arrange


@pytest.mark.parametrize(
    ("page", "button"),
    [
        *(("round", button) for button in ("draw", "discard", "call_off")),
        *((page, "save") for page in ("round_settings", "round_players", "round_seats")),
    ],
)
def test_a_draw_that_changes_in_the_same_instant_is_noticed(
    client, club, just_before, page, button
):
    lifecycle.draw(round := club.round())
    address = season_url(club.season, page, 1)
    typed = as_shown(client, address) if button == "save" else {}
    typed |= hidden(client.get(address)) | {"do": button}
    swapped = {player: 3 - table for player, table in seats_of(round).items()}
    just_before(locks, "lock_league", lambda: lifecycle.change_draw(round, swapped, {}))
    assert "has just changed" in client.post(address, typed, follow=True).text


def test_a_round_that_is_deleted_in_the_same_instant_is_said_to_be(club, just_before):
    round = club.round()
    just_before(locks, "lock_league", club.season.rounds.all().delete)
    with pytest.raises(Refused, match="has been deleted"):
        lifecycle.call_off(round)


def test_an_entry_that_is_answered_in_the_same_instant_is_noticed(client, club, just_before):
    entries.decide(club.season, player := club.people[1], EntryState.PENDING)
    fresh = hidden(client.get(address := season_url(club.season, "players")))
    just_before(locks, "lock_league", lambda: entries.withdraw(club.season, player))
    assert "now: Withdrawn" in client.post(address, fresh | {"do": "enter"}, follow=True).text


def test_a_ban_that_is_given_or_changed_in_the_same_instant_is_noticed(club, just_before):
    club.deal(club.people[:5])
    ada, troll = client_of(admin_of(club.group)), club.people[1]
    just_before(bans, "_lock_games", lambda: Ban.objects.create(group=club.group, player=troll))
    whom = {"group": club.group.pk, "person": f"#{troll.pk}"}
    assert "banned already" in ada.post(NEW_BAN, whom, follow=True).text
    ban = Ban.objects.create(group=club.group, player=club.people[2])
    just_before(bans, "_lock_games", lambda: Ban.objects.update(at=ban.at - timedelta(seconds=1)))
    lifting = ada.post(f"{BANS}{ban.pk}/lift/", {"seen": ban.version}, follow=True)
    assert "Not lifted yet" in lifting.text


@pytest.mark.parametrize("button", ["remove_group", "remove_organiser"])
def test_removing_what_another_organiser_has_removed_says_so(client, club, button):
    club.league.organisers.add(other := club.people[1])
    address = f"/admin/leagues/league/{club.league.pk}/settings/"
    press = {"do": button, "id": (club.group if button == "remove_group" else other).pk}
    client.post(address, press, follow=True)
    page = client.post(address, press, follow=True)
    assert [each.level_tag for each in page.context["messages"]] == ["error"]
    assert "no longer" in page.text
