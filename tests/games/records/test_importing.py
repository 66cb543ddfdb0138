import json
from collections import Counter

import pytest

from games.models import Game, Player, Seat
from games.models.loaded_game import LoadedGame
from games.records import importing
from games.refused import Refused
from games.services.people.players import erase_if_free
from games.services.seating import lobby
from games.stats.models import GameSummary
from tests.support.games.records import FROZEN, changed, exported, imported, lines, record
from tests.support.games.stored import dealt_game

pytestmark = pytest.mark.django_db


def test_good_lines_are_stored_with_summaries_and_bad_ones_named():
    stored, known, refusals = imported(lines(record(), record(id="2", named=[0]), record(id="3")))
    assert (stored, known, [refusal.line for refusal in refusals]) == (2, 0, [2])
    assert (GameSummary.objects.count(), Player.objects.count()) == (2, 5)
    loaded = LoadedGame.read(Game.objects.get(record_id="3").pk)
    assert [seat.name for seat in loaded.seats] == ["p0", "p1", "p2", "p3", "p4"]
    assert loaded.view().reveal.roles[0] == "merlin"


def test_importing_twice_stores_once_even_within_one_file():
    assert imported(lines(record(), record())) == (1, 1, [])
    assert imported(lines(changed("quests.0.proposals.0.team", [3, 0]))) == (0, 1, [])


@pytest.mark.parametrize(
    "other",
    [
        record(named=[2]),
        record(finished="2024-03-13T20:41:00Z"),
        changed("seats.1.player", "someone"),
        changed("quests.0.proposals.0.approved_by", [0]),
    ],
)
def test_a_known_id_with_other_content_is_refused(other):
    imported(lines(record()))
    stored, known, (refusal,) = imported(lines(other))
    assert (stored, known) == (0, 0)
    assert "other content" in refusal.reason
    assert json.loads(exported()) == record()


def test_a_live_games_id_is_refused_whatever_the_record_says():
    loaded = dealt_game()
    assert imported(lines(record(id=loaded.game.record_id)))[:2] == (0, 0)
    assert LoadedGame.read(loaded.game.pk).is_playing


def test_sources_keep_games_and_players_apart_through_an_export():
    imported(lines(record()))
    assert imported(lines(record(named=[2])), source="Club ") == (1, 0, [])
    assert imported(lines(record(named=[2])), source="club") == (0, 1, [])
    assert imported(exported(), source="old") == (2, 0, [])
    sources = Counter(Player.objects.values_list("source", flat=True))
    assert sources == {"": 5, "club": 5, "old": 5, "old/club": 5}


def test_a_source_that_is_no_name_is_refused():
    with pytest.raises(Refused, match="up to 40 letters"):
        imported(lines(record()), source="x" * 41)


def test_an_old_file_does_not_bring_a_forgotten_name_back():
    named = changed("seats.0", {"player": "p0", "role": "merlin", "name": "Ann", "called": "Annie"})
    imported(lines(named))
    erase_if_free(Player.objects.get(name="Ann"))
    assert imported(lines(named, named | {"id": "2"})) == (1, 1, [])
    assert b"Ann" not in exported()


def test_namesakes_are_told_apart_and_names_kept_to_one_line():
    seats = [seat | {"name": "Sam\n\u202e\0"} for seat in record()["seats"]]
    imported(lines(record(seats=seats)))
    assert [seat.name for seat in Seat.objects.order_by("position")][:2] == ["Sam", "Sam #2"]


def test_a_record_cannot_turn_one_of_the_sites_computers_into_a_person():
    imported(lines(changed("seats.0.player", "computer-kay")))
    computer = lobby.spare_computer(dealt_game())
    assert (computer.name, computer.is_computer) == ("Kay", True)


def test_a_game_that_another_import_stores_first_counts_as_known(monkeypatch):
    look = importing._known

    def overtaken(games):
        if not (known := look(games)):
            importing.store_games(games)
        return known

    monkeypatch.setattr(importing, "_known", overtaken)
    assert imported(lines(record())) == (0, 1, [])


def test_the_frozen_sample_of_format_1_still_opens_and_loses_nothing():
    """Never regenerate this file: every release must read what earlier ones wrote."""
    content = FROZEN.read_bytes()
    assert imported(content) == (len(content.splitlines()), 0, [])
    assert exported() == content
