from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.leagues.scoring.draw import draw_tables, repeated_meetings, table_sizes

sizes = st.integers(5, 10)


@given(st.integers(0, 300), sizes, sizes, sizes)
def test_tables_are_even_and_seat_as_many_as_possible(players, one, two, three):
    smallest, preferred, largest = sorted((one, two, three))
    tables = table_sizes(players, preferred=preferred, smallest=smallest, largest=largest)
    assert all(smallest <= size <= largest for size in tables)
    assert max(tables, default=0) - min(tables, default=0) <= 1
    assert sum(tables) == min(players, players // smallest * largest)


@pytest.mark.parametrize(("preferred", "tables"), [(5, [6, 6, 6, 5]), (7, [8, 8, 7])])
def test_tables_come_as_near_to_the_preferred_size_as_they_can(preferred, tables):
    assert table_sizes(23, preferred=preferred, smallest=5, largest=10) == tables


def test_nobody_has_a_second_bye_before_everyone_has_had_one():
    byes, rng = Counter(), Random(0)
    for _ in range(6):
        (table,) = draw_tables(range(6), [5], [], byes, rng)
        byes.update(set(range(6)) - set(table))
    assert byes == dict.fromkeys(range(6), 1)


def test_a_draw_without_repeats_is_found_when_there_is_just_room_for_one():
    first = [list(range(start, start + 5)) for start in range(0, 25, 5)]
    second = draw_tables(range(25), [5] * 5, first, {}, Random(0))
    assert repeated_meetings(second, first) == 0


def test_200_players_meet_again_at_most_half_as_often_as_by_chance():
    rng, earlier = Random(0), []
    for _ in range(8):
        earlier += draw_tables(range(200), [10] * 20, [], {}, rng)
    drawn, blind = (draw_tables(range(200), [10] * 20, known, {}, rng) for known in (earlier, []))
    assert sorted(player for table in drawn for player in table) == list(range(200))
    assert 2 * repeated_meetings(drawn, earlier) <= repeated_meetings(blind, earlier)
