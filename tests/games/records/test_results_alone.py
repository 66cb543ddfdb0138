"""Records that leave out `quests`."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Player, Proposal, Quest, Vote
from games.stats.careers import Career
from games.stats.models import GameSummary, SeatSummary
from games.stats.overview import Overview
from games.stats.rates import Rate
from tests.support.games.in_person import entered
from tests.support.games.leagues import Club
from tests.support.games.records import exported, imported, lines, read, record

pytestmark = pytest.mark.django_db

SIDES = [{"player": f"p{n}", "side": "evil" if n > 2 else "Good "} for n in range(5)]


def with_roles(**changes):
    whole = record(**{"id": "roles", "group": "The Crown", **changes})
    del whole["quests"]
    return whole


def sides_only(**changes):
    known = {key: record()[key] for key in ("format", "started", "finished")}
    return known | {
        "id": "sides",
        "group": "The Crown",
        "seats": SIDES,
        "winner": "evil",
        **changes,
    }


def test_it_round_trips_and_is_stored_once():
    club = Club()
    entered(
        club, [*club.people[:4], "Pat"], roles=("merlin", None, None, "oberon", None), named=(1,)
    )
    content = lines(record(), with_roles(options={"lady": True}), sides_only(quests=None))
    assert imported(content) == (3, 0, [])
    assert imported(content) == (0, 3, [])
    first = exported()
    assert imported(first) == (0, 4, [])
    assert imported(first, "copy") == (4, 0, [])
    both = [json.loads(line) for line in exported().splitlines()]
    assert [each | {"source": "copy"} for each in both[:4]] == both[4:]
    assert ["quests" in each for each in both[:4]] == [False, True, False, False]
    assert both[3]["seats"][0] == {"player": "p0", "side": "good"}


@pytest.mark.parametrize("other", [sides_only(winner="good"), record(id="sides")])
def test_its_id_is_not_given_to_another_game(other):
    imported(lines(sides_only()))
    (refusal,) = imported(lines(other))[2]
    assert "belongs to a game with other content" in refusal.reason


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (sides_only(moves=[]), "without `quests`, it has only a result): Object contains unknown"),
        (sides_only(winner=None), "which side won"),
        (sides_only(winner="blue"), "`winner` is one of: good, evil"),
        (sides_only(ending="assassin missed"), "does not fit this ending"),
        (sides_only(seats=[*SIDES[:4], SIDES[0]]), "'p0' has more than one seat"),
        (sides_only(finished="2020-01-01"), "finished before it started"),
        (with_roles(named=[0]), "Naming p0 is a hit"),
        (record(seats=SIDES), "unknown field `side`"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(bad, cause):
    (refusal,) = read(lines(bad))
    assert cause in refusal.reason


def test_it_counts_in_wins_and_in_no_figure_about_what_is_not_known():
    imported(lines(record()))
    before = Overview(GameSummary.objects.all())
    history = [model.objects.count() for model in (Quest, Proposal, Vote)]
    lengths, fails = before.games_by_length(), before.fails_by_quest()
    imported(lines(sides_only()))
    after = Overview(GameSummary.objects.all())
    assert (after.good_wins, after.unfinished) == (Rate(1, 2), 0)
    assert after.good_wins_by_size == {5: Rate(1, 2)}
    assert list(after.good_wins_by_day().values()) == [Rate(1, 2)]
    for figure in ("with_history", "proposals", "quests", "with_timeouts", "endings"):
        assert getattr(after, figure) == getattr(before, figure)
    for figure in ("wins_by_role", "good_wins_by_deck", "assassin_hits"):
        assert getattr(after, figure) == getattr(before, figure)
    assert (after.games_by_length(), after.fails_by_quest()) == (lengths, fails)
    assert [model.objects.count() for model in (Quest, Proposal, Vote)] == history

    imported(lines(with_roles()))
    merlin = Career(Player.objects.get(record_key="p0"), SeatSummary.objects.all())
    assert (merlin.wins, merlin.wins_by_role) == (Rate(2, 3), {"merlin": Rate(2, 2)})
    assert merlin.found_as_merlin == Rate(0, 2)
    assert Career(Player.objects.get(record_key="p1"), SeatSummary.objects.all()).votes.total == 5
    assert Overview(GameSummary.objects.all()).assassin_hits == Rate(0, 2)


def test_the_commands_cope(tmp_path):
    file, out, errors = tmp_path / "games.jsonl", StringIO(), StringIO()
    file.write_bytes(lines(sides_only(), record(), with_roles()))
    call_command("analyze", file, stdout=out, stderr=errors)
    assert json.loads(out.getvalue())["id"] == "night-1"
    assert "since they have no quests: 2" in errors.getvalue()
    imported(file.read_bytes())
    call_command("stats", "--json", stdout=(out := StringIO()))
    expected = {"games": 3, "without_history": 2, "players": 5, "proposals": 5, "good_wins": 2}
    assert json.loads(out.getvalue()).items() >= expected.items()
    file.write_bytes(lines(sides_only()))
    with pytest.raises(CommandError, match="no games to learn from"):
        call_command("fit_model", file, stderr=errors)


def test_the_admin_shows_a_site_that_has_no_other_games(admin_client):
    imported(lines(with_roles(), sides_only()))
    game = Game.objects.get(record_id="sides")
    player = game.seats.first().player_id
    for address, words in {
        "": "these games have only a result",
        "games/game/": "Evil won",
        "games/game/export.csv": '"evil","",5,',
        "games/game/export.jsonl": '"side":"evil"',
        f"games/game/{game.pk}/change/": "This game has no replay",
        f"games/game/{game.pk}/replay/": "This game has no replay",
        f"games/player/{player}/change/": "Lost as Good",
        "games/group/": "50% (1 of 2)",
        f"games/group/{game.group_id}/change/": "0 of 0 games",
    }.items():
        assert words in admin_client.get(f"/admin/{address}", follow=True).text, address
