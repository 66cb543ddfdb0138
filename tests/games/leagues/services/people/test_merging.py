from decimal import Decimal
from io import BytesIO
from itertools import permutations
from zlib import crc32

import pytest

from games.jobs.running import run_jobs
from games.leagues.links import standings_path
from games.leagues.models import Attendance, CheckIn, Entry, Merge, Season
from games.leagues.services import closing
from games.leagues.services.people import entries
from games.leagues.services.people.merging import merges
from games.leagues.services.people.merging.doubles import waiting_doubles
from games.leagues.services.results import corrections
from games.leagues.services.results.rescoring import rescore
from games.leagues.services.rounds import lifecycle
from games.models import Player, Seat
from games.refused import Refused
from games.services.seating import substitutes
from tests.support.games.in_person import entered
from tests.support.games.jobs import confirmed_upload
from tests.support.games.leagues import Club, all_credits, finish, sit_down
from tests.support.games.records import ROLES, lines, record
from tests.support.games.stored import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club(4)


def merge(club, row, other):
    made = merges.merge(club.season, row, other, reason="Same", by=club.user)
    rescore(club.league.pk)
    return made


def part(club, made):
    merges.part(club.season, made, reason="Not so", by=club.user)
    rescore(club.league.pk)


def played(club, name, games=1):
    player = make_player(name)
    for seed in range(games):
        club.game([*club.people, player], seed=seed)
    return player


def adjust(club, player, points):
    corrections.adjust(club.season, player, Decimal(points), reason="Why", by=club.user)


def everything(club):
    return (
        club.standings,
        all_credits(),
        list(Entry.objects.order_by("player").values_list("season", "player", "state", "changes")),
        list(CheckIn.objects.values()),
        list(club.season.corrections.exclude(points=None).values()),
    )


def closed_round(club, **attendance):
    """Its table was played by five others."""
    round = club.published([*club.people, make_player()])
    finish(sit_down(round.tables.get()))
    lifecycle.close_round(round)
    for how, player in attendance.items():
        CheckIn.objects.create(round=round, player=player, attendance=Attendance(how))


def upload(club, *games):
    records = [
        record(
            id=str(crc32("".join(names).encode())),
            seats=[{"player": n, "role": r} for n, r in zip(names, ROLES, strict=True)],
        )
        for names in games
    ]
    confirmed_upload(club.season, BytesIO(lines(*records)), by=club.user)
    run_jobs()


def test_two_accounts_score_as_if_one_had_played_every_game(club):
    old, new = played(club, "Old", 2), played(club, "New", 3)
    merge(club, old, new)
    control = Club(4, name="Control")
    one = played(control, "One", 2)
    for seed in range(3):
        control.game([*control.people, one], seed=seed)

    def figures(each):
        return [(s.rank, s.score, s.games, s.rating, s.tiebreak) for s in each.standings.values()]

    assert figures(club) == figures(control)
    assert club.standings[new.pk].games == 5


def test_everything_follows_a_merge_and_parting_gives_it_back(club, client):
    ann, guest = played(club, "Ann"), club.guest("Annabel")
    closed_round(club, bye=guest)
    closed_round(club, no_show=guest)
    closed_round(club, no_show=ann, bye=guest)
    lifecycle.set_players(round := club.round([ann]), [guest])
    adjust(club, guest, 20)
    before, alone = everything(club), club.standings[ann.pk].score

    made = merge(club, ann, guest)

    # Her own no-show gives way to the bye of the same round.
    assert club.standings[ann.pk].score == alone + 3 + (5 - 3 + 5 + 20)
    assert guest.pk not in club.standings
    assert round.check_ins.get().player == ann
    client.force_login(club.user)
    home = standings_path(club.season)
    assert "+20" in client.get(f"{home}players/{guest.pk}/").text
    assert "Annabel" not in client.get(home).text
    assert b"Annabel" not in client.get(f"{home}standings.csv").getvalue()

    part(club, made)
    assert everything(club) == before
    trail = club.season.corrections.values_list("kind", "player", "other")[:2]
    assert list(trail) == [("part", guest.pk, ann.pk), ("merge", guest.pk, ann.pk)]


def test_what_is_earned_while_merged_goes_to_whoever_earned_it(club):
    old, new = played(club, "Old"), played(club, "New")
    made = merge(club, old, new)
    club.game([*club.people, old])
    club.game([*club.people, old])
    adjust(club, new, 2)
    assert club.standings[new.pk].games == 4
    part(club, made)
    figures = [(club.standings[p.pk].games, club.standings[p.pk].adjusted) for p in (old, new)]
    assert figures == [(3, 0), (1, 2)]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_chain_comes_apart_in_any_order(club, order):
    rows = [club.guest("A"), club.guest("B"), played(club, "C"), played(club, "D")]
    for points, row in enumerate(rows):
        adjust(club, row, 10**points)
    before = everything(club)
    made = [merge(club, rows[at], rows[at + 1]) for at in range(3)]
    assert club.standings[rows[3].pk].adjusted == 1111
    part(club, made[order[0]])
    left = int("1" * (order[0] + 1))
    assert [club.standings[rows[at].pk].adjusted for at in (order[0], 3)] == [left, 1111 - left]
    for at in order[1:]:
        part(club, made[at])
    assert everything(club) == before


def test_a_second_organiser_who_does_the_same_or_the_reverse_is_told(club):
    one, other = club.guest("A"), club.guest("B")
    made = merge(club, one, other)
    for pair in ((one, other), (other, one), (one, one)):
        with pytest.raises(Refused, match="one row already"):
            merge(club, *pair)
    part(club, made)
    with pytest.raises(Refused, match="already been parted"):
        part(club, made)
    assert merge(club, one, other).into == other


def test_a_withdrawal_stands_through_merging_and_parting(club):
    ann, guest = played(club, "Ann"), club.guest("Annabel")
    made = merge(club, guest, ann)
    entries.withdraw(club.season, ann)
    assert entries.enter_listed(club.season, [guest.pk]) == ([], [ann.pk])
    part(club, made)
    assert [club.standings[row.pk].withdrawn for row in (ann, guest)] == [True, False]
    merge(club, guest, ann)
    assert club.standings[ann.pk].withdrawn


def test_a_game_played_before_the_match_was_confirmed_then_scores():
    club = Club(4, entry="registration", fewest_entered=0)
    guest = club.guest("Ann")
    ann = played(club, "Ann")
    assert ann.pk not in club.standings
    made = merge(club, guest, ann)
    assert club.standings[ann.pk].games == 1
    part(club, made)
    assert ann.pk not in club.standings


def test_a_merge_changes_no_game_and_no_other_league(club):
    old, new, rivals = played(club, "Old"), played(club, "New"), Club(3, name="Rivals")
    rivals.game([*rivals.people, old, new])
    before = rivals.standings, list(Seat.objects.values())
    merge(club, old, new)
    assert (rivals.standings, list(Seat.objects.values())) == before


def test_two_who_sat_in_one_game_are_two_people(club):
    ann, guest = played(club, "Ann"), club.guest("Annabel")
    merge(club, ann, guest)
    with pytest.raises(Refused, match="both sat in game"):
        merge(club, guest, club.people[0])


def test_two_who_are_awaited_at_tables_cannot_be_merged_yet():
    club = Club(10)
    club.published()
    with pytest.raises(Refused, match="Both have a seat in Round 1"):
        merge(club, *club.people[:2])


def test_a_later_game_with_both_parts_them(club):
    old, new, guest = played(club, "Old"), played(club, "New"), club.guest("Guest")
    merge(club, guest, old)
    merge(club, old, new)
    club.game([*club.people[:3], old, new])
    rescore(club.league.pk)
    assert [club.standings[row.pk].games for row in (old, new)] == [2, 2]
    assert Merge.objects.get().player == guest
    note = club.season.corrections.first()
    assert (note.reason, note.author) == ("They sat in the same game.", "The bot")


def test_a_closed_season_stays_as_it_was_closed_and_the_rating_carries_on(club):
    old, new = played(club, "Old", 2), played(club, "New")
    closing.close_season(club.season, by=club.user)
    first, frozen = club.season, club.standings
    club.season = Season.objects.create(league=club.league, name="Two")
    made = merge(club, old, new)
    entries.enter(club.season, new)
    assert club.standings[new.pk].rated_games == 3
    club.game([*club.people, old])
    assert club.standings[new.pk].rated_games == 4
    second, club.season = club.season, first
    assert club.standings == frozen
    with pytest.raises(Refused, match="closed"):
        part(club, made)
    assert second.corrections.count() == 1


def test_a_season_that_opens_again_catches_up(club):
    ann, guest = played(club, "Ann"), club.guest("Annabel")
    entered(club, [*club.people, guest])
    adjust(club, guest, 3)
    closing.close_season(first := club.season, by=club.user)
    club.season = Season.objects.create(league=club.league, name="Two")
    merge(club, guest, ann)
    club.season = first
    closing.reopen_season(first, reason="Too soon", by=club.user)
    assert guest.pk not in club.standings
    assert (club.standings[ann.pk].games, club.standings[ann.pk].adjusted) == (2, 3)


def test_games_in_person_go_with_whoever_was_written_down(club):
    ann, guest = played(club, "Ann"), club.guest("Annabel")
    entered(club, [guest, *club.people])
    made = merge(club, guest, ann)
    entered(club, [*club.people, ann])
    assert club.standings[ann.pk].games == 3
    part(club, made)
    assert [club.standings[row.pk].games for row in (ann, guest)] == [2, 1]


def test_uploaded_players_are_matched_once_the_organiser_confirms(club):
    ann, guest = played(club, "Ann O’Dea"), club.guest("Bruno Diaz")
    upload(club, ["ann o'dea", "Bruno", "Cy", "Di", "Ed"])
    asked = list(waiting_doubles(club.league))
    assert {(each.player.name, each.into) for each in asked} == {
        ("ann o'dea", ann),
        ("Bruno", guest),
    }
    for each in asked:
        merge(club, each.into, each.player)
    assert [club.standings[row.pk].games for row in (ann, guest)] == [2, 1]
    assert len(club.standings) == 9


def test_forgetting_erases_an_uploaded_player_who_was_merged_with_them(club):
    ann = played(club, "Ann")
    upload(club, ["Annabel", *"bcde"])
    merge(club, Player.objects.get(name="Annabel"), ann)
    substitutes.forget(ann)
    assert "Annabel" not in str([*Player.objects.values(), *Seat.objects.values()])
    assert club.standings[ann.pk].games == 2


def test_an_uploaded_game_with_both_parts_them(club):
    upload(club, list("abcde"), list("fghij"))
    rows = [Player.objects.get(record_key=key) for key in "af"]
    merge(club, *rows)
    upload(club, list("afxyz"))
    assert [club.standings[row.pk].games for row in rows] == [2, 2]
