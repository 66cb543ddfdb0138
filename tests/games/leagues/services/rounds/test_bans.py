"""Someone who is banned from a league's group costs the others nothing."""

from types import SimpleNamespace

import pytest

from games.conduct.models import Ban
from games.conduct.services import bans
from games.leagues.admin.page import season_url
from games.leagues.models import Attendance, Membership, Venue
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.models import Kick, Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.seating import lobby, substitutes
from telegram_bot.screens.leagues.rounds import draw_screen
from tests.support.games.leagues import Club, sit_down
from tests.support.games.stored import make_group, make_player
from tests.support.league_rounds import at_the_pub, drawn_for

pytestmark = pytest.mark.django_db


def ban(club, player, by=None):
    return Ban.objects.create(group=club.group, player=player, by=by or make_player("Admin"))


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_they_cannot_check_in(is_forgotten):
    club, troll = Club(), make_player()
    round, telegram_id = club.round(), troll.telegram_id
    ban(club, troll)
    if is_forgotten:
        substitutes.forget(troll)
        troll = Player.objects.create(telegram_id=telegram_id)
    with pytest.raises(Refused, match="You are banned"):
        lifecycle.check_in(round, troll, coming=True)


def test_the_draw_leaves_them_out_and_says_so(client):
    club = Club(6)
    round = club.round()
    ban(club, club.people[5])
    short_lived = ban(club, club.people[4])
    with pytest.raises(Refused, match=r"4 have checked in\. Left out.*Knights 4, Knights 5"):
        lifecycle.draw(round)
    short_lived.delete()
    client.force_login(club.user)
    address = f"/admin/leagues/season/{club.season.pk}/rounds/1/"
    assert "tables play: Knights 5." in client.post(address, {"do": "draw"}, follow=True).text
    assert [each.player for each in round.check_ins.all()] == club.people[:5]


def test_they_can_play_in_person():
    club = Club(10)
    troll = club.people[9]
    ban(club, troll)
    round = club.round(**at_the_pub(Venue.MIXED))
    with pytest.raises(Refused, match="You are banned"):
        lifecycle.check_in(round, troll, coming=True, venue=Venue.ONLINE)
    for player in club.people[:5]:
        lifecycle.check_in(round, player, coming=True, venue=Venue.ONLINE)
    round.check_ins.filter(player__in=club.people[5:9]).update(venue=Venue.IN_PERSON)
    lifecycle.draw(round)
    assert troll in drawn_for(round.tables.get(in_person=True))


def test_their_table_plays_in_another_of_the_leagues_groups():
    club, other = Club(), make_group("Other")
    Membership.objects.create(league=club.league, group=other)
    Ban.objects.create(group=club.league.groups[0], player=club.people[4])
    assert club.published().tables.get().group == club.league.groups[1]


@pytest.mark.parametrize("how", ["ban", "kick"])
def test_a_table_does_not_wait_for_someone_who_is_kept_from_it(how):
    club = Club(6)
    table, troll = club.published(table_size=6).tables.get(), club.people[5]
    if how == "ban":
        ban(club, troll)
    else:
        Kick.objects.create(game=table.game, player=troll, step=0, holds=True)
    sweep_rounds()
    assert lobby.is_reserved(sit_down(table, without=[troll], start=False))
    sweep_rounds()
    loaded = LoadedGame.lock(table.game_id)
    lobby.deal(loaded)
    loaded.save()
    sweep_rounds()
    assert table.check_ins.get(player=troll).attendance == Attendance.EXCUSED


def test_it_waits_for_someone_whom_a_rival_has_banned():
    club = Club(6)
    table = club.published(table_size=6).tables.get()
    ban(club, club.people[5], by=club.people[0])
    sit_down(table, without=club.people[5:], start=False)
    sweep_rounds()
    assert lobby.is_reserved(LoadedGame.read(table.game_id))


def test_no_finalist_loses_their_place_by_a_ban():
    club = Club()
    club.game()
    ban(club, club.people[4], by=club.people[0])
    assert club.people[4] in drawn_for(club.round(is_final=True).tables.get())


@pytest.mark.parametrize(
    ("by", "said"),
    [
        (lambda club: club.people[0], "an admin who plays in this season"),
        (lambda _club: make_player(), "an admin who does not play in this season"),
        (lambda _club: None, "an unnamed admin, who may play in this season"),
    ],
)
def test_everyone_sees_who_was_left_out_even_once_the_ban_has_gone(client, by, said):
    club = Club(6)
    round = club.round()
    Ban.objects.create(group=club.group, player=club.people[5], by=by(club), reason="Rude")
    lifecycle.draw(round)
    Ban.objects.all().delete()
    lifecycle.draw(round)
    lifecycle.publish(round)
    client.force_login(club.user)
    for address in (season_url(club.season, "round", 1), season_url(club.season, "corrections")):
        page = client.get(address).text
        assert f"Banned in Knights group by {said}." in page
        assert ("Knights 5" in page, "Rude" in page) == (True, False)
    assert "Left out by a ban: <i>Knights 5</i>" in draw_screen(round, 0).text


def test_someone_who_is_let_back_in_is_not_said_to_be_left_out():
    club = Club(6)
    round, lifted = club.round(), ban(club, club.people[5])
    lifecycle.draw(round)
    lifted.delete()
    lifecycle.set_players(round, club.people)
    lifecycle.draw(round)
    assert "Left out" not in draw_screen(round, 0).text


def test_a_rivals_ban_is_in_the_trail_though_it_leaves_nobody_to_draw():
    club = Club()
    rival, early, victim, outsider = *club.people[:3], make_player()

    def give_ban(by, player):
        asker = SimpleNamespace(player_if_known=by, is_admin=True)
        bans.ban(club.group, player, asker, is_admin=False, length=None)

    club.game()
    give_ban(rival, early)
    club.round([rival])
    for by, player in [(rival, outsider), (make_player(), victim), *[(rival, victim)] * 2]:
        give_ban(by, player)
    row = club.season.corrections.get()
    assert (row.player, row.author) == (victim, "The bot")
    assert "an admin who plays in this season" in row.details
